"""Translates between an agent's own shape of hook and Claude Code's, which the handlers speak."""

from __future__ import annotations

from limbic_tui.hook.call import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.agent_table import Agent
    from limbic_tui.core.quick_json import Data

ESCAPED = (
    "Above, `&lt;` stands for the less-than sign and `&gt;` for the greater-than sign. "
    "In commands and code, type the sign itself."
)


def translate_event(agent: Agent, payload: Data) -> Data:
    name = str(payload.get("hook_event_name"))
    event, response = agent.event_names.get(name, name), payload.get("tool_response")
    if event == "PostToolUse" and isinstance(response, dict) and _failed(agent, response):
        event = "PostToolUseFailure"
    return {"last_assistant_message": payload.get(agent.reply_field), **payload, "hook_event_name": event}


def is_unheard(call: Call) -> bool:
    """Whether it is a start whose context the agent would drop. Nothing is given or recorded then."""
    return call.agent.deaf_after_clear and call.event == "SessionStart" and call.text("source") == "clear"


def missed_start(call: Call) -> Call | None:
    """The start to make up for, at the first prompt after one that went unheard."""
    if not call.agent.deaf_after_clear or call.event != "UserPromptSubmit":
        return None
    from limbic_tui.core.hook_files.session import has_started

    if has_started(call.home, call.session):
        return None
    payload = {**call.payload, "hook_event_name": "SessionStart", "source": "clear"}
    return Call(payload, call.home, call.agent, call.env, call.now, call.draw)


def translate_answer(agent: Agent, payload: Data, message: Data) -> Data:
    specific = message.pop("hookSpecificOutput", {})
    if reason := specific.get("permissionDecisionReason") or message.get("reason"):
        message |= {"decision": agent.refusal, "reason": reason}
    if context := specific.get("additionalContext"):
        context = _surviving_escapes(context) if agent.escapes_brackets else context
        message["hookSpecificOutput"] = {"hookEventName": payload["hook_event_name"], "additionalContext": context}
    return message


def _surviving_escapes(context: str) -> str:
    """No bracket gets through, so limbic's own tags are left out, and the model is told how to read any other."""
    text = context.partition("\n")[2].rpartition("\n")[0]
    return f"{text}\n\n{ESCAPED}" if "<" in text or ">" in text else text


def _failed(agent: Agent, response: Data) -> bool:
    output, label = str(response.get(agent.output_field)), agent.exit_code_label
    if label and label in output and not output.rpartition(label)[2].startswith("0"):
        return True
    return bool(response.get("error"))
