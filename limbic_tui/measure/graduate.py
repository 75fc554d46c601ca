"""Moves a rule into an instruction file, or a shortcut into a skill, where the agent reads it without limbic."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.agents import named
from limbic_tui.core.agent_table import DEFAULT, TABLE, Agent
from limbic_tui.core.repo import within
from limbic_tui.core.stated import stating
from limbic_tui.decide.journal import decide
from limbic_tui.decide.rules import Acceptance, Standing, acceptance, find, title
from limbic_tui.deliver.building import listing
from limbic_tui.measure import shortcuts
from limbic_tui.measure.efficacy import efficacy, loaded_files
from limbic_tui.measure.graduating import files
from limbic_tui.model.errors import Changed, LimbicError
from limbic_tui.model.rule import GLOBAL, IN_FORCE, Rule
from limbic_tui.store.encoding import decode
from limbic_tui.store.foreign import backup_name, content
from limbic_tui.store.home import Home

TEXT_SUFFIXES = ("", ".md", ".mdc", ".markdown", ".txt")  # a list item would break settings or code
PREVIEW = "preview"  # the state document that names the last plan shown and not carried out


class Plan(Struct, frozen=True):
    """`diff` is empty if the file says the rule already."""

    change: Acceptance  # a rule that is in force already stays as it is
    path: Path
    before: bytes | None
    after: bytes | None
    notes: tuple[str, ...]
    companions: tuple[shortcuts.Edit, ...] = ()  # further files that a skill needs
    usage: str = ""  # how the person calls a shortcut

    @property
    def rule(self) -> Rule:
        return self.change.before

    @property
    def edits(self) -> tuple[shortcuts.Edit, ...]:
        return ((self.path, self.before, self.after), *self.companions)

    @property
    def diff(self) -> str:
        return "\n".join(listing.diff(str(path), before, after) for path, before, after in self.edits)


def plan(
    home: Home, id: str, file: str | Path | None = None, agent: str | None = None, name: str | None = None
) -> Plan:
    """What graduating would change. `file` may be a folder, such as `.claude/rules`; `name` is a shortcut's."""
    rule = find(home, id)
    if rule.status not in IN_FORCE and (rule.just_arrived or not (rule.is_shortcut and rule.status == "proposed")):
        raise LimbicError(f"{title(rule)} is {rule.status}.", f"Accept it first: `limbic accept {rule.id}`.")
    if rule.is_shortcut and file:
        raise LimbicError(f"{rule.id} is a shortcut, which goes where its agent looks for it.", "Leave --file out.")
    if name and not rule.is_shortcut:
        raise LimbicError(f"{rule.id} is a rule, and only a shortcut has a name.", "Leave --name out.")
    change = _change(home, rule)
    return _as_shortcut(home, change, agent, name) if rule.is_shortcut else _as_line(home, change, file, agent)


def plan_at_once(home: Home, rule: Rule, conflict: Standing | None = None) -> Plan:
    """For a rule of any status, as it was shown: accepting and graduating it are then one decision."""
    now = find(home, rule.id)
    if (now.revision, now.kind, now.status) != (rule.revision, rule.kind, rule.status):
        raise Changed(f"{home.rules.path(rule.id)} has changed since.", "Nothing was written. Look at it again.")
    change = _change(home, now, conflict)
    return _as_shortcut(home, change) if rule.is_shortcut else _as_line(home, change)


def apply(home: Home, plan: Plan) -> Rule:
    """Writes the rule into its file, and then marks it graduated.

    In that order, no session goes without the rule. Raises `Changed` if the plan is stale.
    """
    old, accepted, others = plan.change
    decided = old.decided if old.status == "graduated" else home.stamp()
    rule = replace(accepted, status="graduated", decided=decided, graduated_to=str(plan.path))
    if rule != old or plan.diff:
        what = f"Wrote {plan.usage}" if plan.usage else f"Graduated {title(rule)} into {plan.path.name}"
        decide(home, what, rules=[(old, rule), *others], files=plan.edits)
    home.save(PREVIEW, [])
    return rule


def _change(home: Home, rule: Rule, conflict: Standing | None = None) -> Acceptance:
    return Acceptance(rule, rule) if rule.status in IN_FORCE else acceptance(home, rule, conflict=conflict)


def _as_shortcut(home: Home, change: Acceptance, agent: str | None = None, name: str | None = None) -> Plan:
    draft = shortcuts.draft(home, change.after, agent, name)
    writing = shortcuts.writing(home, change.after, draft)
    (path, before, after), *companions = writing.edits
    return Plan(change, path, before, after, writing.notes, tuple(companions), draft.usage)


def _as_line(home: Home, change: Acceptance, file: str | Path | None = None, agent: str | None = None) -> Plan:
    rule = change.after
    reader = named(agent or shortcuts.usual_agent(home, rule))
    path = _named(home, file, rule, named(agent or DEFAULT)) if file else _usual(home, rule, reader)
    before = editable(path)
    if (encoding := listing.parse(before or b"").encoding).startswith(("utf-16", "utf-32")):
        raise LimbicError(f"{path} is {encoding.upper()}, which the agent cannot read.", "Save it as UTF-8 first.")
    agents = files.concerned(reader, home.env)
    imported = files.imports_for(path, agents, home.env) if before is None else []
    names = [os.path.relpath(each, path.parent).replace(os.sep, "/") for each in imported]
    start = before or "".join(f"@{name}\n" for name in names).encode()
    after = start if listing.says(start, rule.text) else listing.with_rule(start, rule.text)
    notes = [*_notes(home, rule, path, before, after), *_what_ends(home, change)]
    notes[:0] = [f"A new {path.name} would switch {name} off, so it begins by importing that file." for name in names]
    for other in files.passing_over(path, decode(after, errors="replace"), rule.text, agents, home.env):
        notes.append(f"{other.title} does not read the rule from {path.name}, so limbic keeps injecting it there.")
    return Plan(change, path, before, after, tuple(notes))


def shown(home: Home, plan: Plan) -> bool:
    """Remember that the person saw this plan. True if they last saw another version of its file for this rule."""
    seen, version = [plan.rule.id, str(plan.path)], backup_name(plan.path, plan.before)
    last = home.load(PREVIEW, list[str], [])
    home.save(PREVIEW, [*seen, version])
    return last[:2] == seen and last[2:] != [version]


def editable(path: Path) -> bytes | None:
    """The content of an instruction file, or None if there is none yet."""
    if path.exists() and not path.is_file():
        raise LimbicError(f"{path} is not a regular file.", "Name another with --claude-md.")
    data = content(path)
    if data is not None and not os.access(path, os.W_OK):
        raise LimbicError(f"{path} is read-only.", "Make it writable, or name another file with --claude-md.")
    try:
        listing.parse(data or b"")
    except ValueError as error:
        raise LimbicError(f"{path} is not a text file: {error}.", "Name another with --claude-md.") from error
    return data


def _named(home: Home, file: str | Path, rule: Rule, agent: Agent) -> Path:
    path = Path(os.path.abspath(os.path.expanduser(file)))
    if within(os.path.realpath(path), os.path.realpath(home.rules.folder)):
        raise LimbicError(
            f"{path} is among limbic's own rules.", "Name a file that the agent reads, such as CLAUDE.md."
        )
    of_rules = any(each.rules_folder and path.match(each.rules_folder) for each in TABLE.values())
    if of_rules or (path.name == "rules" and path.is_dir()):
        return path / f"{rule.id}.md"
    if path.is_dir():
        return files.project_file(path, agent, home.env)
    if path.suffix.lower() not in TEXT_SUFFIXES:
        raise LimbicError(f"{path} is not a Markdown file.", "Name a file that the agent reads, such as CLAUDE.md.")
    return path


def _usual(home: Home, rule: Rule, agent: Agent) -> Path:
    if rule.scope == GLOBAL:
        return files.personal_file(agent, home.env)
    if not os.path.isdir(rule.scope):
        raise LimbicError(f"The project's folder {rule.scope} is not on this machine.", "Name a file with --claude-md.")
    return files.project_file(Path(rule.scope), agent, home.env)


def _notes(home: Home, rule: Rule, path: Path, before: bytes | None, after: bytes) -> Iterator[str]:
    if before == after:
        yield f"{path} says this already, and stays as it is."
    elif similar := stating(loaded_files(home, rule) or (), [rule.text]).get(rule.text):
        yield f"{similar} says nearly the same."
    if path.is_symlink():
        yield f"{path.name} is a link, and stays one: the change goes to {os.path.realpath(path)}."
    if rule.scope == GLOBAL and not files.is_personal(path, home.env):
        yield f"This rule is for every project, so limbic keeps injecting it where {path} is not loaded."
    elif rule.scope != GLOBAL and not within(str(path), rule.scope):
        yield f"This rule is for {rule.scope}, and limbic keeps injecting it unless sessions there load {path}."


def _what_ends(home: Home, change: Acceptance) -> Iterator[str]:
    rule = change.after
    if rule.status == "accepted" and rule.level != "note":
        yield f"The {'guard' if rule.level == 'guard' else 'reminder'} stays on, since a file cannot act at a step."
    if change.before.status == "accepted":
        row = next(iter(efficacy(home, only=rule.id).rules))
        if row.verdict != "graduate":
            yield f"It has not been shown to help (its verdict: {row.standing}), and graduating ends its test."
