"""Finds rules that load, and yet will not do what the person meant."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from limbic_tui.checks.language import breakable, describe, problems
from limbic_tui.checks.samples import overlap
from limbic_tui.core.repo import slug
from limbic_tui.decide.clashes import Suspects
from limbic_tui.decide.vetting import failed_trial
from limbic_tui.history import projects
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, IN_FORCE, Rule
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.existing.coverage import links
from limbic_tui.store.home import Home
from limbic_tui.text.twins import twins

MOST_CLASHES = 5  # named for one rule; a hundred copies of a rule would otherwise give 4,950 warnings


class Doubt(NamedTuple):
    message: str
    hint: str
    certain: bool = False  # the others rest on a reading of the sentence, which may be wrong

    def __str__(self) -> str:
        return f"{self.message} {self.hint}"


def beside(rule: Rule, rules: Sequence[Rule]) -> list[Rule]:
    """The other rules in force that a session may get with this one."""
    others = (other for other in rules if other.status in IN_FORCE and other.id not in (rule.id, rule.replaces))
    return [other for other in others if GLOBAL in (rule.scope, other.scope) or rule.scope == other.scope]


def opposed(rule: Rule, others: Sequence[Rule]) -> list[Rule]:
    """The rules among `others` that contradict this one. A strategy only describes, so it contradicts nothing."""
    asking = [other for other in others if "strategy" not in (rule.kind, other.kind)]
    against = {link.line for link in links([rule], asking) if not link.agrees}
    return [other for other in asking if other.id in against]


def doubts(home: Home, rule: Rule) -> list[Doubt]:
    """The warnings for a rule in force: about its own file, and how it stands to the others."""
    return _doubts_among(home, [rule], [other for other in home.rules.all() if other.id != rule.id])


def every_doubt(home: Home, rules: Sequence[Rule]) -> list[Doubt]:
    """The warnings for all these rules, with each clash between two of them given once."""
    return _doubts_among(home, rules, [])


def doubts_on(home: Home, ids: Sequence[str]) -> list[Doubt]:
    """The doubts about these rules, among all others. A clash between two of them is given once."""
    every, wanted = home.rules.all(), set(ids)
    return _doubts_among(home, [r for r in every if r.id in wanted], [r for r in every if r.id not in wanted])


def _doubts_among(home: Home, rules: Sequence[Rule], others: Sequence[Rule]) -> list[Doubt]:
    """Each of `rules` is held against `others`, and against those before it."""
    rules, others = ([rule for rule in some if rule.status in IN_FORCE] for some in (rules, others))
    if not rules:
        return []
    suspects, found = Suspects([*rules, *others]), []
    for other in others:
        suspects.add(other)
    for rule in rules:
        found += [*stray_scope(home, rule), *_dead_check(home, rule), *_stale_check(home, rule)]
        found += islice(_clashes(rule, suspects.of(rule)), MOST_CLASHES)
        suspects.add(rule)
    return found


def stray_scope(home: Home, rule: Rule) -> list[Doubt]:
    """Warns of a scope that is not a project's id. Sessions are counted by id, not by another name for the folder."""
    if rule.scope == GLOBAL:
        return []
    try:
        meant = projects.resolve(home, rule.scope)
    except LimbicError:
        meant = ""
    if meant == rule.scope == slug(rule.scope):  # all that the Node limbic kept of a folder
        message = f"{rule.id} reaches no session: no folder was found for its project, {rule.scope}."
        return [Doubt(message, f"Name it: `limbic projects --merge {rule.scope} DIR`.", certain=True)]
    if meant == rule.scope:
        return []
    reaches = meant and os.path.isabs(folder := os.path.expanduser(rule.scope)) and os.path.isdir(folder)
    result = "is not measured" if reaches else "reaches no session"
    message = f"{rule.id} {result}: its scope, {rule.scope}, is not a project's folder as `limbic projects` lists it."
    remedy = f"Write `scope: {meant}`" if meant else "Write that folder, or `global`,"
    return [Doubt(message, f"{remedy} in {home.rules.path(rule.id)}.", certain=True)]


def _dead_check(home: Home, rule: Rule) -> Iterator[Doubt]:
    """Warns of a check that is invalid, missing or fails its trials. The sentence is still given."""
    edit = f"Correct {home.rules.path(rule.id)}."
    if faults := problems(rule.check) if rule.check else []:
        until_then = "Until then its last good version holds, if any."
        yield Doubt(f"The check of {rule.id} cannot run: {faults[0]}", f"{edit} {until_then}", certain=True)
    elif rule.level != "note" and not rule.check:
        yield Doubt(f"{rule.id} is a {rule.level} with no check, so only a note.", edit, certain=True)
    elif rule.level == "guard" and not breakable(rule.check):
        yield Doubt(f"{rule.id} is a guard whose check is a trigger, so it only reminds.", edit, certain=True)
    elif reason := failed_trial(rule):
        yield Doubt(f"The check of {rule.id} still runs, but would be refused today: {reason}.", edit)


def disagreement(before: Rule, after: Rule) -> str:
    """Says so if the sentence was reworded into something else, and the check was left as it was."""
    if not after.check or after.check != before.check or after.text == before.text:
        return ""
    stated = check_from(after.text)
    if stated and stated not in (after.check, check_from(before.text)):
        return f"The sentence and the check disagree. The sentence now means: {describe(stated)}"
    if not stated and not after.text.startswith(before.text.rstrip(".")):
        return "The check was written for the old sentence. See that it fits the new one."
    return ""


def _stale_check(home: Home, rule: Rule) -> Iterator[Doubt]:
    """Warns of a check that has nothing in common with its sentence. A wider or narrower one is allowed."""
    stated = check_from(rule.text) if breakable(rule.check) else None
    if stated and rule.check and not overlap(stated, rule.check):
        message = f"The check of {rule.id} does not fit its sentence. {describe(rule.check)}"
        hint = f"Correct it in {home.rules.path(rule.id)}, or delete it there and `limbic add` the sentence again."
        yield Doubt(message, hint)


def _clashes(rule: Rule, others: Iterable[Rule]) -> Iterator[Doubt]:
    for other in others:
        either = f"`limbic reject {other.id}` or `limbic reject {rule.id}`"
        if opposed(rule, [other]):
            message = f"{rule.id} seems to contradict {other.id}, and the agent gets both."
            yield Doubt(message, f"Say which stands: {either}.")
        if twins([rule, other])[rule.id]:
            spoilt = "a session held out of one gets the other, which spoils their tests"
            yield Doubt(f"{rule.id} repeats {other.id}: {spoilt}.", f"Keep one: {either}.")
