"""Folds what the hook recorded into the ledger, and acts on the stops that guards made."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from limbic_tui.core import hook_files
from limbic_tui.core.agent_table import DEFAULT, running_session
from limbic_tui.core.hook_files.places import RESCUED_FOLDER, rescued_path
from limbic_tui.core.hook_files.session import FOLDER, SessionFile, path_of
from limbic_tui.history import projects
from limbic_tui.history.sources.first_commit import first_commit
from limbic_tui.history.sources.hook_records import records_of
from limbic_tui.model.clock import after
from limbic_tui.model.course import Guess
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.exposure import Attempt, Exposure
from limbic_tui.model.places import Places
from limbic_tui.model.record import Record
from limbic_tui.model.rule import Rule
from limbic_tui.model.session import Session
from limbic_tui.model.text import printable
from limbic_tui.store.documents import Damaged, set_aside
from limbic_tui.store.files import cannot_write
from limbic_tui.store.forgotten import Forgotten, read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.ledger import month_of

R = TypeVar("R", bound=Record)
Located = dict[str, tuple[str, str]]
RESUMABLE = timedelta(days=90)  # three times as long as Claude Code keeps a transcript
RESCUE_KEPT = timedelta(days=1)  # the hook takes it within minutes of a compaction, or never


class _Seen(Struct, frozen=True, array_like=True):
    size: int
    session: str = ""
    folder: str = ""
    root: str = ""
    remote: str = ""


class _Folded(Struct, frozen=True):
    files: dict[str, _Seen] = field(default_factory=dict)
    damaged: int = 0  # once a shard has been set aside, every file is folded again


def fold(home: Home) -> int:
    """Returns how many records were new or changed. A sound file is never moved or cut, so a hook can write on."""
    if not _grown(home, _folded(home)):
        return 0
    with home.lock():
        done, places, forgotten = _folded(home), projects.places(home), read_forgotten(home)
        exposures: list[Exposure] = []
        stops: list[Attempt] = []
        guesses: list[Guess] = []
        resumed: set[str] = set()  # sessions whose earlier file may have been pruned
        barred: list[str] = []
        for name, size in _grown(home, done).items():
            file = SessionFile(hook_files.place(str(home.path), FOLDER, name))
            seen = done.files[name] = _summary(file, size)
            if seen.session and _is_forgotten(forgotten, places, seen, home.stamp()):
                barred.append(seen.session)
                del done.files[name]
            elif seen.session and (file.all("arm") or file.all("stop") or (seen.folder and file.all("ask"))):
                try:
                    due, stopped, guessed = records_of(file, _project(places, seen))
                except Damaged:
                    set_aside(Path(file.path), home.path)
                    del done.files[name]
                    continue
                if any(start.get("source") == "resume" for start in file.all("start")[:1]):
                    resumed.add(seen.session)
                exposures += due
                stops += stopped
                guesses += guessed
        if barred:
            forget_sessions(home, barred)
        fresh = _unstored(home, exposures, stops)
        scored = _stored(home, Guess, guesses)
        fresh += [guess for guess in guesses if guess.id not in scored]
        fresh = _without_repeats(home, fresh, resumed)
        projects.keep(home, places)
        home.ledger.put(fresh)
        home.save("folded", done)
    return len(fresh)


def prune(home: Home) -> None:
    """Delete the hook's files that are folded in and past resuming. Where each session ran is kept."""
    rescued = _idle(_entries(home, RESCUED_FOLDER, ".json"), RESCUE_KEPT)
    if not rescued and not _idle(_entries(home), RESUMABLE):
        return
    with home.lock():
        done, entries = _folded(home), _entries(home)
        idle = [(entry, done.files.get(entry.name, _Seen(0))) for entry in _idle(entries, RESUMABLE)]
        pruned = {entry.name: entry.path for entry, seen in idle if seen.size == entry.stat().st_size}
        places = {seen.session: (seen.root, seen.remote) for _, seen in idle if seen.root}
        home.save("located", places | home.load("located", Located, {}))
        _delete([*pruned.values(), *(entry.path for entry in rescued)])
        left = {entry.name for entry in entries} - pruned.keys()
        home.save("folded", replace(done, files={name: seen for name, seen in done.files.items() if name in left}))
        home.sweep()


def located(home: Home) -> Located:
    """For each session that began in a repository, that repository's main folder and remote as they were then."""
    done = _folded(home)
    for name, size in _grown(home, done).items():
        done.files[name] = _summary(SessionFile(hook_files.place(str(home.path), FOLDER, name)), size)
    current = {seen.session: (seen.root, seen.remote) for seen in done.files.values() if seen.root}
    return current | home.load("located", Located, {})


def forget_sessions(home: Home, sessions: Iterable[str]) -> None:
    """Delete the hook's files, so that a later fold does not bring these sessions back."""
    with home.lock():
        done, places, gone = _folded(home), home.load("located", Located, {}), set(sessions)
        paths = [path_of(str(home.path), session) for session in gone]
        _delete([*paths, *(rescued_path(str(home.path), session) for session in gone)])
        for path in paths:
            done.files.pop(os.path.basename(path), None)
        if gone & places.keys():
            home.save("located", {session: place for session, place in places.items() if session not in gone})
        home.save("folded", done)


def attempts(home: Home, rule: str | None = None) -> list[Attempt]:
    """The steps that were stopped, newest first."""
    fold(home)
    return [attempt for attempt in reversed(home.ledger.all(Attempt)) if rule in (None, attempt.rule)]


def mark_wrong(home: Home, id: str, wrong: bool = True) -> Attempt:
    """Say that a stop should not have happened, or with `wrong` False take that back."""
    with home.lock():
        found = next((attempt for attempt in attempts(home) if attempt.id == id), None)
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
    found = [seen.session for seen in _folded(home).files.values() if seen.session.startswith(start)]
    if start not in found and len(found) != 1:
        raise LimbicError(f"The hook has seen {len(found) or 'no'} sessions whose id begins with {start!r}.")
    return start if start in found else found[0]


def _latest(home: Home, rule: Rule) -> str:
    if stopped := attempts(home, rule.id):
        return stopped[0].session
    seen = {name: seen.session for name, seen in _folded(home).files.items() if seen.session}
    entries = [entry for entry in _entries(home) if entry.name in seen]
    if not entries:
        raise LimbicError("The hook has seen no session yet.", "`limbic doctor` says whether it is installed.")
    return seen[max(entries, key=lambda entry: entry.stat().st_mtime_ns).name]


def _folded(home: Home) -> _Folded:
    done, damaged = home.load("folded", _Folded, _Folded()), len(home.damaged())
    return done if done.damaged == damaged else _Folded(damaged=damaged)


def _delete(paths: Iterable[str]) -> None:
    for path in map(Path, paths):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(path, error) from error


def _idle(entries: list[os.DirEntry[str]], span: timedelta) -> list[os.DirEntry[str]]:
    """The files that have not been written to for so long. The hook may delete one at any moment."""
    idle, latest = [], time.time() - span.total_seconds()
    for entry in entries:
        with suppress(FileNotFoundError):
            if entry.stat().st_mtime < latest:
                idle.append(entry)
    return idle


def _entries(home: Home, folder: str = FOLDER, suffix: str = ".jsonl") -> list[os.DirEntry[str]]:
    try:
        with os.scandir(hook_files.place(str(home.path), folder)) as entries:
            return [entry for entry in entries if entry.name.endswith(suffix) and entry.is_file()]
    except OSError:
        return []


def _grown(home: Home, done: _Folded) -> dict[str, int]:
    sizes = {entry.name: entry.stat().st_size for entry in _entries(home)}
    return {name: size for name, size in sizes.items() if name not in done.files or done.files[name].size != size}


def _summary(file: SessionFile, size: int) -> _Seen:
    head, start = (next(iter(file.all(kind)), {}) for kind in ("session", "start"))
    named = (head.get("session"), *map(start.get, ("folder", "root", "remote")))
    return _Seen(size, *(printable(value) if isinstance(value, str) else "" for value in named))


def _project(places: Places, seen: _Seen) -> str:
    return places.project_of(seen.folder, root=seen.root, remote=seen.remote, repository=bool(seen.root))


def _is_forgotten(forgotten: Forgotten, places: Places, seen: _Seen, now: str) -> bool:
    """The project is looked up in a copy, so that a forgotten one does not become known again."""
    if forgotten.has_session(seen.session) or not forgotten.bars:
        return forgotten.has_session(seen.session)
    copy = Places(places.projects.values(), first_commit)
    return bool(id := _project(copy, seen)) and forgotten.has_place(copy.projects[id], now)


def _unstored(home: Home, exposures: list[Exposure], stops: list[Attempt]) -> list[Record]:
    """Where the agent named no model to the hook, the transcript's is taken. A stored stop keeps the person's mark."""
    known, marked = _stored(home, Exposure, exposures), _stored(home, Attempt, stops)
    sessions = _stored(home, Session, [exposure for exposure in exposures if not exposure.model])
    named = [
        e if e.model or e.session not in sessions else replace(e, model=sessions[e.session].model) for e in exposures
    ]
    return [*(e for e in named if known.get(e.id) != e), *(stop for stop in stops if stop.id not in marked)]


def _without_repeats(home: Home, fresh: list[Record], resumed: set[str]) -> list[Record]:
    """A session that is resumed after its file was pruned is enrolled again. What was first recorded stands."""
    if not resumed:
        return fresh
    stored: list[Record] = [*home.ledger.all(Exposure), *home.ledger.all(Guess)]
    first = {record.id: record.ts for record in stored if record.session in resumed}
    return [record for record in fresh if first.get(record.id, record.ts) == record.ts]


def _stored(home: Home, kind: type[R], like: Iterable[Record]) -> dict[str, R]:
    return {old.id: old for month in {month_of(new.ts) for new in like} for old in home.ledger.month(kind, month)}
