"""Pins, approves and rewords a memory. Each is a decision that can be undone."""

from collections.abc import Callable

from msgspec.structs import replace

from limbic_tui.decide.journal import decide
from limbic_tui.memory.caller import by_agent
from limbic_tui.memory.capturing.statements import files_in
from limbic_tui.memory.memories import find
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.memory import LESSON, Memory
from limbic_tui.model.text import RECORD_LIMIT, excerpt
from limbic_tui.store.home import Home

NAMED = 60  # characters by which the journal names a memory


def pin(home: Home, id: str, pinned: bool = True) -> Memory:
    """Pin or unpin a memory. Pinning one that another contradicts records that both are true."""

    def held(memory: Memory) -> Memory:
        despite = tuple(sorted({*memory.despite, *memory.against})) if pinned else ()
        return replace(memory, pinned=pinned, despite=despite)

    return _change(home, id, "Pinned" if pinned else "Unpinned", held)


def approve(home: Home, id: str) -> Memory:
    return _change(home, id, "Approved", lambda memory: replace(memory, approved=memory.by != "person"))


def edit(home: Home, id: str, text: str) -> Memory:
    """Reword a memory. The words are then the person's own, and dream leaves them alone."""

    def reworded(memory: Memory) -> Memory:
        words = excerpt(text, RECORD_LIMIT - len(memory.why) - len(memory.who))
        if not words:
            raise LimbicError("A memory needs some text.", "To remove it, forget it.")
        own = replace(memory, text=words, files=files_in(words), output="", inferred=False, edited=True)
        return replace(own, approved=memory.by != "person")

    return _change(home, id, "Reworded", reworded)


def _change(home: Home, id: str, did: str, change: Callable[[Memory], Memory]) -> Memory:
    if by_agent(home):
        raise LimbicError("Only the person can pin, approve or reword a memory.", "Run this in a terminal of your own.")
    with home.lock():
        found = find(home, id)
        before = next((row for row in home.ledger.all(Memory) if row.id == found.id), None)
        row = before if before and not before.pruned else replace(found, topic=LESSON)
        after = change(row)
        decide(home, f'{did} the memory "{excerpt(after.text, NAMED)}"', memories=[(before, after)])
        return find(home, found.id)
