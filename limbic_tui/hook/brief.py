"""Loads the brief, which `limbic` builds from the rule files, and has it rebuilt when one of those has changed."""

from __future__ import annotations

from limbic_tui.hook import files
from limbic_tui.hook.call import Call, detach

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from limbic_tui.hook.files import Data

BRIEF = "brief.json"
REBUILD_WAIT = 5  # seconds; a rebuild takes a few tenths, and one that is late still serves the next event
DEFAULT_CHARS = 9000  # the budget in a home that has no brief yet
SETTINGS = ("config.toml", f"state{files.SEP}projects.json")
EMPTY: Data = {"rules": [], "inputs": {}, "waiting": 0, "graduated": [], "max_rules": 0, "max_chars": 0, "salt": ""}


def signature(home: str, names: Iterable[str]) -> dict[str, str]:
    """What changes when a file does, for names under the home or absolute ones."""
    import os  # late, for the reason given in `files`

    stats = {}
    for name in names:
        try:
            stat = os.stat(os.path.join(home, name))
            stats[name] = f"{stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_size}"
        except OSError:
            stats[name] = ""
    return stats


def inputs(home: str) -> list[str]:
    """The files that every brief is built from."""
    try:
        names = files.system.listdir(f"{home}{files.SEP}rules")
    except OSError:
        names = []
    return [*SETTINGS, *[f"rules{files.SEP}{name}" for name in names if name[-3:].lower() == ".md"]]


def stored(call: Call) -> Data:
    """The brief as it lies on disk: enough to see that a step concerns no rule."""
    return files.loads(files.read(files.place(call.home, BRIEF)))


def load(call: Call, known: Data | None = None) -> Data:
    """The brief, current with the rule files."""
    if call.brief is None:
        call.brief = _current(call, known or stored(call))
    return call.brief


def recognise(call: Call, root: str, question: object) -> Data:
    """The brief, once limbic has asked git which project a repository is. The same question is not put twice."""
    if files.claim(
        call.home, f"asked-{files.digest(files.dumps(root).encode())}", files.digest(files.dumps(question).encode())
    ):
        detach(call, ["brief", "--rebuild", "--project", root], REBUILD_WAIT)
        call.brief = None
    return load(call)


def _current(call: Call, brief: Data) -> Data:
    if brief.get("version", 0) > files.FORMAT:
        call.log("the brief was written by a newer limbic")
        return EMPTY
    names = inputs(call.home)
    now = signature(call.home, [*names, *brief.get("sections", ())])
    if brief.get("version") == files.FORMAT and brief.get("inputs") == now:
        return brief
    if len(names) == len(SETTINGS) and not now[SETTINGS[0]]:  # no rule, and no setting that memory must heed
        return EMPTY
    # A rebuild that fails is tried again when a session starts, but not on every step.
    tried = files.digest(files.dumps([now, signature(call.home, [files.place(call.home, BRIEF)])]).encode())
    if files.claim(call.home, "rebuild", tried) or call.event == "SessionStart":
        if detach(call, ["brief", "--rebuild"], REBUILD_WAIT):
            return stored(call) or EMPTY
        call.log("the brief is out of date and was not rebuilt; run `limbic brief` to see why")
    if brief.get("version") != files.FORMAT:
        return EMPTY
    # A rule whose file has changed may have been withdrawn, so only the others still hold.
    return {**brief, "rules": [r for r in brief["rules"] if now.get(r["file"]) == brief["inputs"].get(r["file"])]}
