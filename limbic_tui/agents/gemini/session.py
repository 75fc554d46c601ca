"""Follows the messages of one Gemini CLI chat."""

import re

from limbic_tui.agents.conversation import MACHINE, SCRIPTED, UNKNOWN, Conversation, derived_id
from limbic_tui.agents.gemini.rows import Call, Chat, Row, parts_of, text_of
from limbic_tui.agents.output import ends
from limbic_tui.agents.shortcut_format import call_in
from limbic_tui.core.tools import steps_of

_LONGEST_COUNTER = 8  # characters; an id this short may recur in another chat
_SENT_BACK = "Agent execution blocked: "
_CANCELLED = "Request cancelled"
_BLOCKED = ("Tool execution blocked", "Tool execution denied by policy")
_REFERENCED = "--- Content from referenced files ---"
_CLIENT_PROMPTS = ("I ran the following shell command:", "System: ", "Please continue.", "<state_snapshot>")
_COMMAND = re.compile(r"(/[\w:.-]+)(?:\s+(.*))?", re.DOTALL)
_EXIT = re.compile(r"^Exit Code: (-?[1-9]\d*)$", re.MULTILINE)
_FRAME = re.compile(r"</?untrusted_context>|<hook_context>.*?</hook_context>|^Process Group PGID: .*?$", re.S | re.M)


def follow(chat: Chat, conversation: Conversation, scripted: bool) -> None:
    sent_back = None  # a hook's reason comes again as the next prompt
    for key, message in chat.messages.items():
        conversation.at(message.timestamp)
        id = message.id if len(message.id) > _LONGEST_COUNTER else derived_id(chat.session, key)
        if message.type == "gemini":
            _agent(conversation, id, message)
        elif message.type == "user":
            if text := text_of(message.content):
                _person(conversation, id, message, scripted, by_hook=bool(sent_back and text.startswith(sent_back)))
                sent_back = None
        elif message.type not in ("info", "warning", "error"):
            conversation.set_aside(UNKNOWN)
        elif (notice := text_of(message.content)).startswith(_SENT_BACK):
            sent_back = notice.removeprefix(_SENT_BACK).strip()
            conversation.stop("blocked", ends(sent_back))
        elif notice.startswith(_CANCELLED) or message.type == "error":
            conversation.cut_short(by_person=message.type == "info")
        if key in chat.rewound and conversation.transcript.turns:
            conversation.transcript.turns[-1].rewound = True


def prompt_of(message: Row) -> str:
    return (text_of(message.display_content) or text_of(message.content)).partition(_REFERENCED)[0].strip()


def _person(conversation: Conversation, id: str, message: Row, scripted: bool, by_hook: bool) -> None:
    text = prompt_of(message)
    if by_hook or text.startswith(_CLIENT_PROMPTS) or any(part.function_response for part in parts_of(message.content)):
        conversation.set_aside(MACHINE)
    elif scripted:
        conversation.set_aside(SCRIPTED, id)
    elif command := _COMMAND.fullmatch(text):
        conversation.hear(id, command[2] or "", "command", command[1])
    elif call := call_in(text):
        conversation.hear(id, call.arguments, "command", call.command)
    else:
        conversation.hear(id, text)


def _agent(conversation: Conversation, id: str, message: Row) -> None:
    conversation.transcript.model = message.model or conversation.transcript.model
    if (text := text_of(message.content, "")).strip():
        conversation.say(text)
    for number, call in enumerate(message.tool_calls or ()):
        call_id, steps = call.id or f"{id}:{number}", steps_of(call.name, call.args)
        conversation.call(call_id, steps)
        outcome, output = _result(call)
        shown = outcome in ("failed", "blocked") or (outcome == "ok" and steps[0].kind == "command")
        conversation.settle(call_id, outcome, ends(output) if shown else "")
    if tokens := message.tokens:
        cached = tokens.cached or 0
        conversation.spend(
            id, max((tokens.input or 0) - cached, 0), cached, (tokens.output or 0) + (tokens.thoughts or 0)
        )


def _result(call: Call) -> tuple[str, str]:
    """A command that exits with an error still has the status "success"."""
    answers = [part.function_response.response for part in parts_of(call.result) if part.function_response]
    text = "\n".join([str(answer.error or answer.output or "") for answer in answers if answer]) or text_of(call.result)
    if call.status == "cancelled":
        return "denied" if "denied" in text or "did not allow" in text else "", text
    if call.status == "error":
        return "blocked" if text.startswith(_BLOCKED) else "failed", text
    if call.status != "success" or call.name != "run_shell_command":
        return "ok" if call.status == "success" else "", ""
    text = _FRAME.sub("", ends(text)).strip().removeprefix("Output: ")
    return "failed" if _EXIT.search(text) else "ok", text
