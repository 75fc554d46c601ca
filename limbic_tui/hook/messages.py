"""What the agent and the person are told when a rule reminds or guards."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data


def reminder(rule: Data) -> str:
    kind = "From earlier work here" if rule["kind"] == "strategy" else "Reminder of a rule from the user"
    return f"{kind}: {rule['text']}"


def refusal(rule: Data, what: str, action: str, *, at_stop: bool) -> str:
    """The rule, what broke it, and what to do now. The way round a guard is for the person's eyes only."""
    opening = reminder(rule) if action == "pause" else f"This breaks a rule from the user: {rule['text']}"
    lines = [f"[limbic] {opening}"]
    if what and not rule["triggered"]:
        lines.append(f"Seen: {what}")
    if instead := rule["check"].get("instead"):
        lines.append(f"Instead: {instead if isinstance(instead, str) else ', '.join(instead)}")
    if at_stop:
        lines.append("Put that right before you finish, or tell the user why you cannot.")
    elif action == "pause":
        lines.append("The call did not run. Change it to fit the rule, or repeat it if it is right as it is.")
    elif action == "deny" and rule["check"].get("ask"):
        lines.append("The call did not run. Ask the user first.")
    elif action == "deny":
        lines.append("The call did not run. Do not work round the rule; if it cannot be kept, ask the user.")
    return "\n".join(lines)


def cut_short(rules: list[Data], limit: str) -> str:
    names = ", ".join([rule["id"] for rule in rules])
    return f"limbic checked only the start of this step against {names}. It stopped at its limit: {limit}."


def way_through(rule: Data, action: str) -> str:
    did = {"back": "sent the agent back", "ask": "asks first"}.get(action, "stopped a call")
    return f"limbic {did}. To lift this guard for the session: limbic allow {rule['id']}"
