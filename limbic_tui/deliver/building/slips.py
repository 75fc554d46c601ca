"""Keeps the last good version of a rule or of the settings in the brief, while its file has a slip in it."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from limbic_tui.checks import language
from limbic_tui.core import hook_files
from limbic_tui.deliver.building.brief import SETTINGS_KEPT, Data
from limbic_tui.model.config import Config
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.project import Project
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import GLOBAL, IN_FORCE, STATUSES, Rule
from limbic_tui.model.text import cut, one_line, printable
from limbic_tui.store.encoding import decode
from limbic_tui.store.home import Home
from limbic_tui.store.rules import FILE_LIMIT, Loaded

MOST_SHOWN = 5  # warnings on the agent's screen; `limbic doctor` gives them all
CAUSE_LIMIT = 300  # characters
_WITHDRAWN = re.compile(rf"(?im)^status\s*:\s*({'|'.join(s for s in STATUSES if s not in IN_FORCE)})\b")


class Slip(NamedTuple):
    rule: str
    cause: str
    good: Data | None  # the rule's last good entry in the brief
    otherwise: str = ""  # what becomes of the rule if there is none


def settings(home: Home, earlier: Data) -> tuple[Config, str]:
    """The settings, and a warning if they are those of the `earlier` brief because the file cannot be read."""
    try:
        return home.config(), ""
    except LimbicError as error:
        kept = {name: earlier[name] for name in SETTINGS_KEPT if name in earlier}
        result = "The last good settings hold" if kept else "The default settings hold"
        return msgspec.convert(kept, Config), _warning(error.message, f"{result} until you correct it.")


def with_last_good(
    home: Home, entries: list[Data], earlier: Data, loaded: Loaded, projects: Sequence[Project]
) -> tuple[list[Data], list[str]]:
    """The brief's rules, with the `earlier` brief's version of each that has a slip, and a warning for each slip."""
    before = {entry["id"]: entry for entry in earlier.get("rules", ())}
    slips = [*_unreadable(loaded, before), *_ineffective(loaded, before, projects)]
    kept = {slip.rule: slip.good for slip in slips if slip.good}
    entries = [entry for entry in entries if entry["id"] not in kept]
    for place, id in enumerate(before):
        if id in kept:
            entries.insert(place, kept[id] | {"text": redact(kept[id]["text"])})
    return entries, [_said(home, slip) for slip in slips]


def section_gone(rule: Rule) -> str:
    return _warning(f"the section that {rule.id} repeats is gone", f"`limbic reject {rule.id}` ends the reminder.")


def _unreadable(loaded: Loaded, before: dict[str, Data]) -> Iterator[Slip]:
    """A file that still says plainly that its rule is not in force is taken at its word."""
    for broken in loaded.broken:
        path = Path(broken.file)
        if path.suffix.lower() != ".md" or not path.is_file():
            continue
        if not _WITHDRAWN.search(decode(hook_files.read(broken.file, FILE_LIMIT), errors="replace")):
            yield Slip(path.stem, broken.reason, before.get(path.stem), "No session gets this rule")


def _ineffective(loaded: Loaded, before: dict[str, Data], projects: Sequence[Project]) -> Iterator[Slip]:
    """Files that load, with a check that cannot run or a scope that has been changed to no known place."""
    places = {GLOBAL, *(place for project in projects for place in (project.id, *project.folders))}
    for rule in (rule for rule in loaded.rules if rule.binds):
        old = before.get(rule.id)
        if rule.check and rule.level != "note" and (faults := language.problems(rule.check)):
            good = old if old and old["check"] else None
            yield Slip(rule.id, f"its check cannot run: {faults[0]}", good, "It is only a note")
        elif old and rule.scope not in places and _is_new_and_missing(os.path.expanduser(rule.scope), old):
            yield Slip(rule.id, f"its scope, {rule.scope}, is neither `global` nor a folder", old)


def _is_new_and_missing(folder: str, old: Data) -> bool:
    return not os.path.isdir(folder) and not (old["project"] and folder in old["project"]["folders"])


def _said(home: Home, slip: Slip) -> str:
    result = "Its last good version holds" if slip.good else slip.otherwise
    return _warning(f"{home.rules.path(slip.rule)}: {slip.cause}", f"{result} until you correct it.")


def _warning(cause: str, result: str) -> str:
    cause = cut(one_line(redact(printable(cause))), CAUSE_LIMIT).rstrip(".")
    return f"{cause} {result}" if cause.endswith("?") else f"{cause}. {result}"
