"""Finds a person's words, and a call's outcome, inside the sentences and tags that Claude Code wraps them in."""

import re

from limbic_tui.agents.claude.rows import Row

INTERRUPT = "[Request interrupted by user"

_REFUSALS = ("The user doesn't want to proceed", "The user doesn't want to take this action", INTERRUPT)
_BLOCKED = re.compile(
    r"(?:<tool_use_error>|Error: )?(?:PreToolUse:|Hook PreToolUse|\S+ operation blocked by hook|Blocked by hook"
    r"|Permission (?:to use|for this action) .{0,300}?denied|Claude requested permissions? to)",
    re.DOTALL,
)
_SAID = re.compile(r"(?:the user said|provided the following reason for the rejection):\s*(.*)", re.DOTALL)
_CLIENT_NOTE = "Note: The user's next message"
_CLIENT_FEEDBACK = "The user wants to clarify these questions"
_COMMAND = re.compile(r"<command-name>\s*/?([^<\s]*)")
_ARGUMENTS = re.compile(r"<command-args>(.*)</command-args>", re.DOTALL)
# The arguments of these go to the client: a model's name, a file, a setting. The agent never sees them.
CLIENT_COMMANDS = frozenset(
    """add-dir agents cd clear color config context copy cost doctor effort exit export fast help hooks ide login logout
    mcp memory model output-style permissions plugin plugins reload-plugins remote-control rename resume rewind sandbox
    status tag theme usage vim""".split()  # noqa: SIM905
)


def failure(row: Row, text: str) -> str:
    """The outcome of a call whose result is an error."""
    if row.user_feedback or row.tool_denial_by_person or text.startswith(_REFUSALS):
        return "denied"
    # A hook's question in a session with no person is marked as the person's refusal, but lacks their sentence.
    return "blocked" if row.tool_denial_kind or _BLOCKED.match(text) else "failed"


def feedback(row: Row, text: str) -> str:
    """What the person typed when they denied a call."""
    said = _SAID.search(text)
    words = row.user_feedback or (said[1].partition(_CLIENT_NOTE)[0] if said else "")
    return "" if words.startswith(_CLIENT_FEEDBACK) else words.strip()


def command(text: str) -> tuple[str, str]:
    """The name of a slash command and the words given to it; no words if the agent does not get them."""
    name, arguments = _COMMAND.search(text), _ARGUMENTS.search(text)
    if not name or not for_the_agent(name[1]):
        return "", ""
    return "/" + name[1], arguments[1] if arguments else ""


def for_the_agent(command_name: str) -> bool:
    return command_name not in CLIENT_COMMANDS
