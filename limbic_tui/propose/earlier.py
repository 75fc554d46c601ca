"""Picks, from what earlier sessions said, the instructions that are worth an offer if they are typed again."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from limbic_tui.core.retyping import COVERAGE, DOUBLING, PURITY, STEERING_KEYS, sentences_of, telling
from limbic_tui.model.said import Said
from limbic_tui.propose.mining.wording import USABLE, Wording, instruction
from limbic_tui.text.clauses import clause
from limbic_tui.text.keys import filler_keys, subject_keys
from limbic_tui.text.opposition import opposes
from limbic_tui.text.phrases.index import PRIOR_PROMPTS, Index
from limbic_tui.text.phrases.reading import Flags

RECENT = 1500  # prompts that are read
MOST_TRIED, MOST = 400, 120  # phrases that are worded, and instructions that the hook gets; both bound the work
LEAST_WISH = -3.0  # log odds; a phrase under this is hardly ever repeated
LONGEST = 30  # words
GIVES = 0.75  # share of an instruction's keys that a sentence must have, to be counted as giving it
# The weights of the regression that docs/offers.md describes, for: the log of its keys' rarity; the odds that such
# a phrase is repeated; the quality of its wording; a standing form; the odds that its prompt is a lesson; the log of
# the number of prompts since; and the log of the number of days on which it was said, with today.
RARITY, WISH, QUALITY, STANDING, LESSON, SINCE, DAYS, BIAS = 0.5, 0.5, 1.35, 0.35, 0.08, -0.25, 0.7, -3.25
MOST_DAYS = 3  # what is said on more days and has no card is as likely steering
SURE = 0.9  # the log odds from which an offer is made


class Earlier:
    """Reads each prompt and phrase once, so that it can be asked about many stretches of one history."""

    def __init__(self, index: Index, first: int = 0) -> None:
        """Prompts before the place `first` are left unread."""
        self._index, self._first = index, first
        self._holders: dict[str, set[tuple[int, int]]] = defaultdict(set)  # by key: a prompt, and a sentence of it
        for at, event in enumerate(index.prompts.events[first:], first):
            for number, sentence in enumerate(sentences_of(event.text)):
                for key in telling(sentence, filler_keys()):
                    self._holders[key].add((at, number))
        self._sayers = {key: np.unique([at for at, _ in held]) for key, held in self._holders.items() if len(held) > 1}
        self._read: dict[int, tuple[Wording, frozenset[str], list[int]] | None] = {}

    def likeliest(self, known: Flags | None = None) -> list[Said]:
        """`known` marks the prompts that may be drawn on."""
        index = self._index
        known = np.ones(len(index.prompts.events), bool) if known is None else known
        read = known[index.prompt] & (index.prompt >= self._first)
        worth = np.flatnonzero(read & (index.wish > LEAST_WISH) & (index.reading.size <= LONGEST))
        best: dict[frozenset[str], Said] = {}
        for keys, said in self._scored(worth[np.argsort(-index.wish[worth])][:MOST_TRIED].tolist(), known):
            if keys not in best or said.odds > best[keys].odds:
                best[keys] = said
        return sorted(best.values(), key=lambda said: -said.odds)[:MOST]

    def _scored(self, phrases: list[int], known: Flags) -> Iterator[tuple[frozenset[str], Said]]:
        """Without those that even a word-for-word repeat would not bring to an offer."""
        index, prompts = self._index, self._index.prompts
        so_far = np.cumsum(known).tolist()
        rarities: dict[str, float] = {}
        for phrase in phrases:
            if phrase not in self._read:
                self._read[phrase] = self._instruction(phrase)
            if not (found := self._read[phrase]):
                continue
            (wording, keys, givers), own = found, index.prompt[phrase]
            givers = [at for at in givers if known[at]]
            for key in keys - rarities.keys():
                times = known[self._sayers[key]].sum() if key in self._sayers else 1
                rarities[key] = math.log((so_far[-1] - self._first + PRIOR_PROMPTS) / (times + 1))
            odds = BIAS - SURE + RARITY * math.log(sum(rarities[key] for key in keys)) + WISH * index.wish[phrase]
            odds += QUALITY * wording.quality + STANDING * wording.standing + LESSON * prompts.lesson[own]
            odds += SINCE * math.log(2 + so_far[-1] - so_far[own])
            odds += DAYS * math.log1p(min(len(set(prompts.day[givers])), MOST_DAYS))
            if odds + COVERAGE + PURITY + DOUBLING * (len(keys) // 2).bit_length() >= 0:
                events = [prompts.events[at] for at in givers]
                chore = bool(index.chore[phrase] > 0 and not wording.standing and not any(e.lesson for e in events))
                sessions = sorted({event.session for event in events})[:2]
                yield keys, Said(wording.text, round(float(odds), 2), chore, [e.id for e in events], sessions)

    def _instruction(self, phrase: int) -> tuple[Wording, frozenset[str], list[int]] | None:
        """A phrase's wording and keys, and the places of the prompts that give it."""
        typed, events = self._index.text(phrase), self._index.prompts.events
        wording = instruction(typed)
        if not wording or wording.quality < USABLE or "://" in wording.text or "temporary" in clause(typed).places:
            return None
        if len(keys := telling(wording.text, filler_keys())) < (
            STEERING_KEYS if wording.standing else STEERING_KEYS + 1
        ):
            return None
        shared, subjects = Counter(place for key in keys for place in self._holders[key]), subject_keys(keys)
        near = (place for place, number in shared.items() if number >= GIVES * len(keys))
        named = {p[0] for p in near if sum(p in self._holders[key] for key in subjects) >= GIVES * len(subjects)}
        givers = {at for at in named if not opposes(events[at].text, wording.text)} | {int(self._index.prompt[phrase])}
        return wording, frozenset(keys), sorted(givers)


def earlier_instructions(index: Index) -> list[Said]:
    return Earlier(index, max(len(index.prompts.events) - RECENT, 0)).likeliest()
