"""The checks on commands and paths. Each function gives its finding for a step, or None."""

from __future__ import annotations

from limbic_tui.checks.action import Action, Finding, shown
from limbic_tui.checks.commands import calls, layer, runs
from limbic_tui.checks.globs import Place
from limbic_tui.checks.schema import acts_of, is_under
from limbic_tui.core.shell.commands import split
from limbic_tui.core.shell.line import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.checks.schema import Check


def command(check: Check, action: Action) -> Finding | None:
    step = action.step
    if calls(check["never"], step) and not calls(check["except"], step):
        return Finding("broken", f"used {step.tool}")
    commands = action.commands()
    if check.get("under"):
        commands = [ran for ran in commands if is_under(check, action.place(f"{ran.workdir or '.'}/_"))]
        if not commands:
            return None
    for ran in commands:
        if not runs(check["except"], ran) and any(_forbids(never, check["instead"], ran) for never in check["never"]):
            return Finding("broken", f"ran {shown(ran)}")
    return Finding("applies") if step.kind == "command" else None


def _forbids(never: str, instead: str, ran: Command) -> bool:
    """The alternative excuses a command that it wraps (uv run pytest) or narrows (pytest -x), and no other."""
    at = layer(never, ran, doing=True)
    allowed = layer(instead, ran) if instead and at >= 0 else -1
    if allowed < 0:
        return at >= 0
    return allowed > at or (allowed == at and not any(layer(never, named) >= 0 for named in split(instead)))


def path(check: Check, action: Action) -> Finding | None:
    acts, edits = acts_of(check), [place for place, _ in action.edits()]
    for place in edits + action.rewrites():
        if covers(check, "never", place) and (did := _forbidden_write(acts, action, place)):
            return Finding("broken", f"{did} {place}")
    # A file that is renamed within what the check covers has changed, but is not gone.
    is_renamed = "edit" not in acts and any(covers(check, "never", place) for place in edits)
    for place in action.removals(moves=not is_renamed) if "delete" in acts else ():
        covered = covers_all(check, "never", action, place)
        if covered and ("create" in acts or action.sites.existed(place, action.step) is not False):
            return Finding("broken", f"removed {place}")
    if "read" in acts or action.step.kind == "read":
        for place in action.reads():
            if covers(check, "never", place):
                return Finding("broken" if "read" in acts else "due", f"read {place}", counts="read" in acts)
    return Finding("applies") if any(is_under(check, place) for place in edits) else None


def _forbidden_write(acts: list[str], action: Action, place: Place) -> str:
    """The forbidden act in a word, or "". A check that tells new files from old is silent where it could be either."""
    step = action.step
    if "create" in acts and "edit" in acts:
        return "edited"
    existed = action.sites.existed(place, step)
    if step.change == "delete":
        return "removed" if "delete" in acts and existed is not False else ""
    if not existed and "create" not in acts:
        action.sites.created.add(place.full)
    return "edited" if existed and "edit" in acts else "created" if existed is False and "create" in acts else ""


def covers(check: Check, key: str, place: Place) -> bool:
    named = place.among(check[key]) if check[key] else bool(place.inside)
    return named and not place.among(check["except"]) and is_under(check, place)


def covers_all(check: Check, key: str, action: Action, place: Place) -> bool:
    """The place may be a folder, unless its name has an ending."""
    may_be_folder = "." not in place.full.rpartition("/")[2].lstrip(".") or any(p.endswith("/") for p in check[key])
    return covers(check, key, place) or (may_be_folder and covers(check, key, action.place(place.full + "/_")))


def trigger(check: Check, action: Action) -> Finding | None:
    if calls(check["command"], action.step):
        return Finding("due", f"used {action.step.tool}")
    for ran in action.commands():
        if runs(check["command"], ran):
            return Finding("due", f"ran {shown(ran)}")
    touched = [place for place, _ in action.edits()] + (action.reads() if action.step.kind == "read" else [])
    return next((Finding("due", f"touched {place}") for place in touched if place.among(check["path"])), None)
