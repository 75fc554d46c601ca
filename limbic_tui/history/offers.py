"""Keeps the hook's log of offers, and what it is told of earlier sessions, free of what is old or forgotten."""

import time
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

import msgspec

from limbic_tui.core import hook_files, repo
from limbic_tui.core.hook_files import offers
from limbic_tui.history.session_files import RESUMABLE
from limbic_tui.model.event import Event
from limbic_tui.model.redact import redact
from limbic_tui.model.said import SAID, Said
from limbic_tui.store.files import write_atomic
from limbic_tui.store.home import Home


def save_said(home: Home, said: Sequence[Said]) -> bool:
    """Whether it has changed. What rests on a prompt that was forgotten meanwhile is left out."""
    if home.load(SAID, list[Said], []) == said:
        return False
    with home.lock():
        alive = home.ledger.ids(Event)
        home.save(SAID, [each for each in said if alive.issuperset(each.prompts)])
    return True


def prune_offers(home: Home) -> None:
    """An offer is kept for as long as its session can be resumed."""
    oldest = time.time() - RESUMABLE.total_seconds()
    _drop(home, lambda offer: offer["at"] < oldest)


def forget_offers(home: Home, ids: set[str], sessions: Collection[str], folders: Collection[str]) -> None:
    """Drops what rests on these prompts, and what was offered in these sessions or folders."""
    if said := home.load(SAID, list[Said], []):
        home.save(SAID, [each for each in said if ids.isdisjoint(each.prompts)])

    def doomed(offer: dict[str, Any]) -> bool:
        inside = any(repo.within(offer["folder"], folder) for folder in folders)
        return inside or offer["session"] in sessions or not ids.isdisjoint(offer["prompts"])

    _drop(home, doomed)


def redact_answers(home: Home) -> None:
    """The hook has redacted the person's own sentences, but it does not know the providers' formats of keys."""
    lines = offers.read(str(home.path))
    clean = [line | {"text": redact(line["text"])} if line["is"] == "answer" else line for line in lines]
    if clean != lines:
        _write(home, clean)


def _drop(home: Home, doomed: Callable[[dict[str, Any]], bool]) -> None:
    """Takes every line of a session out of the log, if one of its offers is doomed."""
    lines = offers.read(str(home.path))
    if gone := {line["session"] for line in lines if line["is"] == "offer" and doomed(line)}:
        _write(home, [line for line in lines if line["session"] not in gone])


def _write(home: Home, lines: list[dict[str, Any]]) -> None:
    write_atomic(Path(hook_files.place(str(home.path), offers.FILE)), msgspec.json.Encoder().encode_lines(lines))
