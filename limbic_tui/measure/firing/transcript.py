"""Runs checks over a transcript, with the evaluator and the pre-filter that the hook uses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import msgspec

from limbic_tui.checks.cues import Cues, cues
from limbic_tui.checks.language import Check, breakable, normal
from limbic_tui.checks.wake import wakes
from limbic_tui.checks.watch import Finding, Watch
from limbic_tui.core.repo import within
from limbic_tui.core.step import Step
from limbic_tui.measure.firing.branch import Branch
from limbic_tui.measure.firing.concern import Concerns
from limbic_tui.model.outcome import Outcome, outcome_id
from limbic_tui.model.rule import GLOBAL, Rule, fingerprint
from limbic_tui.model.session import Session
from limbic_tui.model.text import excerpt
from limbic_tui.model.transcript import Transcript, Turn

WHAT_LIMIT = 200
_KINDS = ("command", "edit", "read", "search", "agent", "other", "stop")
# Any such step is a chance to break the check, so one that does not wake it still counts, and need not be parsed.
_CHANCES = {"command": "command", "path": "edit"}
# A check's key, its cues, and its finding for a step that does not wake it.
Looking = tuple[str, Cues, Finding | None]


@dataclass(frozen=True)
class Prepared:
    key: str
    check: Check = field(compare=False)
    cues: Cues = field(compare=False)


def covers(rule: Rule, session: Session) -> bool:
    """An agent cannot break a line of a file that it never loads, until that line is accepted as a rule for all."""
    is_told = not rule.loaded_by or session.agent in rule.loaded_by or rule.status != "proposed"
    return is_told and rule.scope in (GLOBAL, session.project)


def prepare(check: Check | None) -> Prepared | None:
    """None for a check that cannot be broken."""
    return None if check is None else _prepared(msgspec.json.encode(check, enc_hook=str))


@lru_cache(maxsize=1024)
def _prepared(encoded: bytes) -> Prepared | None:
    check = msgspec.json.decode(encoded)
    return Prepared(fingerprint(check), normal(check), _cues(check)) if breakable(check) else None


def _cues(check: Check) -> Cues:
    """What wakes a check. A guard's cues are the fewest, but miss the edits at which a content check held."""
    return cues(check, guard=normal(check)["kind"] != "content")


def outcomes(transcript: Transcript, session: Session, rules: Iterable[Rule]) -> list[Outcome]:
    """One for each different check among the rules whose scope takes in this session."""
    checks = {found.key: found for rule in rules if covers(rule, session) and (found := prepare(rule.check))}
    tallies: dict[str, dict[str, Any]] = {key: {} for key in checks}
    for step, finding in findings(transcript, root_of(transcript, session), list(checks.values())):
        _count(tallies[finding.key], step, finding, step.ts or session.ts)
    place = {"ts": session.ts, "session": session.id, "project": session.project, "through": session.ended}
    return [Outcome(id=outcome_id(session.id, key), check=key, **{**place, **tally}) for key, tally in tallies.items()]


def root_of(transcript: Transcript, session: Session) -> str:
    """The top of the checkout, which for a worktree is not the project's main folder.

    A worktree is often named after its branch, which tells where a name such as `ana/cart` ends.
    """
    above, named, _ = f"{transcript.cwd}/".replace("\\", "/").partition(f"worktrees/{transcript.branch}/")
    if named and "/" in transcript.branch:
        return transcript.cwd[: len(above + named) - 1]
    return session.project if within(transcript.cwd, session.project) else transcript.cwd or session.project


def findings(transcript: Transcript, root: str, checks: list[Prepared]) -> Iterator[tuple[Step, Finding]]:
    """Each step at which a check applied, was broken, or was cut short by a limit."""
    if not checks:
        return
    watch = Watch({found.key: found.check for found in checks}, root, are_normal=True)
    listens = any(found.check["unless_asked"] for found in checks)
    branches = any(found.check["kind"] == "branch" for found in checks)
    narrowed = {found.key for found in checks if found.check.get("under")}  # not every such step is a chance
    branch = Branch(next((step.cwd for step in transcript.steps()), ""))
    lookout = _lookout(tuple(checks))
    for turn, following in zip(transcript.turns, [*transcript.turns[1:], None], strict=False):
        if turn.prompt and listens:
            watch.prompt(turn.prompt.text)
        for step in turn.steps:
            kind, seen = step.kind, branch.follow(step) if branches else step
            looking = lookout.at_line(step, watch.waived) if kind == "command" else lookout.by_kind.get(kind)
            if not looking or (kind == "stop" and not _hands_back(step, turn, following)):
                continue
            if kind == "edit" and step.outcome == "failed":
                continue
            woken = []
            for key, listed, asleep in looking:
                if (asleep and key in narrowed) or (listed and wakes(listed, step)):
                    woken.append(key)
                elif asleep:
                    yield step, asleep
            if woken:
                yield from [(step, finding) for finding in watch.before(seen, woken) if _is_counted(finding)]
                watch.after(seen, woken)


def _is_counted(finding: Finding) -> bool:
    return finding.counts or finding.state == "cut"


class _Lookout:
    """Which checks look at a step. It holds nothing of a session, so one serves all that have these checks."""

    def __init__(self, checks: tuple[Prepared, ...]) -> None:
        self.by_kind = {kind: [_looking(each, kind) for each in checks if _looks_at(each, kind)] for kind in _KINDS}
        self._concerns = Concerns({each.key: each.check for each in checks})
        self._by_keys: dict[frozenset[str], list[Looking]] = {}

    def at_line(self, step: Step, waived: set[str]) -> list[Looking]:
        """A check that the line does not concern gets no cues. A waived one keeps them, and is silent when woken."""
        every = self.by_kind["command"]
        keys = self._concerns.of(step) | waived if every else frozenset()
        if keys not in self._by_keys:
            self._by_keys[keys] = [
                (key, listed if key in keys else {}, asleep) for key, listed, asleep in every if asleep or key in keys
            ]
        return self._by_keys[keys]


_lookout = lru_cache(maxsize=64)(_Lookout)


def _looks_at(found: Prepared, kind: str) -> bool:
    """Whether a check concerns steps of this kind.

    A read can only lead up to a violation, unless reading is what the check forbids.
    """
    if "tool" in found.cues or _CHANCES.get(found.check["kind"]) == kind:
        return True
    if kind == "read":
        return "search" in found.cues
    return kind in found.cues or (kind == "command" and "write" in found.cues)


def _looking(found: Prepared, kind: str) -> Looking:
    return (
        found.key,
        found.cues,
        Finding("applies", key=found.key) if _CHANCES.get(found.check["kind"]) == kind else None,
    )


def _hands_back(stop: Step, turn: Turn, following: Turn | None) -> bool:
    """A subagent's end leaves the work with its parent, and a pause for a background task is no end either."""
    if stop.outcome == "blocked":
        return True
    resumed = following is not None and following.prompt is None and bool(following.steps)
    return not stop.agent and not resumed and stop is next(s for s in reversed(turn.steps) if not s.agent)


def _count(tally: dict[str, Any], step: Step, finding: Finding, ts: str) -> None:
    if finding.state == "cut":
        tally["cut"] = tally.get("cut", 0) + 1
        return
    tally["applied"], tally["times"] = True, tally.get("times", 0) + 1
    if ts >= tally.get("last_applied", ""):
        tally["last_applied"] = ts
    if finding.state != "broken":
        return
    blocked = step.outcome == "blocked"
    if "broken" not in tally and not (blocked and "blocked" in tally):
        tally["what"], tally["subagent"] = excerpt(finding.what, WHAT_LIMIT), bool(step.agent)
    count, last = ("blocked", "last_blocked") if blocked else ("broken", "last")
    tally[count] = tally.get(count, 0) + 1
    tally[last] = max(tally.get(last, ""), ts)
    if not blocked:
        tally["first"] = min(tally.get("first", ts), ts)
