"""Finds a text pattern: a phrase as whole words in any case, or a /regular expression/."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.checks.automaton import Automaton

MAX_TEXT = 400_000  # characters of one edit or reply; a model cannot write more in one call
TOO_LONG = f"{MAX_TEXT:,} characters of a text"
TOO_HEAVY = "the work that one regular expression may take"
_NEGATIONS = ("not", "don't", "dont", "never", "no", "without", "stop", "before")
_compiled: dict[str, tuple[Automaton, list[str]]] = {}


def is_regex(pattern: str) -> bool:
    return len(pattern) > 2 and pattern.startswith("/") and pattern.endswith(("/", "/i"))


def compiled(pattern: str) -> tuple[Automaton, list[str]]:
    """A regular expression's automaton, and texts of which a match holds one. Raises ValueError."""
    if pattern not in _compiled:
        from limbic_tui.checks.automaton import Automaton

        source, _, flags = pattern[1:].rpartition("/")
        automaton = Automaton(source, ignore_case=bool(flags))
        _compiled[pattern] = automaton, automaton.tree.needs()
    return _compiled[pattern]


def needs(pattern: str) -> list[str]:
    return compiled(pattern)[1] if is_regex(pattern) else [pattern.lower()]


def may_hold(patterns: list[str], text: str) -> bool:
    """False where `find` would find nothing, in the text or in any choice of its lines."""
    holds = text.lower().__contains__
    return any(any(map(holds, needs(pattern))) for pattern in patterns)


def find(patterns: list[str], text: str, limits: list[str] | None = None) -> str | None:
    """The first line that one of the patterns matches. A limit that cuts the search short is added to `limits`."""
    limits = [] if limits is None else limits
    if patterns and len(text) > MAX_TEXT:
        limits.append(TOO_LONG)
    text = text[:MAX_TEXT]
    lower = text.lower()
    for pattern in patterns:
        needed = needs(pattern)
        if not any(piece in lower for piece in needed):
            continue
        lines = [line for line in text.splitlines() if any(map(line.lower().__contains__, needed))]
        if is_regex(pattern):
            automaton = compiled(pattern)[0]
            at = automaton.first_match(lines)
            if at < 0 and automaton.gave_up():
                limits.append(TOO_HEAVY)
        else:
            at = next((at for at, line in enumerate(lines) if _phrase_at(needed[0], line.lower()) >= 0), -1)
        if at >= 0:
            return lines[at]
    return None


def asks_for(patterns: list[str], prompt: str) -> bool:
    """Whether a prompt has a pattern, and not just after a word such as "don't"."""
    for pattern in patterns if patterns and may_hold(patterns, prompt) else ():
        line = find([pattern], prompt)
        if line is not None:
            lower = line.lower().replace("’", "'")
            lead = "" if is_regex(pattern) else lower[: _phrase_at(pattern.lower(), lower)]
            clause = lead[max(lead.rfind(sign) for sign in ",.;!?") + 1 :]
            if not any(word in _NEGATIONS for word in clause.split()[-3:]):
                return True
    return False


def _phrase_at(phrase: str, line: str) -> int:
    at = line.find(phrase)
    while at >= 0:
        end = at + len(phrase)
        if not _one_word(line[at - 1 : at], phrase[:1]) and not _one_word(phrase[-1:], line[end : end + 1]):
            return at
        at = line.find(phrase, at + 1)
    return -1


def _one_word(left: str, right: str) -> bool:
    """Scripts from Chinese onwards in Unicode put no spaces between words."""
    return all((char.isalnum() or char == "_") and char < "\u2e80" for char in (left, right))
