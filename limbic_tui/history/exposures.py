"""Folds what the hook recorded into the ledger."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from limbic_tui.core import hook_files
from limbic_tui.core.hook_files.session import FOLDER, SessionFile
from limbic_tui.history import projects
from limbic_tui.history.session_files import (
    Seen,
    forget_sessions,
    grown,
    read_folded,
    summary,
)
from limbic_tui.history.sources.first_commit import first_commit
from limbic_tui.history.sources.hook_records import records_of
from limbic_tui.model.course import Guess
from limbic_tui.model.exposure import Exposure, Stop
from limbic_tui.model.places import Places
from limbic_tui.model.record import Record
from limbic_tui.model.session import Session
from limbic_tui.store.documents import Damaged, set_aside
from limbic_tui.store.forgotten import Forgotten, read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.ledger import month_of

R = TypeVar("R", bound=Record)


def fold(home: Home) -> int:
    """Returns how many records were new or changed. A sound file is never moved or cut, so a hook can write on."""
    if not grown(home, read_folded(home)):
        return 0
    with home.lock():
        done, places, forgotten = read_folded(home), projects.places(home), read_forgotten(home)
        exposures: list[Exposure] = []
        stops: list[Stop] = []
        guesses: list[Guess] = []
        resumed: set[str] = set()  # sessions whose earlier file may have been pruned
        barred: list[str] = []
        for name, size in grown(home, done).items():
            file = SessionFile(hook_files.place(str(home.path), FOLDER, name))
            seen = done.files[name] = summary(file, size)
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


def _project(places: Places, seen: Seen) -> str:
    return places.project_of(seen.folder, root=seen.root, remote=seen.remote, repository=bool(seen.root))


def _is_forgotten(forgotten: Forgotten, places: Places, seen: Seen, now: str) -> bool:
    """Whether a session or its project was forgotten.

    The project is looked up in a copy, so that a forgotten one does not become known again.
    """
    if forgotten.has_session(seen.session) or not forgotten.bars:
        return forgotten.has_session(seen.session)
    copy = Places(places.projects.values(), first_commit)
    return bool(id := _project(copy, seen)) and forgotten.has_place(copy.projects[id], now)


def _unstored(home: Home, exposures: list[Exposure], stops: list[Stop]) -> list[Record]:
    """The records that are new or changed. Where the hook was told no model, the transcript's is taken.

    A stored exposure keeps what counts as its miss, and a stored stop keeps the person's mark.
    """
    known, marked = _stored(home, Exposure, exposures), _stored(home, Stop, stops)
    sessions = _stored(home, Session, [exposure for exposure in exposures if not exposure.model])
    named = [
        e if e.model or e.session not in sessions else replace(e, model=sessions[e.session].model) for e in exposures
    ]
    kept = [replace(e, counts_retyping=known.get(e.id, e).counts_retyping) for e in named]
    return [*(e for e in kept if known.get(e.id) != e), *(stop for stop in stops if stop.id not in marked)]


def _without_repeats(home: Home, fresh: list[Record], resumed: set[str]) -> list[Record]:
    """A session that is resumed after its file was pruned is enrolled again. What was first recorded stands."""
    if not resumed:
        return fresh
    stored: list[Record] = [*home.ledger.all(Exposure), *home.ledger.all(Guess)]
    first = {record.id: record.ts for record in stored if record.session in resumed}
    return [record for record in fresh if first.get(record.id, record.ts) == record.ts]


def _stored(home: Home, kind: type[R], like: Iterable[Record]) -> dict[str, R]:
    return {old.id: old for month in {month_of(new.ts) for new in like} for old in home.ledger.month(kind, month)}
