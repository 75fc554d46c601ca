"""History that exists is read, or replay says what it left out."""

import gzip
import os
import shutil

import pytest

from limbic_tui.agents import claude, codex, files, gemini, opencode
from limbic_tui.agents.lines import zstd
from limbic_tui.history.transcripts import transcripts as read_again
from limbic_tui.model.event import Event
from limbic_tui.model.session import Session
from limbic_tui.replay.run import replay
from tests.agents.histories import install, transcripts


def compress(folder, keep=False):
    for path in list(folder.rglob("*.jsonl")):
        path.with_name(f"{path.name}.zst").write_bytes(zstd.compress(path.read_bytes()))
        if not keep:
            path.unlink()


@pytest.mark.parametrize("keep", [False, True])
def test_compressed_rollouts_read_as_plain_ones_do(keep):
    folder = install(codex)
    plain = transcripts(codex)
    compress(folder, keep)
    assert plain and repr(transcripts(codex)) == repr(plain)


def test_a_rollout_that_is_compressed_after_a_replay_is_still_found_and_counts_once(home):
    folder = install(codex)
    replay(home)
    events, sessions = home.ledger.all(Event), home.ledger.all(Session)
    compress(folder)
    assert len(list(read_again(home, sessions))) == len(sessions) > 0
    again = replay(home)
    assert (again.prompts, again.warnings, home.ledger.all(Event)) == (0, [], events)


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"not compressed"])
def test_a_damaged_compressed_rollout_is_named(home, damage):
    compress(folder := install(codex))
    path = max(folder.rglob("*.zst"))
    path.write_bytes(damage(path.read_bytes()))
    result = replay(home)
    assert result.prompts and result.warnings == [f"Cannot read {path}: it is compressed, and damaged or cut short."]


def test_chats_from_geminis_sandbox_are_read(user):
    folder = install(gemini)
    usual = transcripts(gemini)
    (user / ".cache").mkdir(exist_ok=True)
    shutil.move(folder.parent, user / ".cache/.gemini")
    assert usual and repr(transcripts(gemini)) == repr(usual)


def test_what_no_reader_takes_is_named(home, monkeypatch):
    folder = claude.history_folder(os.environ)
    (folder / "closed").mkdir(parents=True)
    (folder / "old.jsonl.gz").write_bytes(gzip.compress(b"{}"))
    older = opencode.history_folder(os.environ) / "storage/session"
    (older / "shop").mkdir(parents=True)
    (older / "shop/ses_1.json").write_text("{}")
    scandir = os.scandir

    def refusing(path):
        if str(path).endswith("closed"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(files.os, "scandir", refusing)
    said = "\n".join(replay(home).warnings)
    assert f"Cannot list {folder / 'closed'}: Permission denied." in said
    assert f"Left out 1 compressed file, such as {folder / 'old.jsonl.gz'}." in said
    assert f"Cannot read {older}: these sessions are in an older form" in said
