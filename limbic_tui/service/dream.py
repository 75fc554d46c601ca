"""Runs the miners over the ledger and keeps the proposals in the rule folder current."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import Rule
from limbic_tui.model.session import Session
from limbic_tui.model.text import count
from limbic_tui.propose import escalation, lessons
from limbic_tui.propose.candidate import Mined
from limbic_tui.propose.match import repeats
from limbic_tui.propose.reconcile import IN_FORCE, miner_of, reconcile
from limbic_tui.propose.remarks import conversations, remarks, scripted
from limbic_tui.propose.requests import Request, repeated_requests
from limbic_tui.propose.similarity import Rarity
from limbic_tui.propose.templates import Habits
from limbic_tui.service.publish import publish
from limbic_tui.service.regroup import merge, split
from limbic_tui.store.home import Home

__all__ = ["Cluster", "Dreamed", "clusters", "dream", "merge", "split"]
STAGES = 3


class Dreamed(Struct, frozen=True):
    """`proposed` counts all that wait in the Inbox; `new` and `dropped` hold the ids that this run added and removed."""

    proposed: int
    new: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    covered: int = 0  # lessons left out because the person has a rule for them, or has rejected one
    misses: dict[str, int] = {}  # by the id of a rule in force: its correction was given again so often
    requests: tuple[Request, ...] = ()

    def summary(self) -> str:
        parts = [f"{count(self.proposed, 'proposal')} in the Inbox" if self.proposed else "Nothing to propose"]
        parts += [f"{len(self.new)} new"] if self.new else []
        parts += [f"{len(self.dropped)} withdrawn"] if self.dropped else []
        parts += [f"{count(self.covered, 'lesson')} already decided"] if self.covered else []
        parts += [f"{count(sum(self.misses.values()), 'miss', 'misses')} on your rules"] if self.misses else []
        return ", ".join(parts) + "."


class Cluster(Struct, frozen=True):
    """Events that teach the same thing, oldest first, and the rule that says it."""

    title: str
    events: tuple[str, ...]
    rule: str
    status: str
    sessions: int


def dream(home: Home, progress: Progress | None = None, minimum: int = 2, mined: Sequence[Mined] = ()) -> Dreamed:
    """Propose the lessons of at least `minimum` sessions. `mined` holds the candidates of miners that ran elsewhere."""
    if minimum < 1:
        raise LimbicError(f"A lesson cannot come from {minimum} sessions.", "Give a minimum of 1 or more.")
    progress = progress or Progress()
    progress.report("Reading lessons", 0, STAGES)
    events, sessions = home.ledger.all(Event), {session.id: session for session in home.ledger.all(Session)}
    said = remarks(events, sessions)
    progress.report("Grouping lessons", 1, STAGES)
    found = lessons.candidates(lessons.lesson_groups(said, Habits(sessions.values()), minimum))
    progress.report("Writing proposals", 2, STAGES)
    rules = home.rules.all()
    missed = misses(rules, events)
    if progress.cancelled:
        return Dreamed(_waiting(home))
    raised = (
        escalation.escalations(rules, missed, home.ledger.all(Exposure), home.ledger.all(Outcome)) if missed else []
    )
    local = [Mined(escalation.MINER, tuple(raised)), Mined(lessons.MINER, tuple(found))]
    dreamed = settle(home, [*mined, *local], Rarity(remark.terms for remark in said))
    cited = {event.id for candidate in found for event in candidate.evidence} | scripted(events, sessions)
    requests = repeated_requests(events, conversations(sessions), cited)
    return replace(dreamed, misses={id: len(again) for id, again in missed.items() if again}, requests=tuple(requests))


def misses(rules: Sequence[Rule], events: Sequence[Event]) -> dict[str, list[Event]]:
    """For each rule in force, the prompts that gave its correction again after it was accepted."""
    binding = {rule.id: rule for rule in rules if rule.status in IN_FORCE}
    since = min((rule.decided for rule in binding.values()), default="")
    again = repeats(binding.values(), (event for event in events if event.ts >= since))
    return {id: [event for event in found if event.ts >= binding[id].decided] for id, found in again.items()}


def settle(home: Home, mined: Sequence[Mined], rarity: Rarity) -> Dreamed:
    """Write the miners' proposals. The thinking is done without the lock, and again if anything changed meanwhile."""
    while True:
        state = home.ledger.signature()
        rules, alive = home.rules.all(), {event.id for event in home.ledger.all(Event)}
        judged = home.load("dream", dict[str, list[str]], {}) | {
            each.miner: sorted(each.read) for each in mined if each.read
        }
        read = {id for ids in judged.values() for id in ids}
        fresh = [_current(each, alive, read if each.miner == lessons.MINER else set()) for each in mined]
        standing = [r for r in rules if not (miner_of(r) and r.evidence and alive.isdisjoint(r.evidence_ids))]
        changes = reconcile(fresh, standing, home.rules.ids(), rarity, home.stamp())
        before = {rule.id: rule for rule in rules}
        written = [rule for rule in changes.keep if rule != before.get(rule.id)]
        dropped = [rule.id for rule in rules if rule in changes.drop or rule not in standing]
        if not (written or dropped or any(each.read for each in mined)):
            break
        with home.lock():
            cited = {id for rule in written for id in rule.evidence_ids}
            forgotten = home.ledger.signature() != state and not cited <= {e.id for e in home.ledger.all(Event)}
            if forgotten or home.rules.all() != rules:
                continue
            for rule in written:
                home.rules.write(rule)
            for id in dropped:
                home.rules.delete(id)
            if judged:
                home.save("dream", {miner: [id for id in ids if id in alive] for miner, ids in judged.items()})
            break
    if written or dropped:
        publish(home)
    new = tuple(rule.id for rule in written if rule.id not in before)
    return Dreamed(_waiting(home), new, tuple(dropped), changes.covered)


def clusters(home: Home) -> list[Cluster]:
    """One for each rule of any status that has evidence or has been repeated, the most widespread first."""
    events = home.ledger.all(Event)
    by_id = {event.id: event for event in events}
    rules = [rule for rule in home.rules.all() if not rule.replaces]
    again = repeats([rule for rule in rules if rule.status != "proposed"], events)
    found = []
    for rule in rules:
        members = [by_id[id] for id in rule.evidence_ids if id in by_id] + again.get(rule.id, [])
        ids = tuple(event.id for event in sorted(members, key=lambda event: event.ts))
        if ids:
            found.append(Cluster(rule.text, ids, rule.id, rule.status, len({event.session for event in members})))
    return sorted(found, key=lambda cluster: -cluster.sessions)


def _current(mined: Mined, alive: set[str], judged: set[str]) -> Mined:
    """Without what rests on a forgotten event, whose words may be in the sentence, or only on events in `judged`."""
    cited = ((candidate, {event.id for event in candidate.evidence}) for candidate in mined.candidates)
    return replace(mined, candidates=tuple(c for c, ids in cited if ids <= alive and not (ids and ids <= judged)))


def _waiting(home: Home) -> int:
    return sum(rule.status == "proposed" for rule in home.rules.all())
