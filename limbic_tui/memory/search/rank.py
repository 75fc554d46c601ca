"""One ranking of memories by keywords, meaning, links and time, with the reason for each result."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from limbic_tui.detect.labelling.exchange import Exchange
from limbic_tui.detect.labelling.labeller import judge
from limbic_tui.detect.labelling.weights import Weights
from limbic_tui.memory.search.index import Index
from limbic_tui.memory.search.strength import Past, strength
from limbic_tui.memory.search.when import Span, span_in
from limbic_tui.model.memory import LESSON, PROMPT, Memory, Recall
from limbic_tui.model.text import SHORT_ID
from limbic_tui.model.transcript import Prompt
from limbic_tui.text.clauses import plain_terms
from limbic_tui.text.features import Features, features
from limbic_tui.text.postings import Scores
from limbic_tui.text.same import near_copy

# Each weighs the root of a cosine, so that several weak signs of one subject count for more than one strong sign.
WEIGHTS = {"terms": 0.45, "words": 0.7, "grams": 1.1, "topics": 0.25, "families": 0.5}
MEANING = 1.0  # the weight of an embedding's cosine
TEACHING = 1.75  # the weight of both reading as a standing instruction, which is asked only of the best ...
SHORTLIST = 40  # ... this many
CLOSE_MEANING = 0.3  # unrelated sentences reach about 0.2
CLOSE_SPELLING = 0.2  # below this, shared letters are chance
STRENGTH, WEAKEST = 0.15, 0.01  # a score is multiplied by this power of strength: 0.7 for one about to be pruned
CONTRADICTED = 0.7
SEEDS, SPREAD = 3, 0.3  # the best results lend this much of their score to what they are linked to
OUT_OF_TIME = 0.3  # what is left of a match from another time than the one asked for
IGNORED = 0.02  # what each recall that went unused takes, ...
MOST_IGNORED = 10  # ... up to this many
COPY_WORDS = 0.4  # the cosine of their words from which two texts are compared as possible copies
LONG_QUERY = 12  # terms; a time that so long a text names is part of its story, and no filter
_QUESTION = re.compile(r"(?i)\s*(?:wh(?:at|ich|ere|en|o|y)|how)\b(?!.*\b(?:you|u)\b).{,100}$")
_OPEN = re.compile(  # a question for all memories of one kind, which names its group
    r"(?i)\W*(?:(?:what|did|do|have|has|was|were|been|are|we|i|the|my|our|all|so far)\W+)*"
    r"(?:(?P<fact>deci(?:ded?|sions))|(?P<opinion>prefer(?:ences)?))(?: so far)?\W*"
)
_ASKING = frozenset(features("what happened did we do learn decide decided anything everything memories").terms)


class Match(NamedTuple):
    memory: Memory
    score: float
    why: tuple[str, ...]
    literal: bool  # it has words of the query
    copies: tuple[Memory, ...] = ()  # near copies that match too, and are not results of their own


class Library:
    """Memories, made ready for any number of queries. `texts` are what each is found by."""

    def __init__(self, memories: Sequence[Memory], texts: Sequence[str], past: Past) -> None:
        self.labeller: Weights | None = None  # other weights than the shipped ones, for a benchmark
        self.memories, self.texts, self.past = memories, texts, past
        self.places = {memory.id: at for at, memory in enumerate(memories)}
        self.index = Index(texts)
        self._weights = np.array([weight_of(memory, past) for memory in memories], np.float32)
        self._times = np.array([memory.last for memory in memories], str)

    def add(self, recall: Recall) -> None:
        self.past.add(recall)
        for at in (self.places[id] for id in recall.given if id in self.places):
            self._weights[at] = weight_of(self.memories[at], self.past)

    def search(
        self, query: str, now: datetime, limit: int, allowed: Callable[[Memory], bool], meaning: Scores | None = None
    ) -> list[Match]:
        """`meaning` is an embedding's cosine of the query with each text."""
        span, rest = span_in(query, now)
        rest = _subject(rest)
        asked = features(rest)
        if not span and (wanted := _OPEN.fullmatch(query)):
            return self.listed(limit, lambda memory: memory.kind == wanted.lastgroup and allowed(memory))
        if len(asked.terms) > LONG_QUERY:
            span, asked = None, features(query)
        timely = (self._times >= span.start) & (self._times <= span.end) if span else np.zeros(len(self.texts), bool)
        only_time = span is not None and _ASKING.issuperset(asked.terms)
        scores, literal = self._relevance(asked, meaning)
        if shortlist := [] if only_time else list(islice(self._ranked(scores * self._weights, allowed), SHORTLIST)):
            own, *others = self._teaching([query, *(self.texts[at] for at in shortlist)])
            scores[shortlist] += TEACHING * np.sqrt(own * np.array(others))
        if span:
            scores = timely * (1 + scores) if only_time else scores * np.where(timely, 1, OUT_OF_TIME)
        scores = scores * self._weights
        lenders = {} if only_time else self._spread(scores, list(islice(self._ranked(scores, allowed), SEEDS)))
        return [
            Match(
                self.memories[at],
                round(float(scores[at]), 4),
                self._why(at, rest, asked, meaning, span if timely[at] else None, lenders.get(at)),
                bool(literal[at] or only_time),
                copies,
            )
            for at, copies in self._best(scores, limit, allowed).items()
        ]

    def listed(self, limit: int, allowed: Callable[[Memory], bool]) -> list[Match]:
        """The strongest memories, without the prompts that are only searched."""
        best = self._best(self._weights, limit, lambda m: (m.topic not in (LESSON, PROMPT) or m.vouched) and allowed(m))
        return [Match(self.memories[at], round(float(self._weights[at]), 4), (), True, best[at]) for at in best]

    def _relevance(self, asked: Features, meaning: Scores | None) -> tuple[Scores, NDArray[np.bool_]]:
        """How well each memory matches a query. Small words and shared letters order the results, but make none."""
        like = self.index.likeness(asked)
        literal = (like["terms"] if asked.terms else like["words"]) > 0
        related = literal | (like["topics"] + like["families"] > 0) | (like["grams"] >= CLOSE_SPELLING)
        scores = np.sum([weight * np.sqrt(like[name]) for name, weight in WEIGHTS.items()], axis=0)
        if meaning is not None:
            scores, related = scores + MEANING * np.maximum(meaning, 0), related | (meaning >= CLOSE_MEANING)
        return scores * related, literal

    def _teaching(self, texts: list[str]) -> list[float]:
        """The chance that each is a lesson, if it were typed in the middle of a session."""
        judged = judge([Exchange(Prompt("", "", text), position=3) for text in texts], self.labeller)
        return [each.label.p_lesson for each in judged]

    def _ranked(self, scores: Scores, allowed: Callable[[Memory], bool]) -> Iterator[int]:
        """The places of the memories that match, best first. Of equal scores, the newer first."""
        order = np.argsort(scores, kind="stable")[::-1][: np.count_nonzero(scores > 0)]
        return (int(at) for at in order if allowed(self.memories[at]))

    def _best(self, scores: Scores, limit: int, allowed: Callable[[Memory], bool]) -> dict[int, tuple[Memory, ...]]:
        """The places of the best matches, each with its near copies from however far down the ranking."""
        best: dict[int, tuple[Memory, ...]] = {}
        taken: set[int] = set()
        for at in islice((at for at in self._ranked(scores, allowed) if at not in taken), limit):
            taken.add(at)
            alike = (other for other in self.index.worded_like(at, COPY_WORDS) if scores[other] > 0)
            copies = [
                other
                for other in alike
                if other not in taken
                and _folds(self.memories[other], self.memories[at])
                and allowed(self.memories[other])
            ]
            taken.update(copies)
            best[at] = tuple(self.memories[other] for other in copies)
        return best

    def _spread(self, scores: Scores, seeds: list[int]) -> dict[int, Memory]:
        lenders: dict[int, Memory] = {}
        for seed, score in [(self.memories[at], scores[at]) for at in seeds]:
            for at in (self.places[id] for id in (*self.past.links(seed), *seed.against) if id in self.places):
                if at not in lenders and at not in seeds:
                    scores[at] += SPREAD * max(score - scores[at], 0)
                    lenders[at] = seed
        return lenders

    def _why(
        self, at: int, query: str, asked: Features, meaning: Scores | None, span: Span | None, lender: Memory | None
    ) -> tuple[str, ...]:
        own = self.index.features[at]
        shared = set(own.terms).intersection(asked.terms) if asked.terms else set(own.words).intersection(asked.words)
        spelled = [word.strip(".,;:!?()\"'`") for word in query.split() if word.isascii() and shared & _stems(word)]
        words = list(dict.fromkeys(spelled or sorted(shared)))
        subjects = sorted((_subjects(own) & _subjects(asked)) - shared)
        reasons = (
            words and f"keywords: {', '.join(words[:5])}",
            subjects and f"subject: {', '.join(subjects[:3])}",
            meaning is not None and meaning[at] >= CLOSE_MEANING and f"meaning: {meaning[at]:.2f}",
            lender and f"linked to {lender.id[:SHORT_ID]}",
            span and f"time: {span.words}",
        )
        return tuple(str(reason) for reason in reasons if reason) or ("similar spelling",)


def weight_of(memory: Memory, past: Past) -> float:
    """What a match is multiplied by: its strength, less if agents were given it and made nothing of it."""
    unused = min(max(past.given[memory.id] - 2 * past.used[memory.id], 0), MOST_IGNORED)
    strong = math.pow(max(strength(memory, past), WEAKEST), STRENGTH)
    return strong * (1 - IGNORED * unused) * (CONTRADICTED if memory.against else 1)


def _folds(copy: Memory, first: Memory) -> bool:
    """Whether one result can stand for both. A stored memory is hidden only behind one of the same standing."""
    if copy.by != first.by or copy.vouched:
        return False
    stored = copy.topic not in (LESSON, PROMPT)
    if stored and (copy.project, copy.why, copy.against) != (first.project, first.why, first.against):
        return False
    return near_copy(copy.text, first.text)


def _subject(query: str) -> str:
    """The words of a query that name its subject.

    Of "which queue do we use" only "queue". Among few memories, its other words would seem just as rare.
    """
    if not (_QUESTION.match(query) and query.isascii()):
        return query
    return " ".join(filter(_names_subject, query.split())) or query


def _names_subject(word: str) -> bool:
    """A verb does so only if it is a topic too, as "test" and "commit" are."""
    return bool(_stems(word) - plain_terms() - _ASKING or _subjects(features(word)))


def _subjects(found: Features) -> set[str]:
    """Its topics and families, without those that prompts on any subject have."""
    return {name for name in (*found.topics, *found.families) if f"#{name}" not in plain_terms()}


def _stems(word: str) -> set[str]:
    return set(features(word).terms)
