"""Answers `limbic doctor`, which runs the registered command with an event of its own. No session is recorded."""

from __future__ import annotations

import limbic_tui
from limbic_tui.core import quick_json
from limbic_tui.hook.brief import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.hook.call import Call, Reply


def answer(call: Call, reply: Reply) -> None:
    from limbic_tui.hook import ending, enforce, notice, start  # noqa: F401  a part that is missing fails here

    found = {"version": limbic_tui.__version__, "home": call.home, "rules": len(load(call)["rules"])}
    reply.notices.append(quick_json.dumps({**found, "echo": call.text("echo")}))
