"""Follows the rows of one Codex rollout."""

import re

from msgspec import Struct
from msgspec.json import Decoder

from limbic_tui.agents.codex.calls import OBJECT, Calls
from limbic_tui.agents.codex.rows import BOOKKEEPING, Payload, Row, Tokens, Usage
from limbic_tui.agents.conversation import MACHINE, REPEATED, SCRIPTED, UNKNOWN, Conversation, derived_id
from limbic_tui.agents.lines import value
from limbic_tui.agents.output import ends, whole_text
from limbic_tui.agents.questions import option_labels, own_words
from limbic_tui.model.transcript import Reading

UUID_LENGTH = 36
_CALLS = ("function_call", "custom_tool_call", "local_shell_call")
_RESULTS = ("function_call_output", "custom_tool_call_output")

_SKILL = re.compile(r"(?<!\S)\$[a-z][a-z0-9-]*\b")


class _Answer(Struct):
    answers: list[str] = []


class _Answers(Struct):
    answers: dict[str, _Answer] = {}


_ANSWERS = Decoder(_Answers)


class Session:
    def __init__(self, reading: Reading, agent: str, name: str) -> None:
        self.conversation = Conversation(reading, agent, name[-UUID_LENGTH:])
        self._calls = Calls(self.conversation)
        self._origin = ""  # the session whose rows these are: a fork of an older client copies its parent's
        self._turn = ""
        self._trigger = ""
        self._heard: list[tuple[str, str]] = []  # in this turn: the form of each prompt's row, and its text
        self._ids: set[str] = set()
        self._offered: dict[str, list[str]] = {}
        self._total: Usage | None = None
        self._has_events = False  # once it has, the assistant's other messages are copies, or summaries for compaction

    def follow(self, row: Row) -> None:
        conversation, payload = self.conversation, row.payload
        conversation.at(row.timestamp)
        if payload is None:
            self._bare(row)
        elif row.type == "response_item":
            self._response(payload)
        elif row.type == "event_msg":
            self._event(payload.item or payload)
        elif row.type == "session_meta":
            self._meta(payload)
        elif row.type == "turn_context":
            conversation.place(payload.cwd)
            conversation.transcript.model = payload.model or conversation.transcript.model
        elif row.type == "compacted":
            conversation.compacted()
        elif row.type not in BOOKKEEPING:
            conversation.set_aside(UNKNOWN)

    def _bare(self, row: Row) -> None:
        """Follows a row of the first rollouts. They have no events, so a prompt is a message in the user's role."""
        if row.type == "message" and row.role == "user":
            text = whole_text(row.content)
            if text.startswith("<environment_context>"):
                self.conversation.place(text.partition("<cwd>")[2].partition("</cwd>")[0])
            self._prompt("message", None, text)
        elif row.type in ("message", *_CALLS, *_RESULTS):
            self._response(row)
        elif not row.type and row.id:
            self._meta(row)
        elif row.type not in BOOKKEEPING:
            self.conversation.set_aside(UNKNOWN)

    def _meta(self, meta: Payload) -> None:
        conversation, transcript = self.conversation, self.conversation.transcript
        if not self._origin:
            transcript.session, transcript.parent = meta.id or transcript.session, meta.forked_from_id or ""
            transcript.remote = (meta.git and meta.git.repository_url) or ""
            conversation.place(meta.cwd, meta.git.branch if meta.git else None)
            if meta.thread_source == "subagent" or (isinstance(meta.source, dict) and "subagent" in meta.source):
                conversation.subagent = transcript.session
            scripted = meta.source in ("exec", "mcp") or isinstance(meta.source, dict)
            self._trigger = "exec" if scripted or meta.thread_source == "automation" else "user"
        self._origin = meta.forked_from_id or meta.id or transcript.session

    def _event(self, event: Payload) -> None:
        conversation, kind = self.conversation, event.type
        if kind == "token_count":
            self._tokens(event.info)
        elif kind in ("agent_message", "AgentMessage"):
            self._has_events = True
            self._say(whole_text(event.message or event.content), event)
        elif kind in ("exec_command_end", "patch_apply_end", "CommandExecution", "FileChange"):
            self._calls.event(event.call_id or event.id or derived_id(conversation.ts, len(conversation.calls)), event)
        elif kind in ("user_message", "UserMessage"):
            self._prompt(kind, event.id, whole_text(event.message or event.content))
        elif kind == "task_started":
            self._turn, self._heard = event.turn_id or "", []
            self._trigger = (event.turn_attribution and event.turn_attribution.turn_trigger) or self._trigger
        elif kind == "task_complete":
            conversation.stop()
            self._turn, self._heard = "", []
        elif kind in ("turn_aborted", "error"):
            conversation.cut_short(by_person=kind == "turn_aborted" and event.reason in ("interrupted", None))
            self._turn, self._heard = "", []
        elif kind == "HookPrompt":
            conversation.stop("blocked", ends(whole_text(event.fragments)))
            conversation.set_aside(MACHINE)
        elif kind == "thread_rolled_back" and event.num_turns > 0:
            for turn in [turn for turn in conversation.transcript.turns if not turn.rewound][-event.num_turns :]:
                turn.rewound = True

    def _response(self, item: Payload) -> None:
        id = item.call_id or item.id or ""
        if item.type in _RESULTS:
            self._calls.result(item)
            if id in self._offered:
                self._answered(id, value(whole_text(item.output), _ANSWERS) or _Answers())
        elif item.type in _CALLS:
            given = value(item.arguments, OBJECT) if isinstance(item.arguments, str) else item.arguments
            self._calls.begin(id, item.name or "local_shell", given or item.input or item.action or {})
            if item.name == "request_user_input":
                self._offered[id] = option_labels(given)
        elif item.type == "message" and item.role == "assistant" and not self._has_events:
            self._say(whole_text(item.content), item)

    def _say(self, text: str, message: Payload) -> None:
        if text.strip():
            self.conversation.say(text, final=message.phase != "commentary")

    def _prompt(self, form: str, id: str | None, text: str) -> None:
        conversation = self.conversation
        # Clients from between the two formats write a prompt in both.
        if id in self._ids or (self._heard and self._heard[-1][0] != form and self._heard[-1][1] == text):
            return conversation.set_aside(REPEATED)
        if not id or len(id) < UUID_LENGTH:
            in_turn = len(self._turn) >= UUID_LENGTH
            place = (
                (self._turn, len(self._heard))
                if in_turn
                else (self._origin or conversation.transcript.session, len(self._ids))
            )
            id = derived_id(*place, text)
        if id in self._ids:
            return conversation.set_aside(REPEATED)
        self._ids.add(id)
        mid_turn = bool(self._turn and self._heard)
        self._heard.append((form, text))
        if self._trigger == "exec" and not conversation.subagent:
            return conversation.set_aside(SCRIPTED, id)
        skill = _SKILL.search(text)
        if skill and not skill.start() and "-" in skill[0]:  # without a hyphen it may be a shell's variable
            conversation.hear(id, text[skill.end() :], "command", skill[0])
        else:
            conversation.hear(id, text, "queued" if mid_turn else "typed", skill[0] if skill else "")
        return None

    def _answered(self, call: str, given: _Answers) -> None:
        offered = self._offered.pop(call)
        typed = [own_words(text, offered) for answer in given.answers.values() for text in answer.answers]
        words = [text.removeprefix("user_note: ") for text in typed if text]
        if words:
            self.conversation.hear(derived_id(call), "\n".join(words), "answer")

    def _tokens(self, tokens: Tokens | None) -> None:
        """Counts a response's tokens, once. The same count is written again when only the rate limits changed."""
        if tokens and (last := tokens.last_token_usage) and (total := tokens.total_token_usage or last) != self._total:
            self._total = total
            fresh = max(last.input_tokens - last.cached_input_tokens, 0)
            self.conversation.spend(
                f"{total.input_tokens} {total.output_tokens}", fresh, last.cached_input_tokens, last.output_tokens
            )
