"""Spares a dream when nothing that it reads has changed since the last one."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from limbic_tui import __version__
from limbic_tui.core import hook_files
from limbic_tui.core.hook_files import offers
from limbic_tui.dream.local import SESSIONS_COUNTED, Dreamed, dream, requests
from limbic_tui.history.project_files import missing
from limbic_tui.memory.capturing.statements import files_in
from limbic_tui.model.memory import Memory
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.session import Session
from limbic_tui.propose.existing.written import all_files_for
from limbic_tui.replay.run import TOLD_OF_CLEAN_UP
from limbic_tui.store.documents import Damaged, read_json
from limbic_tui.store.files import write_atomic
from limbic_tui.store.home import Home

LAST_DREAM = "dream.json"  # in the home's cache
# A decision, a replay or `forget` writes one of these state documents, and a dream writes none of them.
_OF_OTHER_WRITERS = ("journal", "cursors", "folded", "forgotten")


class _LastDream(Struct, frozen=True):
    """`dreamed` is what the same dream would say a second time, less the person's words."""

    mark: str
    dreamed: Dreamed


def dream_if_changed(home: Home, progress: Progress) -> Dreamed:
    """Gives what `dream` would. What it only reads is noted before it runs, so a change meanwhile is not missed."""
    read = _only_read(home)
    last = _last(home)
    if last and last.mark == fingerprint([read, _also_written(home)]):
        return replace(last.dreamed, requests=tuple(requests(home)))
    dreamed = dream(home, progress)
    if home.ledger.months() and not progress.cancelled:
        again = replace(dreamed, new=(), dropped=(), requests=(), memory=replace(dreamed.memory, merged=0, pruned=0))
        with home.lock():
            last = _LastDream(fingerprint([read, _also_written(home)]), again)
            write_atomic(home.cache / LAST_DREAM, msgspec.json.encode(last))
    return dreamed


def _last(home: Home) -> _LastDream | None:
    with suppress(Damaged):
        return read_json(home.cache / LAST_DREAM, _LastDream)
    return None


def _only_read(home: Home) -> list[object]:
    """The day is among them, since confidence fades and offers expire."""
    documents = [home.path / "state" / f"{name}.json" for name in _OF_OTHER_WRITERS]
    files = _stats([home.config_file, Path(hook_files.place(str(home.path), offers.FILE)), *documents])
    projects = sorted({session.project for session in home.ledger.all(Session)[-SESSIONS_COUNTED:]})
    instructions = [(file.path, file.paths, file.text) for id in projects for file in all_files_for(home, id)]
    return [__version__, home.stamp()[:10], files, instructions]


def _also_written(home: Home) -> list[object]:
    """The home's own files, and which of the files that its memories and rules name are gone."""
    own = (path for folder in ("ledger", "rules", "state") for path in sorted((home.path / folder).glob("[!.]*")))
    gone = [missing(memory.project, memory.files) for memory in home.ledger.all(Memory)]
    gone += [missing(rule.scope, files_in(rule.text)) for rule in home.rules.all()]
    return [_stats(path for path in own if path.stem != TOLD_OF_CLEAN_UP), gone]


def _stats(paths: Iterable[Path]) -> list[tuple[str, int, int, int]]:
    found = []
    for path in paths:
        with suppress(OSError):
            stat = os.stat(path)
            found.append((path.name, stat.st_ino, stat.st_mtime_ns, stat.st_size))
    return found
