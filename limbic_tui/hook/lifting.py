"""Lifting a guard is the person's decision, so a command of the agent's that would do it is put to them."""

from __future__ import annotations

from limbic_tui.core.tools import steps_of
from limbic_tui.hook.brief import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data
    from limbic_tui.hook.call import Call, Reply

_PROGRAMS = ("limbic", "limbic_tui")
_CHANGING = ("accept", "reject", "retest")  # each can lower a guard's level, hold it out or retire it
ASK = "[limbic] `limbic {}` can lift or weaken a guard that you set. Let it run only if you want that."
DENY = "[limbic] Only the user may lift a guard, so `limbic {}` did not run. Ask them to run it themselves."


def before(call: Call, reply: Reply) -> None:
    guards = [rule for rule in load(call)["rules"] if rule["level"] == "guard" and rule["check"]]
    if not guards:
        return
    from limbic_tui.core.shell.commands import split

    steps = steps_of(call.text("tool_name"), call.payload["tool_input"])
    forms = [form for step in steps if step.kind == "command" for ran in split(step.command) for form in ran.forms]
    if verb := next((form[1] for form in forms if _lifts(form, guards)), ""):
        reply.ask = call.agent.can_ask and (reply.ask or not reply.reasons)
        reply.reasons.append((ASK if reply.ask else DENY).format(verb))


def _lifts(form: list[str], guards: list[Data]) -> bool:
    """Whether a command would lift or change one of the guards.

    A rule is named by its file or by the start of its id.
    """
    if form[0] not in _PROGRAMS or len(form) < 2 or "--help" in form or "-h" in form:
        return False
    names = [name for word in form[2:] if (name := word.rpartition("/")[2].removesuffix(".md").lower())]
    named = any(rule["id"].lower().startswith(name) for rule in guards for name in names)
    return form[1] == "allow" or (form[1] in _CHANGING and named)
