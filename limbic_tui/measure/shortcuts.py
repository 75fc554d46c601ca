"""Writes a shortcut as a skill or slash command for the person's agent, and counts how often it is used."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.agents import named, shortcuts_of
from limbic_tui.agents.shortcut_format import Shortcut
from limbic_tui.core.agent_table import DEFAULT, TABLE
from limbic_tui.measure.shortcut import files, names
from limbic_tui.measure.shortcut.arguments import Template, template
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.model.session import Session, call_key
from limbic_tui.model.text import cut, one_line
from limbic_tui.store.foreign import content
from limbic_tui.store.home import Home

RECENT = 50  # sessions that show which agents the person uses
DESCRIPTION_LIMIT = 100  # characters; Gemini CLI shows no more
Edit = tuple[Path, bytes | None, bytes | None]  # a file, before and after


class Draft(NamedTuple):
    """A shortcut before it is written: for which agent, under which name, and with which arguments."""

    agent: str
    name: str
    template: Template

    @property
    def noun(self) -> str:
        """Such as "Claude Code skill"."""
        return f"{TABLE[self.agent].title} {shortcuts_of(self.agent).noun}"

    @property
    def usage(self) -> str:
        """What the person types: "/review-pr <number>"."""
        return " ".join((shortcuts_of(self.agent).prefix + self.name, *self.template.arguments))


class Writing(NamedTuple):
    edits: tuple[Edit, ...]  # the skill or command first
    notes: tuple[str, ...]


class Use(NamedTuple):
    """Since a shortcut was written."""

    called: int
    typed_out: list[str]  # the ids of prompts


def usual_agent(home: Home, rule: Rule) -> str:
    """The one that the person has used most of late in the rule's scope."""
    used = [session.agent for session in home.ledger.all(Session) if rule.scope in (GLOBAL, session.project)]
    counts = Counter(agent for agent in used[-RECENT:] if agent in TABLE)
    return max(counts, key=counts.__getitem__, default=DEFAULT)


def template_of(rule: Rule) -> Template:
    return template(rule.text, [quote.text for quote in rule.evidence])


def draft(home: Home, rule: Rule, agent: str | None = None, name: str | None = None) -> Draft:
    """Chooses the agent and the name. A shortcut that has been written keeps its name, also for another agent."""
    written = files.copies(home, rule)
    agent = named(agent).name if agent else written[0].agent if written else usual_agent(home, rule)
    made = template_of(rule)
    if written and name and names.checked(name, set()) != rule.written_name:
        hint = "To rename it, take it back first: `limbic undo`, or r on its card."
        raise LimbicError(f"{rule.id} is written already, as {written[0].path}.", hint)
    if written:
        return Draft(agent, rule.written_name, made)
    taken = names.names_in_use(home, rule.scope)
    return Draft(agent, names.checked(name, taken) if name else names.name_for(made.text, taken), made)


def writing(home: Home, rule: Rule, draft: Draft) -> Writing:
    """The changes to files. One that the person wrote or has edited is never overwritten."""
    form, plain = shortcuts_of(draft.agent), draft.template.text
    description = cut(one_line(plain), DESCRIPTION_LIMIT)
    shortcut = Shortcut(draft.name, description, plain, draft.template.arguments)
    safe = replace(shortcut, text=files.escaped(plain, form))
    text = files.stamped(safe, form)
    notes = [f"You call it with {draft.usage}, and it runs only then.", form.next_step]
    if safe != shortcut:
        notes.append(f"Signs that {TABLE[draft.agent].title} would run or replace are written so that they stay text.")
    if _is_elsewhere(rule):
        notes.append(f"{rule.scope} is not on this machine, so it is written for all projects.")
    old = next((copy for copy in files.copies(home, rule) if copy.agent == draft.agent), None)
    if old and (old.edited or old.says(text)):
        why = "has your own edits" if old.edited else "says this already"
        return Writing(((old.path, old.data, old.data),), (f"{old.path} {why}, and stays as it is.",))
    path = old.path if old else _free_path(home, rule, draft)
    edits = ((path, old.data if old else None, text.encode()), *_companions(draft.agent, path))
    return Writing(edits, tuple(filter(None, notes)))


def removal(home: Home, rule: Rule) -> Iterator[Edit]:
    """The changes that take a shortcut away from every agent that has it."""
    for copy in files.copies(home, rule):
        yield copy.path, copy.data, None
        for name, text in shortcuts_of(copy.agent).companions.items():
            if (data := content(copy.path.parent / name)) == text.encode():
                yield copy.path.parent / name, data, None


def is_written(home: Home, rule: Rule) -> bool:
    return bool(files.copies(home, rule))


def use(home: Home, rule: Rule) -> Use:
    """`typed_out` are the later prompts that ask for the chore and do not call it."""
    from limbic_tui.propose.repeats import History  # slow to import

    name = rule.written_name
    sessions = (session for session in home.ledger.all(Session) if session.ended >= rule.decided)
    called = sum(session.called.get(call_key(name), 0) for session in sessions)
    later = (event for event in History(home).giving([rule]).get(rule.id, ()) if event.ts > rule.decided)
    calls = {shortcuts_of(agent).prefix + name for agent in TABLE}
    return Use(called, [e.id for e in later if e.via != "command" and calls.isdisjoint(e.text.split())])


def _is_elsewhere(rule: Rule) -> bool:
    return rule.scope != GLOBAL and not os.path.isdir(rule.scope)


def _free_path(home: Home, rule: Rule, draft: Draft) -> Path:
    path = files.path_of(home, draft.agent, GLOBAL if _is_elsewhere(rule) else rule.scope, draft.name)
    if os.path.lexists(path):
        raise LimbicError(f"{path} is not limbic's, and stays as it is.", "Rename it first.")
    return path


def _companions(agent: str, path: Path) -> Iterator[Edit]:
    for name, text in shortcuts_of(agent).companions.items():
        if not os.path.lexists(path.parent / name):
            yield path.parent / name, None, text.encode()
