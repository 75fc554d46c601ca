"""Memory's part in dream: merges, links, finds what recurs and what conflicts, prunes, and proposes facts."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.history.project_files import missing
from limbic_tui.memory import memories
from limbic_tui.memory.capturing.statements import files_in
from limbic_tui.memory.consolidating import facts
from limbic_tui.memory.consolidating.merge import consolidated
from limbic_tui.memory.consolidating.patterns import observations
from limbic_tui.memory.consolidating.questions import MEANT
from limbic_tui.memory.merged import standing
from limbic_tui.memory.search.strength import Past, faded
from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import IN_FORCE, fingerprint
from limbic_tui.model.session import Session
from limbic_tui.model.text import count, excerpt
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.question import Item
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home

TELLING = 2  # memories from which a session is worth a model's reading
PROMPTS = 12  # of a session, that the model sees


class Consolidated(Struct, frozen=True):
    """`merged` and `pruned` count this run. The rest is the state after it."""

    memories: int = 0
    merged: int = 0
    pruned: int = 0
    contradictions: tuple[tuple[str, str], ...] = ()  # the id of a memory, and of the one that overturns it
    stale: tuple[str, ...] = ()  # ids of facts, memories or rules, that name a file which is gone

    def summary(self) -> str:
        parts = [f"{number} {what}" for number, what in ((self.merged, "merged"), (self.pruned, "pruned")) if number]
        if self.contradictions:
            parts.append(count(len(self.contradictions), "contradiction"))
        if self.stale:
            parts.append(f"a file is gone for {', '.join(self.stale)}")
        return f"Memory: {', '.join(parts)}." if parts else ""


def consolidate(home: Home, strategies: Sequence[Candidate] = ()) -> Consolidated:
    """Merges, links and prunes memories. It works without the lock, and starts again if a memory changes."""
    while True:
        before = home.ledger.all(Memory)
        known = {memory.id: memory for memory in before}
        changed = [memory for memory in _planned(home, before, strategies) if memory != known.get(memory.id)]
        if not changed:
            break
        with home.lock():
            if home.ledger.all(Memory) == before:
                memories.keep(home, changed)
                break
    now = memories.memories(home)
    return Consolidated(
        len(now),
        sum(bool(memory.into) for memory in changed),
        sum(memory.pruned for memory in changed),
        tuple((memory.id, later) for memory in now for later in memory.against),
        stale(home),
    )


def stale(home: Home) -> tuple[str, ...]:
    named = [(memory.id, memory.project, memory.files) for memory in memories.memories(home) if memory.kind == "fact"]
    named += [(r.id, r.scope, files_in(r.text)) for r in home.rules.all() if r.kind == "fact" and r.status in IN_FORCE]
    return tuple(id for id, project, files in named if missing(project, files))


def proposals(home: Home) -> Mined:
    present = (memory for memory in memories.memories(home) if not missing(memory.project, memory.files))
    known: list[Memory | Event] = [*home.ledger.all(Memory), *home.ledger.all(Event)]
    return facts.proposals(present, memories.past(home), {each.id: each for each in known})


def add_meanings(home: Home, oracle: Oracle) -> None:
    """Have a model say in a sentence what each eventful session settled. A session is asked about once."""
    stored, noted, prompts = home.ledger.all(Memory), defaultdict(list), defaultdict[str, list[Event]](list)
    done = {memory.session for memory in stored if memory.topic == "session"}
    for memory in stored:
        if memory.session and memory.session not in done and memory.text:
            noted[memory.session].append(memory)
    for event in home.ledger.all(Event):
        if event.typed and len(noted.get(event.session, ())) >= TELLING and len(prompts[event.session]) < PROMPTS:
            prompts[event.session].append(event)
    items = [
        Item(
            id,
            {"prompts": [e.text for e in own], "noted": [m.text for m in noted[id]]},
            tuple(r.id for r in (*own, *noted[id])),
        )
        for id, own in prompts.items()
    ]
    answers = oracle.ask(MEANT, items) if items else {}
    if meant := [_meant(item, noted[item.id][0], answers[item.id].meaning) for item in items if item.id in answers]:
        with home.lock():
            forgotten = read_forgotten(home)
            memories.keep(home, [memory for memory in meant if memory.text and not forgotten.reaches(memory)])


def _meant(item: Item, first: Memory, text: str) -> Memory:
    return Memory(
        id=f"m{fingerprint(['session', item.id])}",
        ts=first.ts,
        session=first.session,
        project=first.project,
        text=excerpt(text),
        kind="observation",
        topic="session",
        inferred=True,
        salience=0.6,
        sources=item.events,
    )


def _planned(home: Home, stored: list[Memory], strategies: Sequence[Candidate]) -> list[Memory]:
    past, forgotten = memories.past(home), read_forgotten(home)
    cited = {id for rule in home.rules.all() for id in rule.evidence_ids}
    own, sessions = defaultdict[str, dict[str, Memory]](dict), defaultdict(list)
    for memory in stored:
        own[memory.project][memory.id] = memory
    for session in home.ledger.all(Session):
        sessions[session.project].append(session)
    planned = []
    for project in {*own, *sessions}:
        known = own[project]
        for new in observations(project, sessions[project], strategies):
            if not forgotten.reaches(new):
                known[new.id] = _renewed(known.get(new.id), new)
        known |= {memory.id: memory for memory in consolidated(list(known.values()))}
        planned += _pruned(known, past, cited)
    return planned


def _renewed(old: Memory | None, new: Memory) -> Memory:
    if old is None or old.edited or old.approved or (old.pruned and new.seen <= old.seen):
        return old or new
    return replace(old, text=new.text, seen=new.seen, sessions=new.sessions, sources=new.sources, pruned=False)


def _pruned(known: dict[str, Memory], past: Past, cited: set[str]) -> list[Memory]:
    """A pruned memory loses its text, as do its parts. One stays for as long as a memory that it overturns does."""
    left = standing(list(known.values()))
    weak = {m.id for m in left if faded(m, past) and cited.isdisjoint((m.id, *m.sources))}
    while needed := weak & {id for memory in left if memory.id not in weak for id in memory.against}:
        weak -= needed
    return [
        Memory(id=m.id, ts=m.ts, session=m.session, project=m.project, seen=m.seen, pruned=True)
        if not m.pruned and (m.id in weak or m.into in weak)
        else m
        for m in known.values()
    ]
