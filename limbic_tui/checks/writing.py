"""The checks on what the agent writes: in a file, a commit or a reply. Each gives its finding for a step, or None."""

from __future__ import annotations

from limbic_tui.checks import git, texts
from limbic_tui.checks.action import Action, Finding, short, shown
from limbic_tui.checks.commands import runs
from limbic_tui.checks.judges import covers, covers_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.checks.schema import Check
    from limbic_tui.core.step import Step

_SENTENCE_END = ".\n"


def content(check: Check, action: Action) -> Finding | None:
    covered = [(place, text) for place, text in action.edits() if covers(check, "in", place)]
    for place, text in covered:
        if not texts.may_hold(check["never"], text):
            continue
        before = action.step.removed or (action.sites.text(place) if _writes_whole(action.step) else "")
        line = texts.find(check["never"], _added(text, before), action.limits)
        if line is not None:
            return Finding("broken", f"added `{short(line)}` to {place}")
    if covered:
        return Finding("due", f"edited {covered[0][0]}")
    if action.step.kind == "read" and covers(check, "in", place := action.place(action.step.path)):
        return Finding("due", f"read {place}", counts=False)
    return None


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
            if covers_all(check, "files", action, place):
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
