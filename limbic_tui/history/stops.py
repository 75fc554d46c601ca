"""Lists the stops that guards made, marks a wrong one, and lifts a guard for a session."""

import os
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.core.agent_table import DEFAULT, running_session
from limbic_tui.core.hook_files.session import SessionFile, path_of
from limbic_tui.history.exposures import fold
from limbic_tui.history.session_files import listed_files, read_folded
from limbic_tui.model.clock import after
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.exposure import Stop
from limbic_tui.model.rule import Rule
from limbic_tui.store.files import cannot_write
from limbic_tui.store.home import Home


def stops(home: Home, rule: str | None = None) -> list[Stop]:
    """The steps that were stopped, newest first."""
    fold(home)
    return [stop for stop in reversed(home.ledger.all(Stop)) if rule in (None, stop.rule)]


def mark_wrong(home: Home, id: str, wrong: bool = True) -> Stop:
    """Say that a stop should not have happened, or with `wrong` False take that back."""
    with home.lock():
        found = next((stop for stop in stops(home) if stop.id == id), None)
        if found is None:
            raise LimbicError(f"There is no stop {id!r}.")
        home.ledger.put([marked := replace(found, wrong=wrong, marked=after(found.marked, home.stamp()))])
    return marked


def allow(home: Home, rule: Rule, session: str | None = None) -> str:
    """Lift a guard for one session, and return its id.

    With none named, it is the session that this runs in, or the last that the guard stopped, or the last one seen.
    """
    if rule.level == "note" or rule.status not in ("accepted", "graduated"):
        raise LimbicError(
            f"{rule.id} is not a guard in force, so it stops nothing.", "`limbic rules` shows the levels."
        )
    around = running_session(home.env)
    session = session or (around if around and os.path.exists(path_of(str(home.path), around)) else "")
    chosen = _named(home, session) if session else _latest(home, rule)
    file = SessionFile(path_of(str(home.path), chosen), chosen, DEFAULT, home.now().timestamp())
    file.add("allow", rule=rule.id)
    try:
        file.save()
    except OSError as error:
        raise cannot_write(Path(file.path), error) from error
    return chosen


def _named(home: Home, start: str) -> str:
    fold(home)
    found = [seen.session for seen in read_folded(home).files.values() if seen.session.startswith(start)]
    if start not in found and len(found) != 1:
        raise LimbicError(f"The hook has seen {len(found) or 'no'} sessions whose id begins with {start!r}.")
    return start if start in found else found[0]


def _latest(home: Home, rule: Rule) -> str:
    if stopped := stops(home, rule.id):
        return stopped[0].session
    seen = {name: seen.session for name, seen in read_folded(home).files.items() if seen.session}
    entries = [entry for entry in listed_files(home) if entry.name in seen]
    if not entries:
        raise LimbicError("The hook has seen no session yet.", "`limbic doctor` says whether it is installed.")
    return seen[max(entries, key=lambda entry: entry.stat().st_mtime_ns).name]
