"""Asks the project's bank as well as the ledger. What only the bank has is ranked and shown, and never stored."""

import json
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from limbic_tui.memory import memories
from limbic_tui.memory.hindsight.banks import BRIEF, banks, join, met, patience, server, unswept
from limbic_tui.memory.hindsight.documents import is_forgotten, received
from limbic_tui.memory.hindsight.queue import Met
from limbic_tui.memory.hindsight.sending import send_waiting
from limbic_tui.memory.hindsight.server import Away, Refused
from limbic_tui.memory.merged import viewed
from limbic_tui.memory.search.rank import CLOSE_MEANING, Library, Match
from limbic_tui.model.ids import meant_by
from limbic_tui.model.memory import Memory
from limbic_tui.model.redact import redact
from limbic_tui.model.text import cut, printable
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.text.postings import Scores

REFLECT_WAIT = 90.0  # seconds; the server's model searches several times before it answers
ANSWER_LIMIT = 4000  # characters
LOCAL = 50  # of the best results here are ranked anew together with the bank's
MOST_MET = 1000


class Found(NamedTuple):
    memory: Memory
    likeness: float
    place: Met


def search(
    home: Home,
    query: str,
    project: str | None,
    limit: int,
    library: Library,
    allowed: Callable[[Memory], bool],
    meaning: Scores | None,
) -> tuple[list[Match], str]:
    """`Library.search`, widened by the bank if a server is set. Also returns what the person should be told."""
    found, note = _ask(home, query, project) if home.config().hindsight else ({}, "")
    if not found:
        return library.search(query, home.now(), limit, allowed, meaning), note
    local = library.search(query, home.now(), max(limit, LOCAL), allowed, meaning)
    best = [memory.id for match in local for memory in (match.memory, *match.copies)]
    ours = sorted({library.places[id] for id in (*best, *found) if id in library.places})
    theirs = [each.memory for id, each in found.items() if id not in library.places]
    known = [*(library.memories[at] for at in ours), *theirs]
    texts = [*(library.texts[at] for at in ours), *(f"{each.text} {each.why} {each.who}" for each in theirs)]
    likeness = np.array([found[each.id].likeness if each.id in found else 0 for each in known], np.float32)
    if meaning is not None:
        likeness[: len(ours)] = np.maximum(likeness[: len(ours)], meaning[ours])
    matches = Library(known, texts, library.past).search(query, home.now(), limit, allowed, likeness)
    _meet(home, [found[match.memory.id] for match in matches if match.memory.id not in library.places])
    return matches, note


class Answered(NamedTuple):
    text: str
    cites: list[memories.Shown]


def answer(home: Home, question: str, project: str | None, disposition: dict[str, int]) -> Answered | None:
    """What the server's own model makes of a question, and the memories under it. None if it has none, or is away."""
    url, bank = home.config().hindsight, banks(home).get(project or "")
    if not (url and project and bank) or url in unswept(home):
        return None
    context = f"Answer with this disposition, each from 1 to 5: {json.dumps(disposition)}"
    try:
        with patience(home):
            text, documents = server(home, REFLECT_WAIT).reflect(bank, question, context)
    except (Away, Refused):
        return None
    forgotten = read_forgotten(home)
    if not documents or not text.strip() or any(is_forgotten(each, forgotten) for each in documents):
        return None
    found = [Found(received(each, project), 0, Met(project, bank, each.id)) for each in documents]
    ours = {memory.id: memory for memory in memories.memories(home)}
    _meet(home, [each for each in found if each.memory.id not in ours])
    cited = {each.memory.id: ours.get(each.memory.id, each.memory) for each in found}
    past = memories.past(home)
    return Answered(cut(redact(printable(text)), ANSWER_LIMIT), [memories.shown(each, past) for each in cited.values()])


def stand_in(home: Home, wanted: str) -> Memory | None:
    """A memory that a recall found in a bank, by its id or the start of it. Its text was not kept."""
    places = met(home)
    ids = meant_by(wanted, {id: id for id in places})
    if len(ids) != 1 or ids[0] in memories.library(home).places:
        return None
    return Memory(id=ids[0], ts=home.stamp(), project=places[ids[0]].project, by="bank")


def _ask(home: Home, query: str, project: str | None) -> tuple[dict[str, Found], str]:
    """What the project's bank finds, and a note for the person. With no project it asks banks until time is up."""
    if project and project not in banks(home):
        join(home, project)
    note, found, forgotten = send_waiting(home), dict[str, Found](), read_forgotten(home)
    wanted = {bank: id for id, bank in banks(home).items() if project in (None, id)}
    merged = {memory.id for memory in viewed(home.ledger.all(Memory)) if memory.into}
    remote, until = server(home, BRIEF), time.monotonic() + BRIEF
    try:
        for asked, (bank, id) in enumerate(wanted.items()):
            if time.monotonic() > until:
                return found, f"There was time to ask {asked} of {len(wanted)} banks. --project names one."
            with patience(home):
                hits = remote.recall(bank, query)
            for document, likeness in hits:
                memory = received(document, id)
                if memory.text and memory.id not in merged and not is_forgotten(document, forgotten):
                    like = CLOSE_MEANING if likeness is None else likeness
                    found.setdefault(memory.id, Found(memory, like, Met(id, bank, document.id)))
    except (Away, Refused) as error:
        return found, f"Answered from this machine's memory. {error}"
    return found, note


def _meet(home: Home, found: Sequence[Found]) -> None:
    """Notes where each lies, so that its id can be given to `forget` and `recall --used`."""
    places = {each.memory.id: each.place for each in found}
    if not places.items() <= met(home).items():
        with home.lock():
            home.save("bank-met", dict(list((met(home) | places).items())[-MOST_MET:]))
