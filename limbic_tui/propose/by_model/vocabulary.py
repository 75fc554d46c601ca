"""Picks the few lines of a person's instruction files, and the commands, that a model should word rules by."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from limbic_tui.model.event import Event
from limbic_tui.model.redact import redact
from limbic_tui.model.session import Session
from limbic_tui.model.text import excerpt, printable

INSTRUCTION_CHARS = 5000  # enough to show terms and tone; the files themselves are never sent
LINE_LIMIT = 200
COMMANDS = 20
_WORD = re.compile(r"[A-Za-z][\w.-]{3,}|[^\W\x00-\x7f]{2}")  # pairs of letters, for scripts with no spaces


def vocabulary(events: Sequence[Event], files: Iterable[str], sessions: Iterable[Session]) -> dict[str, object]:
    own = {event.session for event in events}
    ran = Counter(command for session in sessions if session.id in own for command in session.commands)
    found = {
        "instructions": [{"line": line} for line in _telling_lines(events, files)],
        "commands": sorted(command for command, _ in ran.most_common(COMMANDS)),
    }
    return {key: value for key, value in found.items() if value}


def _telling_lines(events: Sequence[Event], files: Iterable[str]) -> list[str]:
    """In their own order. Where not all fit, those that share the most words with the lessons or name a command."""
    # A file is redacted whole, because a private key spans lines.
    lines = list(dict.fromkeys(excerpt(line, LINE_LIMIT) for text in files for line in _lines(text)))
    said = {word for event in events for word in _WORD.findall(event.text.lower())}
    kept, room = set(), INSTRUCTION_CHARS
    for line in sorted(lines, key=lambda line: -len(said.intersection(_WORD.findall(line.lower()))) - ("`" in line)):
        if len(line) <= room:
            kept.add(line)
            room -= len(line)
    return [line for line in lines if line in kept]


def _lines(text: str) -> list[str]:
    return [line for line in redact(printable(text)).split("\n") if any(c.isalnum() for c in line)]
