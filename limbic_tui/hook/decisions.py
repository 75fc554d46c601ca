"""Keeps the agent from deciding in the person's place: from lifting a guard, and from answering an offer."""

from __future__ import annotations

from limbic_tui.core.agent_table import TABLE
from limbic_tui.core.shell.commands import split
from limbic_tui.core.tools import steps_of
from limbic_tui.core.typed import answer_in
from limbic_tui.hook.brief import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data
    from limbic_tui.hook.call import Call, Reply

_PROGRAMS = ("limbic", "limbic_tui")
_CHANGING = ("accept", "reject", "retest")  # each can lower a guard's level, hold it out or retire it
_TYPISTS = (*TABLE, "tmux", "screen")  # programs that can put a prompt into a session
ASK = "[limbic] `limbic {}` can lift or weaken a guard that you set. Let it run only if you want that."
DENY = "[limbic] Only the user may lift a guard, so `limbic {}` did not run. Ask them to run it themselves."
NO_ANSWER = "[limbic] Only the user may answer an offer of limbic's, so the call did not run."


def before(call: Call, reply: Reply) -> None:
    given = call.payload["tool_input"]
    steps = steps_of(call.text("tool_name"), given)
    forms = [form for step in steps if step.kind == "command" for ran in split(step.command) for form in ran.forms]
    guards = [rule for rule in load(call)["rules"] if rule["level"] == "guard" and rule["check"]]
    if verb := next((form[1] for form in forms if guards and _lifts(form, guards)), ""):
        reply.ask = call.agent.can_ask and (reply.ask or not reply.reasons)
        reply.reasons.append((ASK if reply.ask else DENY).format(verb))
    is_brief = any(step.kind == "agent" for step in steps)  # in a subagent's brief the words do nothing
    if _answers(forms, "" if is_brief else str(given.get("prompt", ""))):
        reply.ask = False
        reply.reasons.append(NO_ANSWER)


def _lifts(form: list[str], guards: list[Data]) -> bool:
    """Whether a command would lift or change one of the guards.

    A rule is named by its file or by the start of its id.
    """
    if form[0] not in _PROGRAMS or len(form) < 2 or "--help" in form or "-h" in form:
        return False
    names = [name for word in form[2:] if (name := word.rpartition("/")[2].removesuffix(".md").lower())]
    named = any(rule["id"].lower().startswith(name) for rule in guards for name in names)
    return form[1] == "allow" or (form[1] in _CHANGING and named)


def _answers(forms: list[list[str]], scheduled: str) -> bool:
    """Whether an answer would arrive as a prompt: one that a tool schedules, or that a command sends to a session."""
    sent = [word for form in forms for word in form[1:]] if any(form[0] in _TYPISTS for form in forms) else []
    return any(map(answer_in, [*sent, scheduled]))
