"""Finds memories for a person or an agent, and notes which of them an agent went on to use."""

import uuid
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.history import projects
from limbic_tui.memory import meaning, memories
from limbic_tui.memory.caller import by_agent, project_here
from limbic_tui.memory.hindsight import recall as bank_recall
from limbic_tui.memory.hindsight.sending import send_waiting
from limbic_tui.memory.memories import Shown
from limbic_tui.memory.publish import publish_memories
from limbic_tui.memory.screen import Screen, screen_of, under_test
from limbic_tui.memory.search.rank import Match
from limbic_tui.memory.search.strength import Past
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.memory import PROMPT, Memory, Recall
from limbic_tui.model.text import printable
from limbic_tui.store.home import Home

LIMIT = 10
LONGEST_QUERY = 2000  # characters that are read


class Recalled(NamedTuple):
    results: list[Shown]
    matches: list[Match]
    withheld: bool  # whether others match too, and speak of a rule that is being tested
    notes: list[str]


def scope(home: Home, wanted: str | None, everywhere: bool = False) -> str | None:
    """The project that is named, else the working folder's. Where that is none, the person searches all (None)."""
    if wanted or everywhere:
        return projects.resolve(home, wanted) if wanted else None
    return project_here(home) or ("" if by_agent(home) else None)


def recall(
    home: Home,
    query: str | None,
    project: str | None = None,
    limit: int = LIMIT,
    *,
    agent: bool = False,
    screened: bool = True,
    only: Callable[[Memory], bool] = lambda memory: True,
) -> Recalled:
    """Searches the memories.

    `project` is an id, or None for all. What an `agent` is given is always screened, and is counted.
    Prompts that may teach nothing are searched for the person alone. With no `query` the memories are listed.
    """
    query = None if query is None else printable(query[:LONGEST_QUERY]).strip()
    if query == "" or limit < 1:
        raise LimbicError("Recall needs something to look for, and a limit of 1 or more.", 'Try: limbic recall "queue"')
    library, withheld = memories.library(home), set()
    screen = screen_of(home) if agent else Screen(under_test(home) if screened else ())

    def allowed(memory: Memory) -> bool:
        if not memories.belongs(memory, project) or (agent and memory.topic == PROMPT) or not only(memory):
            return False
        if agent:
            return screen.deliverable(memory, project)
        if screen.rule_behind(memory, project):
            withheld.add(memory.id)
        return memory.id not in withheld

    if query is None:
        matches, note, shared = library.listed(limit, allowed), "", ""
    else:
        likeness, note = meaning.likeness(home, query, library)
        matches, shared = bank_recall.search(home, query, project, limit, library, allowed, likeness)
    results = [_shown(match, library.past) for match in matches]
    if agent and matches:
        given = tuple(match.memory.id for match in matches)
        now = home.stamp()
        memories.record(home, Recall(id=str(uuid.uuid4()), ts=now, project=project or "", given=given, updated=now))
    return Recalled(results, matches, bool(withheld), list(filter(None, (note, shared))))


def _shown(match: Match, past: Past) -> Shown:
    copies = tuple(copy.id for copy in match.copies)
    return replace(memories.shown(match.memory, past), score=match.score, matched=match.why, copies=copies)


def feedback(home: Home, used: Sequence[str]) -> list[Shown]:
    """Say that these memories helped. They grow stronger, and linked to each other."""
    with home.lock():
        named = (bank_recall.stand_in(home, id) or memories.find(home, id) for id in used)
        found = list({memory.id: memory for memory in named}.values())
        ids, now = tuple(memory.id for memory in found), home.stamp()
        if ids:
            latest = next((old for old in reversed(home.ledger.all(Recall)) if set(ids) <= set(old.given)), None)
            if latest is None or set(ids) <= set(latest.used):
                latest = Recall(id=str(uuid.uuid4()), ts=now, project=found[0].project, given=ids)
            home.ledger.put([replace(latest, used=tuple(dict.fromkeys((*latest.used, *ids))), updated=now)])
            publish_memories(home)
    send_waiting(home)
    past = memories.past(home)
    return [memories.shown(memory, past) for memory in found]
