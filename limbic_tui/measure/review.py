"""Reviews a git diff against the person's rules, with no agent."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from limbic_tui.checks.language import breakable, problems
from limbic_tui.history.projects import places
from limbic_tui.history.sources.diff import Change
from limbic_tui.history.sources.git import Message, Repository
from limbic_tui.measure.firing.diff import Finding, findings, reviewable
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.model.text import count
from limbic_tui.store.home import Home
from limbic_tui.store.team import folder_of, read_team

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle

_SCISSORS = "------------------------ >8 ------------------------"  # git drops all that follows this line


class Review(Struct, frozen=True, kw_only=True):
    """`checked` and `unchecked` hold the ids of the rules that could, and could not, be run on a diff."""

    findings: tuple[Finding, ...]
    files: int
    commits: int
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]
    warnings: tuple[str, ...] = ()

    def summary(self) -> str:
        read = count(self.files, "file") + (f" and {count(self.commits, 'commit message')}" if self.commits else "")
        found = count(len(self.findings), "finding") if self.findings else "No findings"
        left = f" {count(len(self.unchecked), 'rule')} cannot be checked on a diff." if self.unchecked else ""
        return f"{found} in {read}, by {count(len(self.checked), 'rule')}.{left}"


def review(
    home: Home,
    folder: str | Path | None = None,
    staged: bool = False,
    range: str | None = None,
    message: Path | None = None,
    oracle: "Oracle | None" = None,
) -> Review:
    """Checks a diff against the rules.

    By default it takes all that is not committed. `range` is A..B, or one commit for everything since then.
    """
    if staged and range:
        raise LimbicError("A review is of the staged changes or of a range.", "Give only one of them.")
    repository = Repository(Path(folder or ".").absolute(), home.env)
    changes, messages = ([], [_pending(message)]) if message else _changed(repository, staged, range)
    rules, warnings, found = _rules_for(home, repository.top)
    warnings += [f"This diff deletes the shared rule {c.path}." for c in changes if c.deleted and _is_shared(c.path)]
    checked = [rule for rule in rules if reviewable(rule)]
    broken, cut_short = findings(checked, changes, messages, str(repository.top))
    found += broken
    warnings += cut_short
    prose = [rule for rule in rules if rule.kind == "correction" and not breakable(rule.check)]
    if oracle and prose:
        from limbic_tui.measure.firing.diff_by_model import read_diff

        found += read_diff(oracle, prose, changes)
        checked += [] if oracle.dry_run else prose
    return Review(
        findings=tuple(sorted(found, key=lambda finding: (not finding.file, finding.file, finding.line))),
        files=len(changes),
        commits=len(messages),
        checked=tuple(rule.id for rule in checked),
        unchecked=tuple(rule.id for rule in rules if rule not in checked),
        warnings=tuple(warnings),
    )


def _rules_for(home: Home, top: Path) -> tuple[list[Rule], list[str], list[Finding]]:
    """The person's rules in force here and the repository's. A broken one is a warning, or a finding if it is shared.

    A repository's rule need not be accepted, since a check only reads. One that the person has rejected stays out.
    """
    loaded, scopes = home.rules.load(), (GLOBAL, places(home).project_of(str(top)))
    rules = [rule for rule in loaded.rules if rule.binds and rule.scope in scopes]
    team = read_team(top)
    own = {rule.content for rule in loaded.rules if rule.scope in scopes and rule.status != "proposed"}
    rules += [rule for rule in team.rules if rule.content not in own]
    unusable = [(Path(broken.file), broken.reason) for broken in team.broken]
    unusable += [(folder_of(top) / f"{rule.id}.md", fault) for rule, fault in _faulty(team.rules)]
    warnings = [f"{broken.file} is not loaded: {broken.reason}." for broken in loaded.broken]
    warnings += [f"The check of {r.id} is not run. {fault}" for r, fault in _faulty(rules) if r not in team.rules]
    found = [
        Finding(rule=file.stem, text=why, what="this shared rule cannot be used", file=file.relative_to(top).as_posix())
        for file, why in unusable
    ]
    return rules, warnings, found


def _faulty(rules: list[Rule]) -> list[tuple[Rule, str]]:
    return [(rule, faults[0]) for rule in rules if rule.check is not None and (faults := problems(rule.check))]


def _is_shared(path: str) -> bool:
    return Path(path).parent == folder_of(".")


def _changed(repository: Repository, staged: bool, span: str | None) -> tuple[list[Change], list[Message]]:
    if staged:
        return repository.staged(), []
    if not span:
        return repository.uncommitted(), []
    old, *new = re.split(r"\.\.\.?", span, maxsplit=1)
    changes = repository.between(old, new[0]) if new else repository.uncommitted(old)
    return changes, repository.messages(old, new[0] if new else "HEAD")


def _pending(file: Path) -> Message:
    try:
        text = file.read_text(encoding="utf-8", errors="replace").partition(_SCISSORS)[0]
    except OSError as error:
        raise LimbicError(f"{file} cannot be read: {error.strerror}.") from error
    return Message("", "\n".join(line for line in text.splitlines() if not line.startswith("#")))
