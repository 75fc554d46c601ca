"""Translates between Gemini CLI's hooks and Claude Code's, which the handlers speak."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.hook_files.files import Data

EVENTS = {
    "BeforeAgent": "UserPromptSubmit",
    "BeforeTool": "PreToolUse",
    "AfterTool": "PostToolUse",
    "AfterAgent": "Stop",
}


def heard(payload: Data) -> Data:
    name = str(payload.get("hook_event_name"))
    event, response = EVENTS.get(name, name), payload.get("tool_response")
    if event == "PostToolUse" and isinstance(response, dict):
        _, coded, code = str(response.get("llmContent")).rpartition("\nExit Code: ")
        if response.get("error") or (coded and code[:1] != "0"):
            event = "PostToolUseFailure"
    return {**payload, "hook_event_name": event, "last_assistant_message": payload.get("prompt_response")}


def spoken(payload: Data, message: Data) -> Data:
    specific = message.pop("hookSpecificOutput", {})
    if reason := specific.get("permissionDecisionReason") or message.get("reason"):
        message |= {"decision": "deny", "reason": reason}
    if context := specific.get("additionalContext"):
        message["hookSpecificOutput"] = {"hookEventName": payload["hook_event_name"], "additionalContext": context}
    return message
