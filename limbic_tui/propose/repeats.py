"""What the person of a home keeps typing, and which prompts give each of their rules."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from limbic_tui.history.dreamed import is_dreamed
from limbic_tui.history.projects import known
from limbic_tui.model.event import Event
from limbic_tui.model.rule import Rule
from limbic_tui.model.session import Session
from limbic_tui.propose.mining import cache
from limbic_tui.propose.mining.clones import mains
from limbic_tui.propose.mining.repeats import MOST, Repeat, repeats_in
from limbic_tui.store.home import Home
from limbic_tui.text.given import prompts_giving
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.prompts import prompts_of

__all__ = ["History", "Repeat", "repeats_with_rules"]
PHRASES = "phrases.npz"  # in the home's cache
WORTH_CACHING = 600  # prompts; a shorter history is searched whole each time
MORE = 10  # each time that so many cards have been decided, so many more repeats are sought
GROWTH = 1.1  # a history that has grown or shrunk by this factor is searched whole again


class History:
    """A home's typed prompts, indexed once for any number of questions. Only `repeats(save=True)` writes."""

    def __init__(self, home: Home) -> None:
        self._home = home
        sessions = home.ledger.all(Session)
        self._mains = main = mains(known(home), sessions)
        events = (replace(e, project=main[e.project]) if e.project in main else e for e in home.ledger.all(Event))
        prompts = prompts_of(events, sessions)
        self._stored = cache.load(home.cache / PHRASES)
        self._cached = cache.updated(self._stored, prompts.events)
        self.index = Index(prompts, self._cached.reading)

    def giving(self, rules: Sequence[Rule]) -> dict[str, list[Event]]:
        """By the id of each rule, its evidence and every other prompt that gives its instruction, oldest first."""
        return prompts_giving((replace(r, scope=self._mains.get(r.scope, r.scope)) for r in rules), self.index)

    def repeats(self, minimum: int = 2, save: bool = False) -> list[Repeat]:
        """The likeliest first, whether or not the person has a rule for one. `minimum` counts sessions."""
        cached, count = self._cached, len(self._cached.keys)
        decided = sum(rule.status != "proposed" and bool(rule.evidence) for rule in self._home.rules.all())
        most = MOST + decided // MORE * MORE
        glanced = any(event.provisional for event in self.index.prompts.events)  # its seeds serve no later dream
        asked = f"{minimum} {most} {glanced}"
        current = cached.asked == asked and count / GROWTH < cached.searched < count * GROWTH
        found = repeats_in(self.index, minimum, most, cached.seeds if current else None)
        if save and count >= WORTH_CACHING:
            seeds = np.isin(np.arange(len(cached.seeds)), [seed for repeat in found for seed in repeat.seeds])
            self._save(cached._replace(seeds=seeds, searched=cached.searched if current else count, asked=asked))
        return found

    def _save(self, cached: cache.Cached) -> None:
        """Unless nothing has changed, or a prompt was forgotten meanwhile."""
        old = self._stored
        if (
            old.asked == cached.asked
            and np.array_equal(old.keys, cached.keys)
            and np.array_equal(old.seeds, cached.seeds)
        ):
            return
        with self._home.lock():
            if self._home.ledger.ids(Event).issuperset(event.id for event in self.index.prompts.events):
                cache.save(self._home.cache / PHRASES, cached)


def repeats_with_rules(home: Home, history: History | None = None) -> list[tuple[Rule, list[Event]]]:
    """Each rule and sound card, whoever found it, with the prompts that give it, oldest first.

    A card that is current has them all as its evidence. For the others they are searched for, but not in the time that
    a card has counted already, so that deciding on it does not change its number.
    """
    by_id, current = {event.id: event for event in home.ledger.all(Event)}, is_dreamed(home)
    rules = [rule for rule in home.rules.all() if rule.is_repeat and not rule.replaces and not rule.is_weaker]
    sought = [rule for rule in rules if rule.status != "proposed" or not current]
    giving = (history or History(home)).giving(sought) if sought else {}
    found = []
    for rule in rules:
        cited = {id: by_id[id] for id in rule.evidence_ids if id in by_id}
        counted_until = max(rule.decided, *(event.ts for event in cited.values())) if len(cited) > 1 else ""
        said = cited | {event.id: event for event in giving.get(rule.id, ()) if event.ts >= counted_until}
        if said:
            found.append((rule, sorted(said.values(), key=lambda event: event.ts)))
    return found
