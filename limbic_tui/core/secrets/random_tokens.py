"""Replaces long random strings, which is what most keys are. A bare hexadecimal one is left, since commits are too."""

import re

from limbic_tui.core.secrets.values import MARK

SHORTEST = 20
RANDOM_SWITCHES = 0.35  # a random string changes between digits, capitals and small letters this often, or more
IN_WORDS = 0.6  # a name has at least this much of its length in words, and a random string seldom does
IN_SHORT_WORDS = 0.7  # the same for a name without digits, where words such as Get and Dir count too

_TOKEN = re.compile(rf"[A-Za-z0-9+/_~-]{{{SHORTEST},}}={{0,2}}")
_RUN = re.compile(r"[A-Za-z0-9+]{8,}")
_WORD = re.compile(r"[A-Z]?[a-z]{3,}")
_SHORT_WORD = re.compile(r"[A-Z]?[a-z]{2,}")
_HEXADECIMAL = re.compile(r"[0-9a-f]+|[0-9A-F]+")
# A short prefix says whose key it is, as in `shpat_` and 32 digits.
_PREFIXED = re.compile(r"[a-zA-Z][a-zA-Z0-9]{1,9}(?:[_-][a-zA-Z0-9]{1,8}){0,2}[_-][a-z0-9]{32,}(?:-[A-Za-z0-9]{8,})?")
_IDS = re.compile(r"(?:toolu|srvtoolu|msg|req|call|resp|ses|sha\d*|commit|chatcmpl)[_-]")  # random, and not secret


def redact_random(text: str) -> str:
    return _TOKEN.sub(_token, text)


def _token(found: re.Match[str]) -> str:
    token = found[0]
    if _IDS.match(token):
        return token
    if _PREFIXED.fullmatch(token) and sum(map(str.isdigit, token)) > 2:
        return MARK
    steps = token.split("/")
    if len(steps) > 1 and any(re.fullmatch(r"[a-z_-]{3,}", step) for step in steps) and not _is_random(token):
        return "/".join(MARK if _is_random(step) else step for step in steps)  # a path keeps its other steps
    return MARK if _is_random(token) else token


def _is_random(token: str) -> bool:
    letters = "".join(run for run in _RUN.findall(token) if not _HEXADECIMAL.fullmatch(run))
    if len(letters) < SHORTEST or sum(map(len, _WORD.findall(letters))) >= IN_WORDS * len(letters):
        return False
    if letters.isalpha() and sum(map(len, _SHORT_WORD.findall(letters))) >= IN_SHORT_WORDS * len(letters):
        return False
    kinds = ["digit" if c.isdigit() else "capital" if c.isupper() else "small" for c in letters]
    switches = sum(kinds[at] != kinds[at - 1] for at in range(1, len(kinds)))
    return {"capital", "small"} <= set(kinds) and switches >= RANDOM_SWITCHES * len(letters)
