"""Makes other people's text safe to read, keep and show."""

import codecs
import re

from limbic_tui.model.redact import redact

RECORD_LIMIT = 300
# Redaction looks this far past the cut, so a secret that straddles the cut is still recognised as one.
LOOKAHEAD = 2000
CHARS_PER_TOKEN = 4  # of English prose; the clients do not say what a text cost them

_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_SURROGATES = re.compile(r"[\ud800-\udfff]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16's, with which it begins
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def encoding_of(data: bytes) -> tuple[bytes, str]:
    """A file's byte-order mark, if any, and the encoding of what follows it."""
    # Windows tools also write UTF-16 with no mark, which shows as a NUL beside the first letter.
    unmarked = "utf-16-le" if data[1:2] == b"\0" else "utf-16-be" if data[:1] == b"\0" else "utf-8"
    return next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", unmarked))


def printable(text: str) -> str:
    """Without terminal escapes, control characters or lone surrogates. Newlines and tabs stay."""
    if text.isprintable():
        return text
    return _SURROGATES.sub("\ufffd", _CONTROLS.sub("", _ESCAPES.sub("", text)))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: max(limit - 1, 0)].rstrip() + "…"[:limit]


def excerpt(text: str, limit: int = RECORD_LIMIT) -> str:
    """What may be kept or sent of a text: one line, redacted first and cut after."""
    return cut(redact(one_line(text.lstrip()[: limit + LOOKAHEAD])), limit)


def count(number: int, noun: str, plural: str = "") -> str:
    """ "1 session", "1,200 sessions"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
