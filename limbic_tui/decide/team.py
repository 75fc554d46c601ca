"""Shares a rule through its repository, and brings the rules that arrive there to the Inbox."""

import os
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.core.repo import checkout
from limbic_tui.decide.journal import decide
from limbic_tui.deliver.publish import publish
from limbic_tui.history import projects
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, IN_FORCE, REPOSITORY, BrokenRule, Link, Rule, first_words, free_id
from limbic_tui.store.foreign import content
from limbic_tui.store.home import Home
from limbic_tui.store.team import bare, file_of, folder_of, has_secret, read_team

RANK = 0.5  # a teammate stands behind it, but the person's own history has not spoken


def share(home: Home, rule: Rule, folder: str | None = None, overwrite: bool = False) -> Path:
    """Write the rule, with its check and without its quotes, into the work tree around `folder`, or its project's."""
    if rule.status not in IN_FORCE:
        raise LimbicError(f"{rule.id} is {rule.status}, and only a rule in force is shared.", "Accept it first.")
    if rule.is_shortcut:
        hint = f"To share it, commit the file that `limbic graduate {rule.id}` writes."
        raise LimbicError(f"{rule.id} is a shortcut, and only rules go into .limbic/rules/.", hint)
    if has_secret(rule.check):
        raise LimbicError(
            f"The check of {rule.id} has what looks like a secret, so nothing was shared.",
            f"Take it out of {home.rules.path(rule.id)}. If it is none, copy the rule into .limbic/rules/ by hand.",
        )
    top = _work_tree(home, rule, folder)
    known = rule.link or Link(rule.id, rule.content)
    path = folder_of(top) / f"{known.name}.md"
    if path.parent == home.rules.folder or os.path.realpath(path) != os.path.join(
        os.path.realpath(top), *path.parts[-3:]
    ):
        raise LimbicError(f"{path.parent} is limbic's own folder or a link, so nothing is shared there.")
    there = next((other for other in read_team(top).rules if other.id == path.stem), None)
    if path.exists() and not overwrite and (there is None or there.content not in (known.content, rule.content)):
        raise LimbicError(f"{path} says something that you have not accepted.", "Add --overwrite to replace it.")
    linked = replace(rule, link=Link(path.stem, bare(rule).content))
    decide(home, f"Shared {rule.id}", rules=[(rule, linked)], files=[(path, content(path), file_of(rule))])
    return path


def _work_tree(home: Home, rule: Rule, folder: str | None) -> str:
    here = checkout(os.path.abspath(folder or os.getcwd()))[0]
    if not folder and rule.scope != GLOBAL and not (here and projects.resolve(home, here) == rule.scope):
        here = next((top for top in _folders(home, rule.scope) if checkout(top)[0]), "")
    if not here or (folder and not os.path.isdir(folder)):
        raise LimbicError("There is no git repository to share it in.", "Run this inside one, or give --project DIR.")
    return here


def _folders(home: Home, project: str) -> list[str]:
    found = projects.places(home).named(project)
    return [folder for folder in (project, *(found.folders if found else ())) if os.path.isdir(folder)]


def receive_all(home: Home) -> list[BrokenRule]:
    """Looks in every known project that is on this machine, and returns the files that are not rules."""
    tops = (next((f for f in (p.id, *p.folders) if os.path.isdir(f)), "") for p in projects.known(home))
    return [broken for top in tops if top and folder_of(top).is_dir() for broken in receive(home, top)]


def receive(home: Home, top: str) -> list[BrokenRule]:
    """Put a repository's new or changed rules in the Inbox. A version that was accepted stays in force meanwhile."""
    if os.path.realpath(folder_of(top)) == os.path.realpath(home.rules.folder):
        return []
    loaded, scope = read_team(top), projects.resolve(home, top)
    if any(_arrivals(home, loaded.rules, scope)) and not projects.is_barred(home, top):
        with home.lock():
            waiting, stale = _arrivals(home, loaded.rules, projects.register(home, top))
            for rule in waiting:
                home.rules.write(rule)
            for id in stale:
                home.rules.delete(id)
            publish(home)
    return loaded.broken


def _arrivals(home: Home, shared: list[Rule], scope: str) -> tuple[list[Rule], set[str]]:
    """The proposals to write, and the ids of those whose file has changed or gone before the person decided."""
    mine = [rule for rule in home.rules.all() if rule.scope in (scope, GLOBAL)]
    present = {Link(rule.id, rule.content) for rule in shared}
    stale = {rule.id for rule in mine if rule.just_arrived and rule.link not in present}
    known = {mark for rule in mine if rule.id not in stale for mark in (rule.content, rule.link)}
    in_force = {rule.link.name: rule for rule in reversed(mine) if rule.link and rule.status in IN_FORCE}
    taken, waiting = home.rules.ids(), []
    for rule in shared:
        link = Link(rule.id, rule.content)
        if link in known or link.content in known:
            continue
        old = in_force.get(rule.id)
        id = free_id(f"{first_words(rule.id) or 'rule'}-{rule.content}", taken)  # so no other text is accepted by it
        taken.add(id)
        said = "changed" if old else "came"
        waiting.append(
            replace(
                rule,
                id=id,
                scope=scope,
                origin=REPOSITORY,
                rank=RANK,
                advice=f"This {said} in the repository's .limbic/rules/{rule.id}.md, where anyone may have written it.",
                replaces=old.id if old and old.scope == scope else "",
                created=home.stamp(),
                link=link,
            )
        )
    return waiting, stale
