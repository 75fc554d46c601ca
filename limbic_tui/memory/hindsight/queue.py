"""The writes that wait for a server: the difference between the ledger and what the server has confirmed.

So nothing has to be added to a queue when a memory is stored, no kill can come between the two, and no text is copied.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct, field

from limbic_tui.memory.hindsight.documents import Document, document, document_id, use_tag
from limbic_tui.model.memory import Memory, Recall
from limbic_tui.model.rule import fingerprint
from limbic_tui.store.forgotten import Forgotten

UNSURE = ""  # in place of a digest: it was sent, and no answer came
MOST_USES = 20  # of the latest are told for one memory; more would add no strength


class Bank(Struct):
    """What one bank has confirmed, by document id."""

    documents: dict[str, str] = field(default_factory=dict)
    uses: dict[str, str] = field(default_factory=dict)
    swept: str = ""  # the mark of what had been forgotten when it was last cleared of that


class Met(Struct, frozen=True, array_like=True):
    """Where a memory lies that only a bank has."""

    project: str
    bank: str
    document: str


class Queue(Struct, frozen=True):
    sweeps: list[str]
    deletes: list[tuple[str, str]]
    retains: list[tuple[str, Document]]  # the latest change first
    uses: list[tuple[str, str, set[str]]]

    def __len__(self) -> int:
        return len(self.sweeps) + len(self.deletes) + len(self.retains) + len(self.uses)


def mark(forgotten: Forgotten) -> str:
    return fingerprint([sorted(forgotten.records), sorted(forgotten.sessions)]) if forgotten.records else ""


def uses_digest(tags: Iterable[str]) -> str:
    return fingerprint(sorted(tags))


def waiting(
    memories: Sequence[Memory],
    recalls: Iterable[Recall],
    forgotten: Forgotten,
    banks: Mapping[str, str],
    confirmed: Mapping[str, Bank],
    met: Mapping[str, Met],
) -> Queue:
    """The writes that wait. `banks` names each project's bank, where a memory stays if it fades or is lost here."""
    ids, now = {memory.id for memory in memories}, mark(forgotten)
    sweeps = [name for name in sorted({*banks.values(), *confirmed}) if confirmed.get(name, Bank()).swept != now]
    queue, homes = Queue(sweeps, [], [], []), dict[str, str]()
    places = {id: (each.bank, each.document) for id, each in met.items()}
    for memory in sorted(memories, key=lambda memory: memory.updated or memory.kept, reverse=True):
        id, bank = document_id(memory.id), banks.get(memory.project, "")
        homes[id] = "" if memory.into in ids else bank
        # A `forget` that was cut short leaves what it forgot in the ledger.
        if homes[id] and not memory.pruned and memory.text and not forgotten.reaches(memory):
            places[memory.id], sent = (bank, id), document(memory)
            if bank not in confirmed or confirmed[bank].documents.get(id) != sent.digest:
                queue.retains.append((bank, sent))
    for name, held in confirmed.items():
        queue.deletes.extend((name, id) for id in held.documents if homes.get(id, name) != name)
    for memory_id, tags in _uses(recalls).items():
        bank, id = places.get(memory_id, ("", ""))
        if bank and confirmed.get(bank, Bank()).uses.get(id) != uses_digest(tags):
            queue.uses.append((bank, id, tags))
    return queue


def _uses(recalls: Iterable[Recall]) -> dict[str, set[str]]:
    found = defaultdict(list)
    for recall in recalls:
        for id in recall.used:
            found[id].append(use_tag(recall.id))
    return {id: set(tags[-MOST_USES:]) for id, tags in found.items()}
