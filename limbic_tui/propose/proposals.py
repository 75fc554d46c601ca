"""Writes the miners' proposals to the rule folder. Only the writing holds the lock."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.deliver.publish import publish
from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.course import Course
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import Rule, miner_of
from limbic_tui.propose.derive.trials import refusal
from limbic_tui.propose.mining import lessons
from limbic_tui.propose.mining.reconcile import reconcile
from limbic_tui.store.home import Home
from limbic_tui.text.similarity import Rarity

READ = "dream"  # the state document with the events that each miner has judged in place of the local one


class Saved(NamedTuple):
    """What changed in the rule folder. `covered` counts the lessons that already have a rule, or were rejected."""

    written: list[Rule]
    new: tuple[str, ...]
    dropped: tuple[str, ...]
    covered: int


def save_proposals(home: Home, mined: Sequence[Mined], rarity: Rarity) -> Saved:
    """Reconciles the candidates with the rules, and writes the result.

    It starts again if a rule changes, or a cited event is forgotten, before the lock is held.
    """
    mined = [replace(each, candidates=tuple(filter(None, map(_tried, each.candidates)))) for each in mined]
    reading = {each.miner: sorted(each.read) for each in mined if each.read}
    while True:
        rules, alive = home.rules.all(), _event_ids(home)
        read = home.load(READ, dict[str, list[str]], {}) | reading
        plan = _plan(home, mined, rules, alive, {id for ids in read.values() for id in ids}, rarity)
        if not (plan.written or plan.dropped or reading):
            return plan
        with home.lock():
            alive = _event_ids(home)
            if home.rules.all() == rules and all(alive.issuperset(rule.quoted_ids) for rule in plan.written):
                for rule in plan.written:
                    home.rules.write(rule)
                for id in plan.dropped:
                    home.rules.delete(id)
                if reading:
                    home.save(READ, {miner: [id for id in ids if id in alive] for miner, ids in read.items()})
                break
    publish(home)
    return plan


def _tried(candidate: Candidate) -> Candidate | None:
    """A check that fails its trials is not offered, and neither is a reminder or a guard that rests on it."""
    check, steps = candidate.check, (candidate.must_fire, candidate.must_pass)
    if check is None or not refusal(check, candidate.text, *steps, candidate.evidence):
        return candidate
    return replace(candidate, check=None, must_fire=(), must_pass=()) if candidate.level == "note" else None


def _plan(
    home: Home, mined: Sequence[Mined], rules: list[Rule], alive: Set[str], read: Set[str], rarity: Rarity
) -> Saved:
    offered = [_current(each, alive, read if each.miner == lessons.MINER else set()) for each in mined]
    # A proposal of a miner that is not running cannot be worded again, so it goes when its evidence does.
    gone = {rule.id for rule in rules if miner_of(rule) and not alive >= set(rule.quoted_ids)}
    changes = reconcile(
        offered, [rule for rule in rules if rule.id not in gone], home.rules.ids(), rarity, home.stamp()
    )
    before = {rule.id: rule for rule in rules}
    written = [rule for rule in changes.keep if rule != before.get(rule.id)]
    new = tuple(rule.id for rule in written if rule.id not in before)
    return Saved(written, new, (*sorted(gone), *(rule.id for rule in changes.drop)), changes.covered)


def _current(mined: Mined, alive: Set[str], read: Set[str]) -> Mined:
    """Without what rests on a forgotten event, whose words may be in the sentence.

    What rests only on events in `read` was passed over by a model, and so is weak. A standing wish is not: the
    model was asked for repeats.
    """
    current = (replace(c, opposed=tuple(q for q in c.opposed if q.event in alive)) for c in mined.candidates)
    cited = [(candidate, {event.id for event in candidate.evidence}) for candidate in current]
    kept = (replace(c, weak=True) if ids and ids <= read and not c.standing else c for c, ids in cited if ids <= alive)
    return replace(mined, candidates=tuple(kept))


def _event_ids(home: Home) -> set[str]:
    """A memory stands in for an event as the evidence of a fact, and a session's course as that of a strategy."""
    return home.ledger.ids(Event) | home.ledger.ids(Memory) | home.ledger.ids(Course)
