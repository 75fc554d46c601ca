"""Keeps the ledger current when a turn or a session ends."""

from __future__ import annotations

import os

from limbic_tui.hook import arms, rescue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.hook.call import Call, Reply


def turn(call: Call, reply: Reply) -> None:
    """Records the session's model at the end of a turn, since the start of a session often names none."""
    record = arms.open_session(call)
    if call.text("model") and record.all("arm") and not any(line.get("model") for line in record.lines):
        record.add("model", model=call.text("model"))
        arms.save(call, record)


def start_replay(call: Call, reply: Reply) -> None:
    """Replay this one transcript in the background, before the agent compacts or deletes it."""
    rescue.discard(call)
    transcript = call.text("transcript_path")
    # A session that ends before its first prompt has no transcript. One in a database is named "file#session".
    if os.path.isfile(transcript) or os.path.isfile(transcript.rpartition("#")[0]):
        reply.commands.append(["replay", "--transcript", os.path.abspath(transcript), "--quiet", "--dream"])
        if call.event == "PreCompact":
            rescue.expect(call)
            reply.commands[-1].append(f"--hand-back={call.session}")
        else:
            reply.commands[-1].append("--ended")
