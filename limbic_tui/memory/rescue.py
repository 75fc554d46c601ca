"""Saves a running session's most important decisions and fixes for the hook. It takes no lock."""

from pathlib import Path

from limbic_tui.detect.events import events_of
from limbic_tui.detect.salience import RESCUE
from limbic_tui.history import projects
from limbic_tui.history.projects import Where, project_at
from limbic_tui.history.transcripts import read, source_at
from limbic_tui.memory.capturing.statements import capture
from limbic_tui.memory.consolidating.merge import overturns
from limbic_tui.memory.hook_index import write_hand_back
from limbic_tui.memory.screen import Screen, under_test
from limbic_tui.model.memory import Memory
from limbic_tui.model.transcript import Transcript
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home

MOST, MOST_FIXES = 12, 4  # lines; the client's own summary tells the rest of the story


def rescue(home: Home, session: str, transcript: str) -> None:
    """Keeps what a session would lose in a compaction.

    Whatever goes wrong, the hook is told that there is nothing more to wait for.
    """
    best, tested = [], []
    try:
        tested = under_test(home)
        source = source_at(Path(transcript))
        found = read(source).transcripts if source else []
        own = [each for each in found if each.session == session] or found[-1:]
        best = _best(home, own[0], Screen(tested)) if own and not _forgotten(home, own[0]) else []
    finally:
        write_hand_back(home, session, best, tested)


def _forgotten(home: Home, transcript: Transcript) -> bool:
    """Whether its project is one that limbic was told not to read."""
    forgotten = read_forgotten(home)
    place = Where(transcript.cwd, "", transcript.remote, bool(transcript.branch))
    if not forgotten.bars:
        return False
    places = projects.places(home)
    id = project_at(places, place)
    return bool(id) and forgotten.has_place(places.projects[id], transcript.started)


def _best(home: Home, transcript: Transcript, screen: Screen) -> list[Memory]:
    """The most salient first, since the budget cuts from the end. A decision that was overturned is left out."""
    forgotten, found = read_forgotten(home), capture(transcript, "", events_of(transcript, ""), RESCUE)
    stored = [memory for memory in home.ledger.all(Memory) if memory.session == transcript.session]
    current = {memory.id: memory for memory in (*found, *stored)}.values()
    allowed = [memory for memory in current if memory.text and not forgotten.reaches(memory)]
    ranked = sorted(allowed, key=lambda memory: (memory.pinned, memory.salience, memory.ts), reverse=True)[: 4 * MOST]
    kept = [m for m in ranked if not any(overturns(other, m) for other in ranked) and screen.deliverable(m)]
    surplus = [memory for memory in kept if memory.kind == "experience"][MOST_FIXES:]
    return [memory for memory in kept if memory not in surplus][:MOST]
