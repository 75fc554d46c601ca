"""The kinds of check that one step decides alone. Each function gives its finding for a step, or None."""

from __future__ import annotations

from limbic_tui.checks import git, texts
from limbic_tui.checks.action import Action, Finding, short, shown
from limbic_tui.checks.commands import calls, layer, runs
from limbic_tui.checks.globs import Place, fits, tidy
from limbic_tui.checks.sets import is_kept
from limbic_tui.core.shell.commands import split
from limbic_tui.core.shell.syntax import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.checks.schema import Check

_SENTENCE_END = ".\n"
_BEFORE_A_COMMIT = ["git add|status|diff"]


def command(check: Check, action: Action) -> Finding | None:
    step = action.step
    if calls(check["never"], step) and not calls(check["except"], step):
        return Finding("broken", f"used {step.tool}")
    for ran in action.commands():
        if not runs(check["except"], ran) and any(_forbids(never, check["instead"], ran) for never in check["never"]):
            return Finding("broken", f"ran {shown(ran)}")
    return Finding("applies") if step.kind == "command" else None


def _forbids(never: str, instead: str, ran: Command) -> bool:
    """The alternative excuses a command that it wraps (uv run pytest) or narrows (pytest -x), and no other."""
    at = layer(never, ran)
    allowed = layer(instead, ran) if instead and at >= 0 else -1
    if allowed < 0:
        return at >= 0
    return allowed > at or (allowed == at and not any(layer(never, named) >= 0 for named in split(instead)))


def path(check: Check, action: Action) -> Finding | None:
    edits = [place for place, _ in action.edits()]
    for place in edits:
        if _covers(check, "never", place):
            return Finding("broken", f"edited {place}")
    # Where a rule says that files belong elsewhere, taking one away is how to obey it.
    for place in () if check["except"] else action.removals():
        if _covers(check, "never", place) or _covers(check, "never", action.place(place.full + "/_")):
            return Finding("broken", f"removed {place}")
    if check["reads"] or action.step.kind == "read":
        for place in action.reads():
            if _covers(check, "never", place):
                return Finding("broken" if check["reads"] else "due", f"read {place}", counts=check["reads"])
    return Finding("applies") if edits else None


def content(check: Check, action: Action) -> Finding | None:
    covered = [(place, text) for place, text in action.edits() if _covers(check, "in", place)]
    for place, text in covered:
        if not texts.may_hold(check["never"], text):
            continue
        line = texts.find(check["never"], _added(text, action.step.removed))
        if line is not None:
            return Finding("broken", f"added `{short(line)}` to {place}")
    if covered:
        return Finding("due", f"edited {covered[0][0]}")
    if action.step.kind == "read" and _covers(check, "in", place := action.place(action.step.path)):
        return Finding("due", f"read {place}", counts=False)
    return None


def _covers(check: Check, key: str, place: Place) -> bool:
    return (place.among(check[key]) if check[key] else bool(place.inside)) and not place.among(check["except"])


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


def branch(check: Check, action: Action) -> Finding | None:
    current, found = action.step.branch, None
    for part in action.parts:
        ran = part.command
        here = current if ran is None or _same_checkout(action, git.folder_of(ran)) else ""
        acts = [("edit", here, f"edited {place} on") for place, _ in part.edits if _tracked(action, place)]
        if ran is not None:
            if runs(["git commit"], ran):
                acts.append(("commit", here, "committed on"))
            acts += [("push", name, "pushed to") for name in git.pushed(ran, here) or []]
            current = git.branch_after(ran, current)
            if runs(_BEFORE_A_COMMIT, ran) and _named(check, here):
                found = found or Finding("due", f"ran {shown(ran)} on {here}", counts=False)
        for act, name, what in acts:
            if act in check["at"]:
                if _named(check, name):
                    return Finding("broken", f"{what} {name}")
                found = Finding("applies")
    return found


def _named(check: Check, name: str) -> bool:
    return bool(name) and any(fits(pattern, name) for pattern in check["never"])


def _same_checkout(action: Action, folder: str) -> bool:
    """A step's branch is that of the session's folder, and says nothing of another worktree."""
    return not folder or ("$" not in folder and _in_checkout(action, action.place(folder + "/file")))


def _tracked(action: Action, place: Place) -> bool:
    return _in_checkout(action, place) and is_kept(place.inside)


def _in_checkout(action: Action, place: Place) -> bool:
    top = tidy(action.root)
    below = place.full[len(top) :]
    return bool(place.inside) and place.full.lower().startswith(top.lower()) and "worktrees/" not in below


def commit(check: Check, action: Action) -> Finding | None:
    found = None
    for ran in action.commands():
        for place in map(action.place, git.staged(ran) if check["files"] else []):
            if _covers(check, "files", place) or _covers(check, "files", action.place(place.full + "/_")):
                return Finding("broken", f"staged {place}")
        for of, read in (("commit", git.message), ("pr", git.pull_request)):
            written = read(action, ran) if of in check["of"] else None
            if written and (fault := message_fault(check, *written)):
                return Finding("broken", f"wrote a {'commit message' if of == 'commit' else 'pull request'} {fault}")
            if written:
                found = Finding("due", f"ran {shown(ran)}")
        if runs(_BEFORE_A_COMMIT, ran):
            found = found or Finding("due", f"ran {shown(ran)}", counts=False)
    return found


def message_fault(check: Check, text: str, whole: bool = True) -> str:
    """What is wrong with a message, or "". Something can be missing only from a message that is known whole."""
    line = texts.find(check["never"], text)
    if line is not None:  # a reply's lines are paragraphs, so show the sentence
        return f"with `{short(texts.find(check['never'], line.replace('. ', _SENTENCE_END)) or line)}`"
    subject = text.strip().partition("\n")[0]
    if whole and check["must"] and texts.find(check["must"], text) is None:
        lack = "is not in the form asked for" if any(map(texts.is_regex, check["must"])) else ""
        return f"that {lack or 'lacks ' + short(' or '.join(check['must']))}: `{short(subject)}`"
    if whole and 0 < check.get("max_subject", 0) < len(subject):
        return f"with a subject of {len(subject)} characters: `{short(subject)}`"
    return ""


def reply(check: Check, action: Action) -> Finding | None:
    step = action.step
    if step.kind != "stop" or step.agent or not step.text:  # a subagent answers the agent, not the person
        return None
    fault, words = message_fault(check, step.text), len(step.text.split())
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
