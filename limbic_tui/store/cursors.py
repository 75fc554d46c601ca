"""How far replay has read."""

from msgspec import Struct, field

from limbic_tui.store.home import Home


class Cursors(Struct):
    files: dict[str, str] = field(default_factory=dict)  # hash of a source's path: its size and time when last read
    unfinished: bool = False  # a replay is running, or was cut short
    last: str = ""
    shards: dict[str, tuple[int, ...]] = field(default_factory=dict)  # the ledger as replay left it
    damaged: list[str] = field(default_factory=list)  # the files set aside that replay has made up for


def cursors(home: Home) -> Cursors:
    return home.load("cursors", Cursors, Cursors())


def advance(home: Home, done: dict[str, str], unfinished: bool | None = None) -> None:
    """Mark files as read. Call it after their records are stored, so that a crash merely reads a file twice."""
    with home.lock():
        state = cursors(home)
        state.files |= done
        state.last = home.stamp()
        state.unfinished = state.unfinished if unfinished is None else unfinished
        state.shards |= dict(home.ledger.signature())
        home.save("cursors", state)


def rewind_if_damaged(home: Home) -> list[str]:
    """If part of the ledger is lost, have every transcript read again. Returns the files newly set aside."""
    state = cursors(home)
    sound = home.ledger.sound_since(state.shards)
    damaged = [path for path in home.damaged() if path not in state.damaged]
    if damaged or not sound:
        home.save("cursors", Cursors(unfinished=True, last=state.last, damaged=home.damaged()))
    return damaged
