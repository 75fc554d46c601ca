"""Draws a session's arm for each rule, once, and keeps it."""

from __future__ import annotations

from limbic_tui.core.digest import digest
from limbic_tui.core.hook_files.session import TWIN, SessionFile, path_of
from limbic_tui.hook.call import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from limbic_tui.core.quick_json import Data

OPENING = 200  # characters of a rule that are kept, to withdraw it in words after its file is gone


def open_session(call: Call) -> SessionFile:
    return SessionFile(path_of(call.home, call.session), call.session, call.agent.name, call.now)


def save(call: Call, session: SessionFile) -> bool:
    """Saves the session's file, and says whether it could.

    A full disk must not keep the rules from the agent, so a failure is only logged.
    """
    try:
        session.save()
    except OSError as error:
        call.log("the session was not recorded", error)
        return False
    return True


def coin(salt: str, session: str, rule: str) -> float:
    """A number from 0 to 1 that is the same whenever it is asked for, so hooks that run side by side agree."""
    digits = digest(*[part.encode("utf-8", "replace") for part in (salt, session, rule)])
    return int(digits, 16) / (1 << 4 * len(digits))


def arm_of(call: Call, brief: Data, session: SessionFile, rule: Data) -> tuple[str, float]:
    """The arm and the share that it was drawn with. Nothing is recorded."""
    if any(start["source"] == "fork" for start in session.all("start")):
        return "neither", 0.0
    earlier = session.rules("arm").get(rule["id"])
    if earlier and (earlier["revision"] == rule["revision"] or rule["share"]):
        return earlier["arm"], earlier["share"]
    if not rule["share"]:
        return "given", rule["share"]
    number = call.draw(call.session, rule["id"]) if call.draw else coin(brief["salt"], call.session, rule["id"])
    return "held" if number < rule["share"] else "given", rule["share"]


def enrol(
    call: Call,
    brief: Data,
    session: SessionFile,
    rules: list[Data],
    stated: dict[str, str],
    graduated: Sequence[str] = (),
) -> list[Data]:
    """Record that the session is due these rules, and return those that are not held out.

    `graduated` are the ids of rules that reach the session with no draw.
    """
    given, earlier = [], session.rules("arm")
    for rule in rules:
        arm, share = arm_of(call, brief, session, rule)
        if earlier.get(rule["id"], {}).get("revision") != rule["revision"]:
            what = {"rule": rule["id"], "revision": rule["revision"], "level": rule["level"], "check": rule["checked"]}
            late = call.event != "SessionStart" or call.text("source") in ("resume", "compact")
            session.add("arm", **what, arm=arm, share=share, late=late, opening=rule["text"][:OPENING])
        if (file := stated.get(rule["text"])) and rule["id"] not in session.rules("stated"):
            session.add("stated", rule=rule["id"], file=file)
        if arm != "held":
            given.append(rule)
    _record_twins(brief, session, graduated)
    return given


def _record_twins(brief: Data, session: SessionFile, graduated: Sequence[str]) -> None:
    """Notes each drawn rule that another rule in this session repeats, since that spoils its holdout."""
    drawn, stated = session.rules("arm"), session.rules("stated")
    reaching = {*graduated, *[id for id, line in drawn.items() if line["arm"] != "held"]}
    for rule in brief["rules"]:
        twin = next((id for id in rule.get("twins", ()) if id in reaching), "")
        if twin and rule["id"] in drawn and not stated.get(rule["id"], {}).get("file", "").startswith(TWIN):
            session.add("stated", rule=rule["id"], file=TWIN + twin)
