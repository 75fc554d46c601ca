"""Follows the rows of one Claude Code session, or of one of its subagents."""

from limbic_tui.agents.claude import unwrap
from limbic_tui.agents.claude.queue import Queue
from limbic_tui.agents.claude.rows import Block, Message, Row
from limbic_tui.agents.conversation import MACHINE, REPEATED, SCRIPTED, SUBAGENT, Conversation, derived_id
from limbic_tui.agents.output import ends, ends_of, whole_text
from limbic_tui.agents.questions import option_labels, typed_answers
from limbic_tui.core.tools import steps_of
from limbic_tui.core.typed import leading_tag
from limbic_tui.model.transcript import Transcript, Via

# People type through `sdk-ts` and through front ends that mark every prompt "sdk", so only these show a script.
SCRIPTS = ("sdk-cli", "sdk-py")
SCHEDULERS = ("ScheduleWakeup", "CronCreate")
MEMORY_TAG = "user-memory-input"
STOP_FEEDBACK = "Stop hook feedback:"


class Session:
    def __init__(self, conversation: Conversation) -> None:
        self.conversation = conversation
        self._queue = Queue(conversation)
        self._seen: set[str] = set()
        self._offered: dict[str, list[str]] = {}  # by call: the options of the agent's questions
        self._children: dict[str, int] = {}  # by parent row: the turn that a prompt began there
        self._denial = ""
        self._rows = 0

    def follow(self, row: Row) -> None:
        conversation = self.conversation
        if row.uuid:
            if row.uuid in self._seen:
                return conversation.set_aside(REPEATED)
            self._seen.add(row.uuid)
        self._rows += 1
        conversation.at(row.timestamp)
        if row.cwd != conversation.cwd or row.git_branch != conversation.branch:
            conversation.place(row.cwd, row.git_branch)
        kind, message = row.type, Message(content=row.message) if isinstance(row.message, str) else row.message
        if kind == "assistant" and message:
            self._assistant(row, message)
        elif kind == "user" and message:
            self._user(row, message.content or "")
        elif kind == "attachment":
            self._attachment(row)
        elif kind == "queue-operation":
            self._queue.operate(row.operation or "", whole_text(row.content))
        elif row.subtype == "compact_boundary":
            conversation.compacted()
        return None

    def finish(self, subagents: list[Conversation]) -> Transcript:
        if not self.conversation.scripted:
            self._queue.deliver(everything=True)
        return self.conversation.finish(subagents)

    def _assistant(self, row: Row, message: Message) -> None:
        conversation = self.conversation
        if row.is_api_error_message or message.model == "<synthetic>":
            return conversation.cut_short(by_person=False) if row.is_api_error_message else None
        if self._queue.taken and not conversation.scripted:
            self._queue.deliver()
        self._denial = ""
        if message.model:
            conversation.transcript.model = message.model
        content = message.content or []
        for block in [Block("text", content)] if isinstance(content, str) else content:
            if block.type == "tool_use":
                id = block.id or f"{self._id(row)}:{len(conversation.calls)}"
                conversation.call(id, steps_of(block.name, block.input))
                if block.name == "AskUserQuestion":
                    self._offered[id] = option_labels(block.input)
                elif block.name in SCHEDULERS and isinstance(block.input, dict):
                    conversation.own_prompts.add(str(block.input.get("prompt")).strip())
            elif block.type == "text" and block.text and not block.text.isspace():
                conversation.say(block.text, final=message.stop_reason != "tool_use")
        if usage := message.usage:
            fresh = (usage.input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
            cached, out = usage.cache_read_input_tokens or 0, usage.output_tokens or 0
            conversation.spend(message.id or self._id(row), fresh, cached, out)
        return None

    def _user(self, row: Row, content: str | list[Block]) -> None:
        if isinstance(content, str):
            return self._text(row, content)
        texts, said, has_results = [], [], False
        for block in content:
            if block.type == "tool_result":
                has_results = True
                if heard := self._result(row, block):
                    said.append(heard)
            elif block.text and block.text.startswith(unwrap.INTERRUPT):
                self._text(row, block.text)
            elif block.text:
                texts.append(block.text)
        if has_results and texts and not row.is_meta:
            said.append(("\n".join(texts), "approval"))
        if said:
            self._hear(row, "\n".join([text for text, _ in said]), said[0][1])
        elif texts and not has_results:
            self._text(row, "\n".join(texts))
        return None

    def _result(self, row: Row, block: Block) -> tuple[str, Via] | None:
        """Settles the call, and returns what the person said about it."""
        conversation, id = self.conversation, block.tool_use_id
        if not block.is_error:
            steps = conversation.calls.get(id)
            conversation.settle(id, "ok", ends_of(block.content) if steps and steps[0].kind == "command" else "")
            answer = typed_answers(self._offered[id], whole_text(block.content)) if id in self._offered else ""
            return (answer, "answer") if answer else None
        output = ends_of(block.content)
        outcome = unwrap.failure(row, output)
        conversation.settle(id, outcome, "" if outcome == "denied" else output)
        if output.startswith(unwrap.INTERRUPT):
            conversation.cut_short(by_person=True)
        feedback = unwrap.feedback(row, whole_text(block.content)) if outcome == "denied" else ""
        # One refusal answers every call that was waiting, each in a row of its own.
        if not feedback or feedback == self._denial:
            return None
        self._denial = feedback
        return feedback, "denial"

    def _text(self, row: Row, text: str) -> None:
        conversation = self.conversation
        text = text.lstrip()
        if text.startswith(unwrap.INTERRUPT):
            conversation.cut_short(by_person=True)
            text = text.partition("]")[2].strip()
            if not text:
                return
        self._queue.repeated_by(text)
        tag = leading_tag(text)
        if text.startswith(STOP_FEEDBACK):
            conversation.stop("blocked", ends(text.removeprefix(STOP_FEEDBACK).strip()))
            conversation.set_aside(MACHINE)
        elif row.is_meta or row.is_compact_summary:
            conversation.set_aside(SUBAGENT if conversation.subagent else MACHINE)
            if row.is_compact_summary:
                conversation.compacted()
        elif tag in ("command-name", "command-message"):
            name, arguments = unwrap.command(text)
            self._hear(row, arguments, "command", name)
        elif tag == MEMORY_TAG:
            self._hear(row, text.partition(">")[2].partition(f"</{MEMORY_TAG}>")[0], "memory")
        else:
            self._hear(row, text, "queued" if row.prompt_source == "queued" else "typed")

    def _attachment(self, row: Row) -> None:
        if attachment := row.attachment:
            text = whole_text(attachment.prompt)
            self._queue.repeated_by(text)
            row.origin = attachment.origin or row.origin
            self._hear(
                row, text if attachment.command_mode in ("prompt", None) and not attachment.is_meta else "", "queued"
            )

    def _hear(self, row: Row, text: str, via: Via, command: str = "") -> None:
        conversation, id = self.conversation, self._id(row)
        if row.prompt_source == "system" or (row.origin and row.origin.kind != "human"):
            conversation.set_aside(MACHINE, id if row.type == "user" else None)
        elif row.entrypoint in SCRIPTS and not row.origin and not conversation.subagent and via != "denial":
            conversation.set_aside(SCRIPTED, id)
        elif conversation.hear(id, text, via, command) and via == "typed" and row.parent_uuid:
            turns = conversation.transcript.turns
            for turn in turns[self._children.get(row.parent_uuid, len(turns)) : -1]:
                turn.rewound = True
            self._children[row.parent_uuid] = len(turns) - 1

    def _id(self, row: Row) -> str:
        conversation = self.conversation
        return row.uuid or derived_id(conversation.transcript.session, conversation.subagent, self._rows)
