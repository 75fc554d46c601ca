"""Reads what a sentence asks for and what it forbids, and tells whether two sentences give the same instruction.

The hook needs this, so it uses the standard library alone. `text.same` builds on it for everything else.
"""

from __future__ import annotations

from limbic_tui.core.tokens import KEY_LETTERS, stem, words_of

SAME_KEYS = 0.75  # share of an instruction's keys that a passage must have to give it
ASKED, BANNED, NAMED = "asked", "banned", "named"  # in "In tests, use pnpm, not npm": pnpm, npm and tests
BANS = frozenset(("never", "not", "no", "dont", "avoid", "cannot", "mustnt", "shouldnt", "without"))
_ASKS = frozenset(("use", "prefer", "always"))
_SMALL = "a an the to of in on for and is are be it its this that with you your we do must should please any all ever"
_FILLER = frozenset((*_SMALL.split(), "instead"))
_UNTELLING = _FILLER | BANS | _ASKS | {"rather", "than", "over"}
_IN_PLACE_OF = ("instead of", "rather than")
_SENTENCE_ENDS = (". ", "! ", "? ", "; ")


class Demands:
    """`stems` has the telling words of a text in their order, each with its role. The sets hold their keys."""

    __slots__ = ("asked", "banned", "keys", "stems")

    def __init__(self, text: str) -> None:
        text = " ".join(text.lower().split())
        for phrase in _IN_PLACE_OF:
            text = text.replace(phrase, "not")
        for end in _SENTENCE_ENDS:
            text = text.replace(end, "\n")
        self.stems = [each for sentence in text.split("\n") for each in _stems(sentence)]
        by_role: dict[str, set[str]] = {ASKED: set(), BANNED: set(), NAMED: set()}
        for word, role in self.stems:
            by_role[role].add(word[:KEY_LETTERS])
        self.keys = by_role[ASKED] | by_role[BANNED] | by_role[NAMED]
        self.asked = by_role[ASKED] - by_role[BANNED]
        self.banned = by_role[BANNED] - by_role[ASKED] - by_role[NAMED] or by_role[BANNED]

    def essence(self) -> tuple[tuple[str, bool], ...]:
        """Equal for two wordings of one instruction: each telling word, and whether it is forbidden."""
        return tuple([(word, role == BANNED) for word, role in self.stems])

    def keys_needed(self) -> float:
        """How many of its keys a passage must have to give this instruction."""
        return SAME_KEYS * len(self.keys)

    def given_by(self, passage: Demands) -> bool:
        """Whether a passage gives this instruction, in these words or nearly. The passage may say more."""
        if len(self.keys) <= 1:  # one word in common is no sign, unless the passage has no other
            return bool(self.keys) and self.essence() == passage.essence()
        return len(self.keys & passage.keys) >= self.keys_needed() and not self.opposes(passage)

    def opposes(self, other: Demands) -> bool:
        """Whether they forbid different ones of the things that both name, or one forbids all that the other wants."""
        shared = self.keys & other.keys
        ours, theirs = self.banned & shared, other.banned & shared
        if ours.isdisjoint(theirs):
            return bool(ours or theirs)
        return _all_among(self.asked & shared, theirs) or _all_among(other.asked & shared, ours)


def telling_keys(words: list[str]) -> set[str]:
    """The keys of the words that name what an instruction is about."""
    return {stem(word)[:KEY_LETTERS] for word in words if word not in _UNTELLING}


def _all_among(some: set[str], others: set[str]) -> bool:
    return bool(some) and some <= others


def _stems(sentence: str) -> list[tuple[str, str]]:
    """A ban holds to the end of its sentence, or up to a clause that starts by asking: "Never use npm, use pnpm"."""
    found, role = [], NAMED
    for clause in sentence.split(","):
        before = ""
        for word in words_of(clause):
            if word in BANS or (word == "over" and role == ASKED):
                lifts = role == BANNED and (word == "without" or before in BANS)  # "never commit without tests"
                role = ASKED if lifts else BANNED
            elif word in _ASKS:
                role = BANNED if role == BANNED and before else ASKED
            elif word not in _FILLER:
                found.append((stem(word), role))
            before = word
        if before in BANS:  # "If it fails, do not" forbids something that it does not name
            found.append(("not", BANNED))
    return found
