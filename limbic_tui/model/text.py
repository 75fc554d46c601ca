"""Makes other people's text safe to read, keep and show."""

import re

from limbic_tui.model.redact import redact

RECORD_LIMIT = 300
FEWEST_FOR_PERCENT = 10  # cases; a percentage of fewer looks surer than it is
SHORT_ID = 8  # characters of an id that are shown, and that a command takes in its place
SHORT_SESSION_ID = 13  # Codex begins an id with the time, so sessions of one minute share their first eight characters
# Redaction looks this far past the cut, so a secret that straddles the cut is still recognised as one.
LOOKAHEAD = 2000
LOOKBEHIND = 8000  # and this far before a cut, which is more than the longest private key
CHARS_PER_TOKEN = 4  # of English prose; the clients do not say what a text cost them

_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_SENTENCE_END = re.compile(r"[.!?] |[。！？] ?")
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


def ending(text: str, limit: int) -> str:
    """What may be sent of the end of a text: one line, redacted first and cut after."""
    safe = redact(one_line(text.rstrip()[-(limit + LOOKBEHIND) :]))
    return safe if len(safe) <= limit else "…" + safe[-limit:]


def both_ends(text: str, limit: int) -> str:
    """`limit` characters of a text, redacted, without its middle.

    The end gets half of them, in whole sentences, or up to three quarters if its last sentence needs that.
    """
    start = excerpt(text, limit)
    if not start.endswith("…") or len(start) < limit - 1:
        return start
    end = ending(text, limit * 3 // 4).removeprefix("…")
    breaks = [found.end() for found in _SENTENCE_END.finditer(end) if found.end() < len(end)]
    within_half = [place for place in breaks if len(end) - place <= limit // 2]
    end = end[min(within_half, default=max(breaks, default=0)) :]
    return f"{start[: limit - len(end)].rstrip()} … {end}"


def proposal_count(total: int, weaker: int) -> str:
    """ "8 proposals and 20 weaker ones", so that the first number is the one that the Inbox shows."""
    if total == weaker > 0:
        return count(weaker, "weaker proposal")
    return count(total - weaker, "proposal") + (f" and {count(weaker, 'weaker one')}" if weaker else "")


def count(number: int, noun: str, plural: str = "") -> str:
    """ "1 session", "1,200 sessions"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
