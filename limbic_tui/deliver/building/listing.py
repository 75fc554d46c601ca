"""Puts a rule into the bytes of an instruction file, and takes it out, leaving every other byte as it is."""

import difflib
import re
from typing import NamedTuple

from limbic_tui.core.stated import spells_out, states
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.encoding import encoding_of

HEADING = "## Rules from limbic"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_CODE = r"`[^`\n]*`"
# Outside code, `@name` would import a file and `<!--` would hide what follows.
_ACTIVE = re.compile(rf"{_CODE}|((?<![\w`])@[^\s`]*[\w/]|<!--)")
_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+")


class Document(NamedTuple):
    """A file's lines, with their own ends. Bytes that are not text survive the round trip."""

    mark: bytes
    encoding: str
    lines: list[str]

    @property
    def newline(self) -> str:
        ends = [line[len(line.rstrip("\r\n")) :] for line in self.lines]
        return max(("\n", "\r\n", "\r"), key=ends.count)

    def encoded(self, lines: list[str]) -> bytes:
        try:
            return self.mark + "".join(lines).encode(self.encoding, _errors(self.encoding))
        except UnicodeEncodeError as error:
            cause = f"The instruction file is saved as {self.encoding}, which has no {error.object[error.start]!r}."
            raise LimbicError(cause, "Nothing was changed. Save it as UTF-8 first.") from error


def _errors(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"


def parse(data: bytes) -> Document:
    """Raises ValueError if it is not text."""
    mark, encoding = encoding_of(data)
    text = data[len(mark) :].decode(encoding, _errors(encoding))
    if "\0" in text:
        raise ValueError("it holds NUL characters")
    return Document(mark, encoding, _LINE.findall(text))


def _prose(lines: list[str]) -> tuple[list[int], int]:
    """The lines outside code blocks and comments, and where one of those begins that is never closed."""
    prose, closer, opened = [], "", 0
    for i, line in enumerate(lines):
        if closer:
            closed = closer in line if closer == "-->" else line.strip().startswith(closer)
            closer = "" if closed else closer
        elif fence := _FENCE.match(line):
            closer, opened = fence[1], i
        elif "<!--" in (plain := re.sub(_CODE, "", line)):
            closer, opened = "" if "-->" in plain.rpartition("<!--")[2] else "-->", i
        else:
            prose.append(i)
    return prose, opened if closer else len(lines)


def _same(one: str, other: str) -> bool:
    return states(one, other) and states(other, one)


def _entry(document: Document, text: str) -> range | None:
    """The lines that hold this text and nothing else."""
    lines, prose = document.lines, _prose(document.lines)[0]
    for start in prose:
        first = _BULLET.sub("", lines[start], count=1) if _BULLET.match(lines[start]) else lines[start]
        passage, end = first, start + 1
        while states(text, passage):
            if states(passage, text):
                while end < len(lines) and lines[end].startswith("  ") and _same(passage + lines[end], text):
                    end += 1  # its last lines may have no words, such as a closing fence
                return range(start, end)
            if end == len(lines):
                break
            passage, end = passage + lines[end], end + 1
    return None


def says(data: bytes, text: str) -> bool:
    """Whether the file has the rule's sentences as sentences of its own. "Never use npm" does not say "Use npm"."""
    document = parse(data)
    prose = "\n".join(document.lines[i].rstrip("\r\n") for i in _prose(document.lines)[0])
    return bool(_entry(document, text)) or spells_out(prose, text)


def with_rule(data: bytes, text: str) -> bytes:
    """Adds a list item under limbic's heading, which goes at the end if the file has none."""
    document = parse(data)
    lines = document.lines
    prose, at = _prose(lines)
    first, *rest = _ACTIVE.sub(lambda found: f"`{found[1]}`" if found[1] else found[0], text).split("\n")
    added = [f"- {first}", *(f"  {line}".rstrip() for line in rest)]
    heading = next((i for i in prose if lines[i].strip() == HEADING), None)
    if heading is None:
        added = [*([""] if at else []), HEADING, "", *added]
    else:
        at = next((i for i in prose if i > heading and lines[i].startswith("#")), at)
        while not lines[at - 1].strip():
            at -= 1
    unended = [document.newline] if at and not lines[at - 1].endswith(("\n", "\r")) else []
    return document.encoded([*lines[:at], *unended, *(line + document.newline for line in added), *lines[at:]])


def without_rule(data: bytes, text: str) -> bytes:
    """Removes the lines that hold the rule alone, and limbic's heading with the last rule under it."""
    document = parse(data)
    entry = _entry(document, text)
    if not entry:
        return data
    lines, start = document.lines, entry.start
    following = next((line for line in lines[entry.stop :] if line.strip()), "")
    if [line.strip() for line in lines[max(start - 2, 0) : start]] == [HEADING, ""] and not _BULLET.match(following):
        start -= 3 if start > 2 and not lines[start - 3].strip() else 2
    return without_rule(document.encoded([*lines[:start], *lines[entry.stop :]]), text)


def diff(name: str, before: bytes | None, after: bytes | None) -> str:
    """For a person to read: line ends are not shown, and bytes that are not text are replaced."""
    old, new = (
        [line.rstrip("\r\n").encode("utf-8", "replace").decode() for line in parse(data or b"").lines]
        for data in (before, after)
    )
    names = (name if before is not None else "(new file)", name if after is not None else "(removed)")
    return "\n".join(difflib.unified_diff(old, new, *names, lineterm=""))
