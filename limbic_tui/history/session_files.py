"""Keeps track of the hook's file for each session: how far it is folded in, where the session ran, and when it goes."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from limbic_tui.core import hook_files
from limbic_tui.core.hook_files.places import RESCUED_FOLDER, unread_path
from limbic_tui.core.hook_files.session import FOLDER, SessionFile, path_of
from limbic_tui.model.text import printable
from limbic_tui.store.files import cannot_write
from limbic_tui.store.home import Home

Located = dict[str, tuple[str, str]]
RESUMABLE = timedelta(days=90)  # three times as long as Claude Code keeps a transcript
RESCUE_KEPT = timedelta(days=1)  # the hook takes it within minutes of a compaction, or never


class Seen(Struct, frozen=True, array_like=True):
    size: int
    session: str = ""
    folder: str = ""
    root: str = ""
    remote: str = ""


class Folded(Struct, frozen=True):
    files: dict[str, Seen] = field(default_factory=dict)
    damaged: int = 0  # once a shard has been set aside, every file is folded again


def prune(home: Home) -> None:
    """Delete the hook's files that are folded in and past resuming. Where each session ran is kept."""
    rescued = _idle(listed_files(home, RESCUED_FOLDER, ".json"), RESCUE_KEPT)
    if not rescued and not _idle(listed_files(home), RESUMABLE):
        return
    with home.lock():
        done, entries = read_folded(home), listed_files(home)
        idle = [(entry, done.files.get(entry.name, Seen(0))) for entry in _idle(entries, RESUMABLE)]
        pruned = {entry.name: entry.path for entry, seen in idle if seen.size == entry.stat().st_size}
        places = {seen.session: (seen.root, seen.remote) for _, seen in idle if seen.root}
        home.save("located", places | home.load("located", Located, {}))
        _delete([*pruned.values(), *(entry.path for entry in rescued)])
        left = {entry.name for entry in entries} - pruned.keys()
        home.save("folded", replace(done, files={name: seen for name, seen in done.files.items() if name in left}))
        home.sweep()


def located(home: Home) -> Located:
    """For each session that began in a repository, that repository's main folder and remote as they were then."""
    done = read_folded(home)
    for name, size in grown(home, done).items():
        done.files[name] = summary(SessionFile(hook_files.place(str(home.path), FOLDER, name)), size)
    current = {seen.session: (seen.root, seen.remote) for seen in done.files.values() if seen.root}
    return current | home.load("located", Located, {})


def forget_sessions(home: Home, sessions: Iterable[str]) -> None:
    """Delete the hook's files, so that a later fold does not bring these sessions back.

    What waits to be handed back after a compaction goes for every session, since a fork may hold the same words.
    """
    with home.lock():
        done, places, gone = read_folded(home), home.load("located", Located, {}), set(sessions)
        paths = [path_of(str(home.path), session) for session in gone]
        rescued = [entry.path for entry in listed_files(home, RESCUED_FOLDER, ".json")]
        _delete([*paths, *rescued, *(unread_path(str(home.path), session) for session in gone)])
        for path in paths:
            done.files.pop(os.path.basename(path), None)
        if gone & places.keys():
            home.save("located", {session: place for session, place in places.items() if session not in gone})
        home.save("folded", done)


def read_folded(home: Home) -> Folded:
    done, damaged = home.load("folded", Folded, Folded()), len(home.damaged())
    return done if done.damaged == damaged else Folded(damaged=damaged)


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


def listed_files(home: Home, folder: str = FOLDER, suffix: str = ".jsonl") -> list[os.DirEntry[str]]:
    try:
        with os.scandir(hook_files.place(str(home.path), folder)) as entries:
            return [entry for entry in entries if entry.name.endswith(suffix) and entry.is_file()]
    except OSError:
        return []


def grown(home: Home, done: Folded) -> dict[str, int]:
    sizes = {entry.name: entry.stat().st_size for entry in listed_files(home)}
    return {name: size for name, size in sizes.items() if name not in done.files or done.files[name].size != size}


def summary(file: SessionFile, size: int) -> Seen:
    head, start = (next(iter(file.all(kind)), {}) for kind in ("session", "start"))
    named = (head.get("session"), *map(start.get, ("folder", "root", "remote")))
    return Seen(size, *(printable(value) if isinstance(value, str) else "" for value in named))
