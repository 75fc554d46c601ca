"""Tells the person, at most once a day, that proposals wait. The model does not see it."""

from __future__ import annotations

import time

from limbic_tui.core.hook_files import writing
from limbic_tui.hook.brief import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.hook.call import Call, Reply


def waiting(call: Call, reply: Reply) -> None:
    number = load(call)["waiting"]
    if call.is_scripted() or call.text("source") == "compact":
        return
    if writing.claim(call.home, "notice", time.strftime("%Y-%m-%d", time.localtime(call.now))):
        proposals = "1 proposed rule waits" if number == 1 else f"{number} proposed rules wait"
        reply.notices.append(f"limbic: {proposals} for you. Run `limbic` to review.")
