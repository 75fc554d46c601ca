"""Reads the output of `git diff` into the lines that each file gains."""

import codecs
from typing import NamedTuple

from msgspec import Struct, field
from unidiff.patch import PatchSet

# The prefixes to ask git for. With its usual a/ and b/, the header of a file such as "plan b/x" is ambiguous.
OLD, NEW = "old://", "new://"


class Line(NamedTuple):
    number: int  # in the new file
    text: str


class Change(Struct):
    """What happened to one file."""

    path: str
    deleted: bool = False
    added: list[Line] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    created: bool = False


def changes(statuses: str, patch: str) -> list[Change]:
    """Joins the files that `--name-status -z` lists to their lines in the patch."""
    found: dict[str, Change] = {}
    fields = iter(statuses.split("\0"))
    for status in fields:
        if status[:1] in ("R", "C"):
            next(fields, "")
        if path := next(fields, ""):
            found[path] = Change(path, deleted=status == "D", created=status[:1] in ("A", "R", "C"))
    for file in PatchSet(patch):
        if change := found.get(_path(file.target_file)):
            for line in (line for hunk in file for line in hunk):
                text = line.value.removesuffix("\n")
                if line.is_added and line.target_line_no is not None:
                    change.added.append(Line(line.target_line_no, text.removesuffix("\r")))
                elif line.is_removed:
                    change.removed.append(text)
    return list(found.values())


def _path(written: str) -> str:
    """The path in a header, where git writes a name with odd characters as a C string."""
    if written.startswith('"'):
        written = codecs.decode(written[1:-1].encode(), "unicode_escape").encode("latin-1").decode(errors="replace")
    return written.removeprefix(NEW)
