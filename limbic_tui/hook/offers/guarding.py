"""Answering an offer is the person's part, so a call of the agent's that would send an answer as a prompt is denied."""

from __future__ import annotations

from limbic_tui.core.agent_table import TABLE
from limbic_tui.core.tools import steps_of
from limbic_tui.core.typed import answer_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.hook.call import Call, Reply

DENY = "[limbic] Only the user may answer an offer of limbic's, so the call did not run."
_TYPISTS = (*TABLE, "tmux", "screen")  # programs that can put a prompt into a session


def before(call: Call, reply: Reply) -> None:
    """A tool may schedule a prompt, and a command may resume the session with one. A subagent's brief is harmless."""
    from limbic_tui.core.shell.commands import split

    given = call.payload["tool_input"]
    steps = steps_of(call.text("tool_name"), given)
    forms = [form for step in steps if step.kind == "command" for ran in split(step.command) for form in ran.forms]
    sent = [word for form in forms for word in form[1:]] if any(form[0] in _TYPISTS for form in forms) else []
    if not any(step.kind == "agent" for step in steps):
        sent.append(str(given.get("prompt", "")))
    if any(map(answer_in, sent)):
        reply.ask = False
        reply.reasons.append(DENY)
