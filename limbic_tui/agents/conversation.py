"""Builds a transcript's turns from what happened, in order. Every agent's reader drives one of these."""

import hashlib
import heapq
from bisect import bisect_right
from collections import Counter, defaultdict
from datetime import UTC, datetime
from itertools import accumulate
from operator import attrgetter

from limbic_tui.core.step import Step
from limbic_tui.core.typed import typed_words
from limbic_tui.model import clock
from limbic_tui.model.transcript import Prompt, Reading, Transcript, Turn, Via

OPENING_LIMIT = 300
# People repeat "continue" all day, but a text this long that comes this often in one session comes from a loop.
LOOP_LENGTH = 200
LOOP_REPEATS = 4
_STAMP, _DAY = len("2026-01-01T00:00:00.000Z"), len("2026-01-01T")
YEARS = range(2000, 2200)  # a time outside these is damage, or a clock that was never set

# Why a row was set aside, as the person is told.
MACHINE = "written by the client or another program"
SCRIPTED = "sent by a script"
SUBAGENT = "briefs for subagents"
REPEATED = "repeated rows"
UNKNOWN = "rows of an unknown type"


class Conversation:
    """One agent's side of one session. `ts`, `cwd` and `branch` are those of the row being read."""

    def __init__(self, reading: Reading, agent: str, session: str, subagent: str = "") -> None:
        self.transcript = Transcript(session, agent)
        self.subagent = subagent
        self.ts = self.cwd = self.branch = ""
        self.scripted = False
        self.calls: dict[str, list[Step]] = {}
        self.own_prompts: set[str] = set()  # those that the agent has arranged to be sent to itself
        self._day = ""
        self._aside = reading.set_aside
        self._turn: Turn | None = None
        self._next = ("", "")  # id and time of a turn without a prompt, which exists only once the agent acts
        self._next_command = ""  # the slash command, given no words, that begins that turn
        self._closing: Step | None = None  # becomes the turn's stop unless the agent goes on
        self._spent: dict[str, tuple[Turn, str, int, int, int]] = {}
        self._long_prompts: Counter[str] = Counter()

    def at(self, time: str | float | None) -> None:
        """Moves to a row's time. A row without one happened when the row before it did."""
        # Parsing every time would cost as much as the rest of a row. One in the usual form, on a known day, is taken.
        if not (isinstance(time, str) and len(time) == _STAMP and time[-1] == "Z" and time[:_DAY] == self._day):
            time = normal_time(time)
            if not time:
                return
            self._day = time[:_DAY]
        self.ts, transcript = time, self.transcript
        if time > transcript.ended:
            transcript.ended = time
        if time < transcript.started or not transcript.started:
            transcript.started = time

    def place(self, cwd: str | None, branch: str | None = None) -> None:
        """A session belongs to the folder and the branch that it began in."""
        self.cwd, self.branch = cwd or self.cwd, branch or self.branch
        self.transcript.cwd = self.transcript.cwd or self.cwd
        self.transcript.branch = self.transcript.branch or self.branch

    def turn(self) -> Turn:
        if self._turn is None:
            id, ts = self._next
            self._turn = Turn(id or derived_id(self.transcript.session, len(self.transcript.turns)), ts or self.ts)
            self._turn.command = self._next_command
            self.transcript.turns.append(self._turn)
        return self._turn

    def hear(self, id: str, text: str, via: Via = "typed", command: str = "", ts: str = "") -> Turn | None:
        """Text in the person's place. Returns the turn that it begins, if it holds a person's words."""
        words = typed_words(text)
        reason = SUBAGENT if self.subagent else MACHINE if not words or words in self.own_prompts else ""
        if len(words) >= LOOP_LENGTH:
            self._long_prompts[words] += 1
            reason = reason or (SCRIPTED if self._long_prompts[words] > LOOP_REPEATS else "")
        if reason:
            self.set_aside(reason, id if via in ("typed", "command") else None)
            self._next_command = command or self._next_command
            return None
        self._end_turn(stopped=via not in ("denial", "approval", "answer"))
        self._turn = Turn(id, ts or self.ts, Prompt(id, ts or self.ts, words, via, command), command=command)
        self.transcript.turns.append(self._turn)
        return self._turn

    def set_aside(self, reason: str, begins: str | None = None) -> None:
        """Counts a row that nobody typed. `begins` is its id, if what the agent does next is a new turn."""
        self._aside[reason] += 1
        self.scripted = self.scripted or reason == SCRIPTED
        if begins is not None and not self._unanswered():
            self._end_turn(stopped=True)
            self._next = (begins, self.ts)

    def say(self, text: str, final: bool = True) -> None:
        """The agent's words. They are `final` unless the transcript says that more was to come."""
        turn = self.turn()
        turn.opening = turn.opening or text[:OPENING_LIMIT]
        turn.reply = text
        self._closing = Step("stop", ts=self.ts, text=text, cwd=self.cwd, branch=self.branch) if final else None

    def call(self, id: str, steps: list[Step]) -> None:
        if id and id in self.calls:
            return
        self.calls[id] = steps
        self._closing = None
        for step in steps:
            step.id, step.ts, step.agent, step.branch = id, self.ts, self.subagent, self.branch
            step.cwd = step.cwd or self.cwd
        self.turn().steps += steps

    def settle(self, id: str, outcome: str, output: str = "") -> None:
        for step in self.calls.get(id, ()):
            step.outcome, step.output = outcome, output

    def stop(self, outcome: str = "ok", output: str = "") -> None:
        """The agent ended its turn with its last words, or tried to and was sent back by a hook."""
        if self._closing and self._turn and not self.subagent:
            self._closing.id = f"{self._turn.id}:stop:{len(self._turn.steps)}"
            self._closing.outcome, self._closing.output = outcome, output
            self._turn.steps.append(self._closing)
        self._closing = None

    def cut_short(self, by_person: bool) -> None:
        self._closing = None
        if by_person and self.transcript.turns:
            self.transcript.turns[-1].interrupted = True

    def compacted(self) -> None:
        (self.transcript.turns[-1] if self.transcript.turns else self.turn()).compacted = True

    def spend(self, message: str, fresh: int, cached: int, out: int) -> None:
        """A message that spreads over several rows repeats its usage, and the last row has the full count."""
        self._spent[message] = (self._turn or self.turn(), self.ts, fresh, cached, out)

    def finish(self, subagents: "list[Conversation] | None" = None) -> Transcript:
        self.stop()
        if subagents:
            self._take_in(subagents)
        for turn, _, fresh, cached, out in self._spent.values():
            turn.tokens_in += fresh
            turn.tokens_cached += cached
            turn.tokens_out += out
        self.transcript.headless = self.scripted and not any(turn.prompt for turn in self.transcript.turns)
        return self.transcript

    def _unanswered(self) -> bool:
        turn = self._turn
        return turn is not None and turn.prompt is not None and not (turn.steps or turn.reply or turn.interrupted)

    def _end_turn(self, stopped: bool) -> None:
        if stopped:
            self.stop()
        self._turn, self._closing, self._next = None, None, ("", "")
        self._next_command = ""

    def _take_in(self, subagents: "list[Conversation]") -> None:
        """Puts what subagents did and spent into the turns that were running at the time."""
        turns = self.transcript.turns or [self.turn()]
        starts = list(accumulate((turn.ts for turn in turns), max))
        added: defaultdict[int, list[Step]] = defaultdict(list)
        for subagent in subagents:
            # A subagent that inherits its parent's context repeats the parent's rows.
            for id, steps in subagent.calls.items():
                if steps and self.calls.setdefault(id, steps) is steps:
                    added[max(bisect_right(starts, steps[0].ts) - 1, 0)] += steps
            for message, (_, ts, fresh, cached, out) in subagent._spent.items():
                self._spent.setdefault(message, (turns[max(bisect_right(starts, ts) - 1, 0)], ts, fresh, cached, out))
            self.transcript.ended = max(self.transcript.ended, subagent.transcript.ended)
        by_time = attrgetter("ts")
        for index, steps in added.items():
            turns[index].steps = list(heapq.merge(turns[index].steps, sorted(steps, key=by_time), key=by_time))


def derived_id(*parts: object) -> str:
    """An id for a row that has none: the same at every reading, and in every copy of the row."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()


def normal_time(time: str | float | None) -> str:
    """An ISO time in any zone, or milliseconds since 1970, as the ledger writes it; "" if it is neither."""
    try:
        moment = clock.moment(time) if isinstance(time, str) else datetime.fromtimestamp((time or 0) / 1000, UTC)
        return clock.stamp(moment) if moment.year in YEARS else ""
    except (ValueError, OverflowError, OSError):
        return ""
