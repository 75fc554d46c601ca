"""Reads the output of `git diff` into the lines that each file gains."""

import codecs
import re

from msgspec import Struct, field

_HUNK = re.compile(r"@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


class Change(Struct):
    """One file. `added` holds (line number in the new file, text)."""

    path: str
    deleted: bool = False
    added: list[tuple[int, str]] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)


def changes(statuses: str, patch: str) -> list[Change]:
    """From `--name-status -z`, which also lists binary and renamed files, and a patch with no lines of context."""
    found: dict[str, Change] = {}
    fields = iter(statuses.split("\0"))
    for status in fields:
        if status[:1] in ("R", "C"):
            next(fields, "")
        if path := next(fields, ""):
            found[path] = Change(path, deleted=status == "D")
    lines, change = iter(patch.split("\n")), Change("")
    for line in lines:
        if line.startswith("+++ "):
            change = found.get(_path(line[4:])) or Change("")
        elif hunk := _HUNK.match(line):
            old, number, new = (int(count or 1) for count in hunk.groups())
            # Counted, because an added line may itself look like a header.
            while (old > 0 or new > 0) and (body := next(lines, None)) is not None:
                if body.startswith("+"):
                    change.added.append((number, body[1:].removesuffix("\r")))
                elif body.startswith("-"):
                    change.removed.append(body[1:])
                gained, lost = body[:1] in ("+", " "), body[:1] in ("-", " ")
                number, new, old = number + gained, new - gained, old - lost
    return list(found.values())


def _path(written: str) -> str:
    """git puts a tab after a name with a space, and writes one with odd characters as a C string."""
    written = written.removesuffix("\t")
    if written.startswith('"'):
        written = codecs.decode(written[1:-1].encode(), "unicode_escape").encode("latin-1").decode(errors="replace")
    return written.removeprefix("b/")
