"""Messages typed while the agent worked. Some clients record them nowhere but in the queue's own rows."""

from typing import NamedTuple

from limbic_tui.agents.conversation import Conversation, derived_id
from limbic_tui.core.typed import typed_words
from limbic_tui.model.transcript import Turn


class Queued(NamedTuple):
    ts: str
    words: str


class Queue:
    """A queued message becomes a prompt when the agent takes it in, unless a row of its own repeats it."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._waiting: list[Queued] = []
        self.taken: list[Queued] = []
        self._made: dict[str, Turn] = {}

    def operate(self, operation: str, text: str) -> None:
        words = typed_words(text)
        if operation == "enqueue":
            # A slash command waits for the end of the turn, and always gets a row.
            if words and not (words[0] == "/" and words.split()[0].count("/") == 1):
                self._waiting.append(Queued(self._conversation.ts, words))
        elif operation in ("remove", "popAll"):
            # Older clients do not say which message left. `popAll` takes messages back to the editor, unsent.
            left = [entry for entry in self._waiting if not text or entry.words == words]
            self._waiting = [entry for entry in self._waiting if entry not in left]
            if operation == "remove":
                self.taken += left

    def repeated_by(self, text: str) -> None:
        """A row holds this text, so the queue's copy of it is not needed."""
        if not (self._waiting or self.taken or self._made):
            return
        before = len(self._waiting) + len(self.taken)
        self._waiting = [entry for entry in self._waiting if entry.words not in text]
        self.taken = [entry for entry in self.taken if entry.words not in text]
        if before == len(self._waiting) + len(self.taken) and (turn := self._made.get(typed_words(text))):
            turn.prompt = None
        self._made.clear()

    def deliver(self, everything: bool = False) -> None:
        """Makes prompts of the messages that were taken in; at the end of a file, also of those still waiting."""
        for ts, words in self.taken + (self._waiting if everything else []):
            if turn := self._conversation.hear(derived_id(ts, words), words, "queued", ts=ts):
                self._made[words] = turn
        self.taken = []
