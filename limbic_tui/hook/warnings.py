"""Tells the person why a rule is not in force as its file has it. The model does not see it."""

from __future__ import annotations

from limbic_tui.core.digest import digest
from limbic_tui.hook import arms
from limbic_tui.hook.brief import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.hook.call import Call, Reply


def tell(call: Call, reply: Reply) -> None:
    """At each start of a session, and once in the course of one that has not been told."""
    if call.event in ("SubagentStart", "LimbicDoctor"):  # nobody would read it
        return
    warnings, record = load(call)["warnings"], arms.open_session(call)
    hashed = digest(*[warning.encode("utf-8", "replace") for warning in warnings])
    if call.event == "SessionStart" or not any(line["about"] == hashed for line in record.all("warned")):
        reply.notices += [f"limbic: {warning}" for warning in warnings]
        record.add("warned", about=hashed)
        arms.save(call, record)
