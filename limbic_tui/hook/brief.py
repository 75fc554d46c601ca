"""Loads the brief, which `limbic` builds from the rule files, and has it rebuilt when one of those has changed."""

from __future__ import annotations

from limbic_tui.core import hook_files, quick_json
from limbic_tui.core.hook_files.brief import SETTINGS, inputs, signature
from limbic_tui.hook.call import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data

REBUILD_WAIT = 5  # seconds; a rebuild takes a few tenths, and one that is late still serves the next event
DEFAULT_CHARS = 9000  # the budget in a home that has no brief yet
NOT_REBUILT = "the rule files could not be read. {} in force for now; `limbic doctor` says why."
EMPTY: Data = {"rules": [], "inputs": {}, "waiting": 0, "graduated": [], "max_rules": 0, "max_chars": 0, "salt": ""}


def load(call: Call) -> Data:
    """The brief, current with the rule files."""
    if call.brief is None:
        call.brief = _current(call, call.stored_brief())
    return call.brief


def load_for(call: Call, stored: Data, rules: list[Data]) -> Data:
    """The brief, current with these rules of the stored one. A step need not wait for a look at every other file."""
    names = [*SETTINGS, *stored.get("sections", ()), *[rule["file"] for rule in rules]]
    if call.brief is None and signature(call.home, names).items() <= stored["inputs"].items():
        call.brief = stored
    return load(call)


def recognise(call: Call, root: str, question: object) -> Data:
    """The brief, once limbic has asked git which project a repository is. The same question is not put twice."""
    if _first_time(call, f"asked-{_hash(root)}", question):
        from limbic_tui.hook.background import detach

        detach(call, ["brief", "--rebuild", "--project", root], REBUILD_WAIT)
        call.brief = None
    return load(call)


def _current(call: Call, brief: Data) -> Data:
    if brief.get("version", 0) > hook_files.FORMAT:
        call.log("the brief was written by a newer limbic")
        return {**EMPTY, "warnings": [hook_files.TOO_NEW]}
    names = inputs(call.home)
    now = signature(call.home, [*names, *brief.get("sections", ())])
    if brief.get("version") == hook_files.FORMAT and brief.get("inputs") == now:
        return brief
    if len(names) == len(SETTINGS) and not now[SETTINGS[0]]:  # no rule, and no setting that memory must heed
        return EMPTY
    # A rebuild that fails is tried again when a session starts, but not on every step.
    attempt = [now, signature(call.home, [hook_files.place(call.home, hook_files.BRIEF)])]
    if _first_time(call, "rebuild", attempt) or call.event == "SessionStart":
        from limbic_tui.hook.background import detach

        if detach(call, ["brief", "--rebuild"], REBUILD_WAIT):
            return call.stored_brief() or EMPTY
        call.log("the brief is out of date and was not rebuilt; run `limbic brief` to see why")
    if brief.get("version") != hook_files.FORMAT:
        return {**EMPTY, "warnings": [NOT_REBUILT.format("No rule is")]}
    # A rule whose file has changed may have been withdrawn, so only the others still hold.
    unchanged = [rule for rule in brief["rules"] if now.get(rule["file"]) == brief["inputs"].get(rule["file"])]
    return {**brief, "rules": unchanged, "warnings": [NOT_REBUILT.format("No rule whose file has changed is")]}


def _first_time(call: Call, marker: str, question: object) -> bool:
    from limbic_tui.core.hook_files.writing import claim  # late, because a current brief needs no writing

    return claim(call.home, marker, _hash(question))


def _hash(value: object) -> str:
    from limbic_tui.core.digest import digest

    return digest(quick_json.dumps(value).encode())
