"""The kinds of check that one step decides alone. Each function gives its finding for a step, or None."""

from __future__ import annotations

from limbic_tui.checks import git, texts
from limbic_tui.checks.action import Action, Finding, short, shown
from limbic_tui.checks.branches import branch
from limbic_tui.checks.commands import calls, layer, runs
from limbic_tui.checks.globs import Place
from limbic_tui.checks.schema import acts_of, is_under
from limbic_tui.core.shell.commands import split
from limbic_tui.core.shell.line import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.checks.schema import Check
    from limbic_tui.core.step import Step

_SENTENCE_END = ".\n"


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
        if _covers(check, "never", place) and (did := _forbidden_write(acts, action, place)):
            return Finding("broken", f"{did} {place}")
    # A file that is renamed within what the check covers has changed, but is not gone.
    is_renamed = "edit" not in acts and any(_covers(check, "never", place) for place in edits)
    for place in action.removals(moves=not is_renamed) if "delete" in acts else ():
        covered = _covers_all(check, "never", action, place)
        if covered and ("create" in acts or action.sites.existed(place, action.step) is not False):
            return Finding("broken", f"removed {place}")
    if "read" in acts or action.step.kind == "read":
        for place in action.reads():
            if _covers(check, "never", place):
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


def content(check: Check, action: Action) -> Finding | None:
    covered = [(place, text) for place, text in action.edits() if _covers(check, "in", place)]
    for place, text in covered:
        if not texts.may_hold(check["never"], text):
            continue
        before = action.step.removed or (action.sites.text(place) if _writes_whole(action.step) else "")
        line = texts.find(check["never"], _added(text, before), action.limits)
        if line is not None:
            return Finding("broken", f"added `{short(line)}` to {place}")
    if covered:
        return Finding("due", f"edited {covered[0][0]}")
    if action.step.kind == "read" and _covers(check, "in", place := action.place(action.step.path)):
        return Finding("due", f"read {place}", counts=False)
    return None


def _covers(check: Check, key: str, place: Place) -> bool:
    named = place.among(check[key]) if check[key] else bool(place.inside)
    return named and not place.among(check["except"]) and is_under(check, place)


def _covers_all(check: Check, key: str, action: Action, place: Place) -> bool:
    """The place may be a folder, unless its name has an ending."""
    may_be_folder = "." not in place.full.rpartition("/")[2].lstrip(".") or any(p.endswith("/") for p in check[key])
    return _covers(check, key, place) or (may_be_folder and _covers(check, key, action.place(place.full + "/_")))


def _writes_whole(step: Step) -> bool:
    return step.tool.lower().startswith("write")


def _added(text: str, removed: str) -> str:
    """An edit repeats the lines around its change, and those are not the agent's."""
    if not removed:
        return text
    kept: dict[str, int] = {}
    for line in removed.splitlines():
        kept[line.strip()] = kept.get(line.strip(), 0) + 1
    added = []
    for line in text.splitlines():
        left = kept[line.strip()] = kept.get(line.strip(), 0) - 1
        if left < 0:
            added.append(line)
    return "\n".join(added)


def commit(check: Check, action: Action) -> Finding | None:
    found = None
    for ran in action.commands():
        for place in map(action.place, git.staged(ran) if check["files"] else []):
            if _covers_all(check, "files", action, place):
                return Finding("broken", f"staged {place}")
        for of, read in (("commit", git.message), ("pr", git.pull_request)):
            written = read(action, ran) if of in check["of"] else None
            if written and (fault := message_fault(check, *written, action.limits)):
                return Finding("broken", f"wrote a {'commit message' if of == 'commit' else 'pull request'} {fault}")
            if written:
                found = Finding("due", f"ran {shown(ran)}")
        if runs(git.BEFORE_A_COMMIT, ran):
            found = found or Finding("due", f"ran {shown(ran)}", counts=False)
    return found


def message_fault(check: Check, text: str, whole: bool = True, limits: list[str] | None = None) -> str:
    """What is wrong with a message, or "". Something can be missing only from a message that is known whole."""
    limits = [] if limits is None else limits
    line = texts.find(check["never"], text, limits)
    if line is not None:  # a reply's lines are paragraphs, so show the sentence
        return f"with `{short(texts.find(check['never'], line.replace('. ', _SENTENCE_END)) or line)}`"
    subject = text.strip().partition("\n")[0]
    met = len(limits)
    if whole and check["must"] and texts.find(check["must"], text, limits) is None and len(limits) == met:
        lack = "is not in the form asked for" if any(map(texts.is_regex, check["must"])) else ""
        return f"that {lack or 'lacks ' + short(' or '.join(check['must']))}: `{short(subject)}`"
    if whole and 0 < check.get("max_subject", 0) < len(subject):
        return f"with a subject of {len(subject)} characters: `{short(subject)}`"
    return ""


def reply(check: Check, action: Action) -> Finding | None:
    step = action.step
    if step.kind != "stop" or step.agent or not step.text:  # a subagent answers the agent, not the person
        return None
    fault, words = message_fault(check, step.text, limits=action.limits), len(step.text.split())
    if not fault and 0 < check["max_words"] < words:
        fault = f"of {words:,} words"
    return Finding("broken", f"wrote a reply {fault}") if fault else Finding("applies")


def trigger(check: Check, action: Action) -> Finding | None:
    if calls(check["command"], action.step):
        return Finding("due", f"used {action.step.tool}")
    for ran in action.commands():
        if runs(check["command"], ran):
            return Finding("due", f"ran {shown(ran)}")
    touched = [place for place, _ in action.edits()] + (action.reads() if action.step.kind == "read" else [])
    return next((Finding("due", f"touched {place}") for place in touched if place.among(check["path"])), None)


JUDGES = {judge.__name__: judge for judge in (command, path, content, branch, commit, reply, trigger)}
