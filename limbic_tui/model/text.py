"""Makes other people's text safe to read, keep and show."""

import re

from limbic_tui.model.redact import redact

RECORD_LIMIT = 300
# Redaction looks this far past the cut, so a secret that straddles the cut is still recognised as one.
LOOKAHEAD = 2000
CHARS_PER_TOKEN = 4  # of English prose; the clients do not say what a text cost them

_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_SURROGATES = re.compile(r"[\ud800-\udfff]")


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
