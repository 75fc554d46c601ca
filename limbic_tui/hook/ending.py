"""Keeps the ledger current. A session is read when it ends, and one that stays open when another needs its prompts."""

from __future__ import annotations

import os

from limbic_tui.core import hook_files
from limbic_tui.core.hook_files import writing
from limbic_tui.core.hook_files.places import UNREAD_FOLDER, unread_path
from limbic_tui.hook import arms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.hook.call import Call, Reply

STALE = 600  # seconds for which a turn may stay unread, so that sessions side by side do not start a replay each turn
MOST_AT_ONCE = 2  # replays that one event starts


def turn(call: Call, reply: Reply) -> None:
    """Notes that the session has an unread turn, and its model, since the start of a session often names none."""
    record = arms.open_session(call)
    if call.text("model") and record.all("arm") and not any(line.get("model") for line in record.lines):
        record.add("model", model=call.text("model"))
        arms.save(call, record)
    if transcript := _transcript(call.text("transcript_path")):
        writing.claim(call.home, os.path.join(UNREAD_FOLDER, _name(call)), transcript)


def catch_up(call: Call, reply: Reply) -> None:
    """Reads other sessions that are still open, or whose terminal was killed: what they said can then be offered."""
    try:
        notes = list(os.scandir(hook_files.place(call.home, UNREAD_FOLDER)))
        others = sorted([(note.stat().st_mtime, note.name) for note in notes if note.name != _name(call)])
    except OSError:  # no turn has ended yet, or another hook is catching up just now
        return
    due = [name for since, name in others if call.event == "SessionStart" or call.now - since >= STALE]
    for name in due[-MOST_AT_ONCE:]:
        if transcript := _transcript(_take(call, name)):
            reply.commands.append(_replay(transcript))


def start_replay(call: Call, reply: Reply) -> None:
    """Replay this one transcript in the background, before the agent compacts or deletes it."""
    from limbic_tui.hook import rescue

    rescue.discard(call)
    _take(call, _name(call))
    if not (transcript := _transcript(call.text("transcript_path"))):
        return
    if call.event == "PreCompact":
        rescue.expect(call)
        reply.commands.append([*_replay(transcript), f"--hand-back={call.session}"])
    else:
        reply.commands.append([*_replay(transcript), "--ended"])


def _replay(transcript: str) -> list[str]:
    return ["replay", "--transcript", transcript, "--quiet", "--dream"]


def _transcript(path: str) -> str:
    """The whole path, or "" for a session with no prompt yet. One in a database is named "file#session"."""
    return os.path.abspath(path) if os.path.isfile(path) or os.path.isfile(path.rpartition("#")[0]) else ""


def _name(call: Call) -> str:
    return os.path.basename(unread_path(call.home, call.session))


def _take(call: Call, name: str) -> str:
    """Removes a note of unread turns, and returns its transcript. Of two hooks that try at once, one gets ""."""
    path = hook_files.place(call.home, UNREAD_FOLDER, name)
    transcript = hook_files.read(path).decode(errors="replace")
    try:
        os.unlink(path)
    except OSError:
        return ""
    return transcript
