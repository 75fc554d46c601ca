"""Reads a text as clauses, the concepts of `rules/words.yaml` in them, and the terms that tell its subject."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from limbic_tui.model.shipped import shipped
from limbic_tui.store.rule_format import load_yaml
from limbic_tui.text.tokens import DENSE, SPACED_WORD, fold, is_dense, without_ending

DENSE_WORD = 2.5  # characters of a script without spaces that count as one word of distance
PAUSE = 2  # words of distance that a comma counts as
NEGATION = 2.5  # words from a negation to the middle of what it governs
STEM = 7  # letters kept of a word, which stands in for a stemmer in every language with endings
_BREAK = re.compile(r"(?<=[.!?;])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\betc\.)\s+|(?<=[。！？；])|\s[-–—•]\s|\s…\s|\.{2,}\s")
_TOKEN = re.compile(rf"([{DENSE}]+(?: [{DENSE}]+)*\??)|{SPACED_WORD}")
_TOKEN_OR_PAUSE = re.compile(_TOKEN.pattern + "|[,、]")
_VERB_LAST = re.compile("[\u3040-\u30ff\uac00-\ud7af]")  # Japanese and Korean negate what came before
_NAME = re.compile(r"[a-z0-9]+(?:[-_./:][a-z0-9]+)+")
_LINK = re.compile(r"https?://\S+")
COMPLAINT = re.compile(r"(?i)\b(?:why (?:did|do|are) you|you (?:keep|ran|\w+ed))\b(?! not| to)|为什么[又要用]|怎么又")
_TOOLS = frozenset({"just", "make", "go", "next"})  # filler words, but for where a tool's name is expected
_BEFORE_TOOL = frozenset({"use", "using", "through", "via", "with", "prefer"})
_PARTICLES = re.compile("[\u3040-\u309f的了吗嗎呢吧啊是我你把请請这這那就都也在和 ?]+")


class Clause(NamedTuple):
    """`places` says where each concept stands, in words from the start."""

    text: str
    places: dict[str, list[float]]
    terms: tuple[str, ...]


class Lexicon(NamedTuple):
    moods: frozenset[str]
    topics: frozenset[str]
    filler: frozenset[str]
    verbs: frozenset[str]
    vague: frozenset[str]
    spaced: dict[str, list[tuple[tuple[str, ...], str]]]  # by first word: the words that must follow, and the concept
    dense: dict[str, list[tuple[str, str]]]  # by first character: the spelling, and the concept


@cache
def lexicon() -> Lexicon:
    data = load_yaml((shipped("rules") / "words.yaml").read_text("utf-8"))
    spaced, dense = defaultdict(list), defaultdict(list)
    lookalikes = {f"-{concept}": spellings for concept, spellings in data["lookalikes"].items()}
    for concept, spellings in (data["moods"] | data["topics"] | lookalikes).items():
        for spelling in dict.fromkeys(fold(spelling).strip() for spelling in spellings.split(",")):
            if is_dense(spelling):
                dense[spelling[0]].append((spelling, concept))
            else:
                first, *rest = spelling.split()
                spaced[first].append((tuple(rest), concept))
    filler, verbs, vague = (frozenset(fold(data[key]).split()) for key in ("filler", "verbs", "vague"))
    return Lexicon(frozenset(data["moods"]), frozenset(data["topics"]), filler, verbs, vague, dict(spaced), dict(dense))


@cache
def plain_terms() -> frozenset[str]:
    """The terms of verbs and of vague nouns, which prompts on any subject have."""
    return frozenset(_stem(word) for word in lexicon().verbs | lexicon().vague) | {"#change", "#place", "#helper"}


def length(text: str) -> float:
    """In words, whatever the script."""
    return sum(len(token[1]) / DENSE_WORD if token[1] else 1 for token in _TOKEN.finditer(text))


def clauses(text: str) -> list[Clause]:
    return [clause(part.strip()) for part in _BREAK.split(text) if part.strip()]


def clause(text: str) -> Clause:
    folded = _LINK.sub(" ", fold(text))
    words = [token[0] for token in _TOKEN_OR_PAUSE.finditer(folded)]
    initials = [word[0] for word in words] + [""]  # most phrases fail on the next word's first letter
    places: dict[str, list[float]] = {}
    terms = _NAME.findall(folded)
    place = 0.0
    for index, word in enumerate(words):
        if is_dense(word):
            for offset, concept in dense_concepts(word):
                places.setdefault(concept, []).append(place + offset / DENSE_WORD)
            terms += _pairs(word)
            place += len(word) / DENSE_WORD
            continue
        term, starts = _word(word)
        for rest, concept in starts:
            if not rest or (
                initials[index + 1] == rest[0][0] and _follow(rest, words[index + 1 : index + 1 + len(rest)])
            ):
                places.setdefault(concept, []).append(place)
        if index and words[index - 1] in _BEFORE_TOOL and (term or word in _TOOLS):
            terms += [term or word] * 2  # what is to be used is the heart of such a lesson
        elif term or (word in _TOOLS and f"`{word}" in folded):
            terms.append(term or word)
        place += PAUSE if word in ",、" else 1
    _place_lacking(places, folded)
    places = _meant(places, negation_follows=bool(_VERB_LAST.search(folded)))
    return Clause(text, places, (*terms, *(f"#{name}" for name in places if name in lexicon().topics)))


def _place_lacking(places: dict[str, list[float]], folded: str) -> None:
    """Files "with no" under the concept that it means here.

    An order "with no trailer" bans the trailer. A ban or a complaint "with no tests" misses the tests.
    """
    if lacking := places.pop("lacking", None):
        misses = "never" in places or COMPLAINT.search(folded)
        places.setdefault("forgot" if misses else "never", []).extend(at + 1 for at in lacking)


def _meant(places: dict[str, list[float]], negation_follows: bool) -> dict[str, list[float]]:
    """Without lookalikes, and with each negation moved onto the words that it governs."""
    for name in [name for name in places if name[0] == "-"]:
        false = places.pop(name)
        if true := [at for at in places.pop(name[1:], ()) if all(abs(at - other) > 1 for other in false)]:
            places[name[1:]] = true
    if "never" in places:
        places["never"] = [at + (-NEGATION if negation_follows else NEGATION) for at in places["never"]]
    return places


@lru_cache(maxsize=50_000)
def _word(word: str) -> tuple[str, list[tuple[tuple[str, ...], str]]]:
    """A word's term, or "" where it names no subject, and the spellings that start with it."""
    known = lexicon()
    keys = (word, *(word[:end] + "*" for end in range(2, len(word) + 1)))
    starts = [start for key in keys for start in known.spaced.get(key, ())]
    mood = any(not rest and concept in known.moods for rest, concept in starts)
    empty = mood or word in known.filler or word.isdigit() or len(word) < 2
    return "" if empty else _stem(word), starts


def _stem(word: str) -> str:
    return without_ending(word)[:STEM]


def _follow(wanted: tuple[str, ...], words: list[str]) -> bool:
    return len(wanted) == len(words) and all(
        word.startswith(want[:-1]) if want.endswith("*") else word == want
        for want, word in zip(wanted, words, strict=True)
    )


def dense_concepts(run: str) -> Iterator[tuple[int, str]]:
    dense = lexicon().dense
    for offset, character in enumerate(run):
        for spelling, concept in dense.get(character, ()):
            if run.startswith(spelling, offset):
                yield offset, concept


def _pairs(run: str) -> list[str]:
    filler = lexicon().filler
    pairs = (piece[i : i + 2] for piece in _PARTICLES.split(run) for i in range(len(piece) - 1))
    return [pair for pair in pairs if pair not in filler]
