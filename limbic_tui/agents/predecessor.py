"""Reads the files of the Node program that was also called limbic, and kept them in the same home."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from limbic_tui.model.clock import EPOCH, moment, stamp
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import printable

AGENT = "claude"  # the only one that it served
LEDGERS = ("ledger.jsonl", "live-ledger.jsonl")
CORPUS = "corpus/labels.jsonl"
PREFIX = "node-"  # of the ids that limbic gives to its rows
SHARE = 0.2  # it held each rule out of one session in five
MOST_RULES = 12
_HEADER = re.compile(r"\A\s*---[ \t]*\n(.*?)\n---[ \t]*\n?(.*)\Z", re.S)


class Row(Struct, frozen=True, rename={"session": "sessionId", "branch": "gitBranch"}):
    """A line of a ledger. `project` is Claude Code's slug for a folder."""

    label: str
    ts: str = ""
    project: str = ""
    session: str = ""
    branch: str = ""
    text: str = ""
    given: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    model: str = ""
    doctrine: str = ""

    @property
    def id(self) -> str:
        """The same for a fork's copy of a prompt."""
        return PREFIX + fingerprint([self.ts, self.text or [self.label, self.session]])


class Labelled(Struct, frozen=True):
    """A line of the corpus: a prompt, and the person's label for it."""

    text: str
    human: str = ""


class OldRule(Struct, frozen=True):
    header: dict[str, str]
    sentence: str
    quotes: list[str]


class Lines:
    """The objects of a JSON Lines file, and how many lines were none."""

    def __init__(self) -> None:
        self.damaged = 0

    def rows(self, path: Path) -> list[Row]:
        found = self._typed(path, Row)
        return [msgspec.structs.replace(r, ts=stamp(at) if (at := moment(r.ts)) != EPOCH else "") for r in found]

    def labelled(self, path: Path) -> list[Labelled]:
        return [row for row in self._typed(path, Labelled) if row.human]

    def _typed(self, path: Path, kind: type[Any]) -> Iterator[Any]:
        for line in path.read_bytes().split(b"\n") if path.is_file() else ():
            if line.strip():
                try:
                    row = json.loads(line.decode("utf-8-sig", "replace"))
                    clean = {k: printable(v) if isinstance(v, str) else v for k, v in row.items() if v is not None}
                    yield msgspec.convert(clean, kind)
                except (ValueError, AttributeError, RecursionError):
                    self.damaged += 1


def old_rule(text: str) -> OldRule | None:
    """None for a file that is not in its format. Its header is plain `key: value` lines, not YAML."""
    parts = _HEADER.match(text)
    if not parts:
        return None
    pairs = (line.partition(":") for line in parts[1].split("\n"))
    header = {key.strip().lower(): value.strip() for key, colon, value in pairs if colon}
    if "version" in header or not ("signature" in header or "## Proposed rule" in parts[2]):
        return None
    sentence, _, evidence = parts[2].partition("## Evidence")
    quotes = re.findall(r"(?m)^- (?:\([^)\n]*\) )?(.+)$", evidence)
    return OldRule(header, sentence.replace("## Proposed rule", "").strip(), quotes)
