"""Moves a rule into an instruction file, where the agent reads it without limbic."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.agents import instructions
from limbic_tui.core.agent_table import DEFAULT, TABLE, Agent
from limbic_tui.core.instructions import project_files
from limbic_tui.core.repo import within
from limbic_tui.core.stated import stating
from limbic_tui.decide.journal import decide
from limbic_tui.decide.rules import find, title
from limbic_tui.deliver.building import listing
from limbic_tui.measure.efficacy import efficacy, loaded_files
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, IN_FORCE, Rule
from limbic_tui.model.session import Session
from limbic_tui.store.foreign import backup_name, content
from limbic_tui.store.home import Home

TEXT_SUFFIXES = ("", ".md", ".mdc", ".markdown", ".txt")  # a list item would break settings or code
PREVIEW = "preview"  # the state document that names the last plan shown and not carried out
RECENT = 50  # sessions that show which agents the person uses


class Plan(Struct, frozen=True):
    """`diff` is empty if the file says the rule already."""

    rule: Rule
    path: Path
    before: bytes | None
    after: bytes
    diff: str
    notes: tuple[str, ...]


def plan(home: Home, id: str, file: str | Path | None = None) -> Plan:
    """What graduating would change. `file` may be a folder, such as `.claude/rules`."""
    rule = find(home, id)
    if rule.status not in IN_FORCE:
        raise LimbicError(f"{title(rule)} is {rule.status}.", f"Accept it first: `limbic accept {rule.id}`.")
    path = _named(home, file, rule) if file else _usual(home, rule)
    before = editable(path)
    if (encoding := listing.parse(before or b"").encoding).startswith(("utf-16", "utf-32")):
        raise LimbicError(f"{path} is {encoding.upper()}, which the agent cannot read.", "Save it as UTF-8 first.")
    shadowed = _shadowed(path) if before is None else None
    start = f"@{os.path.relpath(shadowed, path.parent).replace(os.sep, '/')}\n".encode() if shadowed else before or b""
    after = start if listing.says(start, rule.text) else listing.with_rule(start, rule.text)
    notes = [*_notes(home, rule, path, before, after), *_what_ends(home, rule)]
    if shadowed:
        notes.insert(0, f"A new {path.name} would switch {shadowed.name} off, so it begins by importing that file.")
    return Plan(rule, path, before, after, listing.diff(str(path), before, after), tuple(notes))


def apply(home: Home, plan: Plan) -> Rule:
    """Writes the rule into its file, and then marks it graduated.

    In that order, no session goes without the rule. Raises `Changed` if the plan is stale.
    """
    old = plan.rule
    decided = old.decided if old.status == "graduated" else home.stamp()
    rule = replace(old, status="graduated", decided=decided, graduated_to=str(plan.path))
    if rule != old or plan.diff:
        what = f"Graduated {title(rule)} into {plan.path.name}"
        decide(home, what, rules=[(old, rule)], files=[(plan.path, plan.before, plan.after)])
    home.save(PREVIEW, [])
    return rule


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


def _named(home: Home, file: str | Path, rule: Rule) -> Path:
    path = Path(os.path.abspath(os.path.expanduser(file)))
    if within(os.path.realpath(path), os.path.realpath(home.rules.folder)):
        raise LimbicError(
            f"{path} is among limbic's own rules.", "Name a file that the agent reads, such as CLAUDE.md."
        )
    of_rules = any(agent.rules_folder and path.match(agent.rules_folder) for agent in TABLE.values())
    if of_rules or (path.name == "rules" and path.is_dir()):
        return path / f"{rule.id}.md"
    if path.is_dir():
        return _in_project(path, TABLE[DEFAULT])
    if path.suffix.lower() not in TEXT_SUFFIXES:
        raise LimbicError(f"{path} is not a Markdown file.", "Name a file that the agent reads, such as CLAUDE.md.")
    return path


def _commonest_agent(home: Home, rule: Rule) -> Agent:
    """The one that the person has used most of late in the rule's scope."""
    used = [session.agent for session in home.ledger.all(Session) if rule.scope in (GLOBAL, session.project)]
    counts = Counter(agent for agent in used[-RECENT:] if agent in TABLE)
    return TABLE[max(counts, key=counts.__getitem__, default=DEFAULT)]


def _usual(home: Home, rule: Rule) -> Path:
    agent = _commonest_agent(home, rule)
    if rule.scope == GLOBAL:
        return Path(agent.folder(home.env), agent.instruction_file)
    if not os.path.isdir(rule.scope):
        raise LimbicError(f"The project's folder {rule.scope} is not on this machine.", "Name a file with --claude-md.")
    return _in_project(Path(rule.scope), agent)


def _in_project(folder: Path, agent: Agent) -> Path:
    """The file that the agent reads there already, or the one that it would."""
    path = Path(next(iter(project_files(agent, str(folder))), folder / agent.instruction_file))
    text = instructions.read(str(path)).strip()
    only_imported = [folder / name for name in agent.project_files[-1] if text == f"@{name}"]
    return next(filter(Path.is_file, only_imported), path)


def _shadowed(new: Path) -> Path | None:
    """The file that an agent would stop reading if this one were made, and that this one can import."""
    for agent in (agent for agent in TABLE.values() if agent.follows_imports):
        preferred = agent.project_files[0]
        if name := max(filter(new.match, preferred), key=len, default=""):
            folder = new.parents[name.count("/")]
            if not any((folder / each).is_file() for each in preferred):
                return next(map(Path, project_files(agent, str(folder))), None)
    return None


def _passed_over(home: Home, path: Path) -> Iterator[str]:
    """Says which agents do not load this file, because they prefer another beside it that does not import it."""
    for agent in (agent for agent in TABLE.values() if agent.follows_imports):
        preferred, *others = agent.project_files
        if any(path.name in group for group in others) and any((path.parent / name).is_file() for name in preferred):
            read = {os.path.realpath(file.path) for file in instructions.find(str(path.parent), home.env, agent.name)}
            if os.path.realpath(path) not in read:
                beside = f"beside a {agent.instruction_file}, unless that has the line @{path.name}"
                yield f"{agent.title} does not read {path.name} {beside}."


def _notes(home: Home, rule: Rule, path: Path, before: bytes | None, after: bytes) -> Iterator[str]:
    if before == after:
        yield f"{path} says this already, and stays as it is."
    elif similar := stating(loaded_files(home, rule) or (), [rule.text]).get(rule.text):
        yield f"{similar} says nearly the same."
    if path.is_symlink():
        yield f"{path.name} is a link, and stays one: the change goes to {os.path.realpath(path)}."
    yield from _passed_over(home, path)
    everywhere = any(within(str(path), agent.folder(home.env)) for agent in TABLE.values())
    if rule.scope == GLOBAL and not everywhere:
        yield f"This rule is for every project, so limbic keeps injecting it where {path} is not loaded."
    elif rule.scope != GLOBAL and not within(str(path), rule.scope):
        yield f"This rule is for {rule.scope}, and limbic keeps injecting it unless sessions there load {path}."


def _what_ends(home: Home, rule: Rule) -> Iterator[str]:
    row = next(row for row in efficacy(home, only=rule.id).rules)
    if rule.status == "accepted" and rule.level != "note":
        yield f"The {'guard' if rule.level == 'guard' else 'reminder'} stays on, since a file cannot act at a step."
    if rule.status == "accepted" and row.verdict != "graduate":
        yield f"It has not been shown to help (its verdict is {row.verdict}), and graduating ends its test."
