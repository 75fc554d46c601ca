"""Picks, from what earlier sessions said, the instructions that are worth an offer if they are typed again."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from limbic_tui.core.retyping import BEST_FIT, gives, sentences_of, telling
from limbic_tui.model.said import Said
from limbic_tui.propose.mining.wording import USABLE, Wording, instruction
from limbic_tui.text.clauses import clause
from limbic_tui.text.keys import filler_keys, is_steering, marking_keys
from limbic_tui.text.phrases.index import PRIOR_PROMPTS, Index
from limbic_tui.text.phrases.reading import Flags, Floats

RECENT = 1500  # prompts that are read
MOST_TRIED, MOST = 400, 150  # phrases that are worded, and instructions that the hook gets; both bound the work
LONGEST = 30  # words
GIVES = 0.75  # share of an instruction's keys that a sentence must have, to be counted as giving it
# Rounded weights of a logistic regression on pairs of prompts. They are for: the log of its keys' rarity; the odds that
# such a phrase is repeated; the quality of its wording; a standing form; the odds that its prompt is a lesson; the log
# of the number of prompts since; and the log of the number of sessions that gave it, with the present one.
RARITY, WISH, QUALITY, STANDING, LESSON, SINCE, SESSIONS, BIAS = 0.5, 0.5, 1.35, 0.35, 0.08, -0.25, 0.7, -3.25
MOST_SESSIONS = 3  # more add nothing, since steering is typed in every session
SURE = 0.7  # the log odds from which an offer is made
# The trained odds know only what other people repeat. So a plain instruction has at least these odds, at which a
# sentence with all of its keys gets an offer: a standing one after one session, and a bare order after two.
WORD_FOR_WORD, PLAIN_ORDER = -1.9, 0.6
RETYPED = 1.5  # what a second or third copy adds to a phrase's claim to be tried


class Instruction(NamedTuple):
    wording: Wording
    standing: bool
    keys: frozenset[str]
    givers: list[int]  # the places of the prompts that give it


class Earlier:
    """Reads each prompt and phrase once, so that it can be asked about many stretches of one history."""

    def __init__(self, index: Index, first: int = 0) -> None:
        """Prompts before the place `first` are left unread."""
        self._index, self._first = index, first
        self._holders: dict[str, set[tuple[int, str]]] = defaultdict(set)  # by key: a prompt, and a sentence of it
        for at, event in enumerate(index.prompts.events[first:], first):
            for sentence in sentences_of(event.text):
                for key in telling(sentence, filler_keys()):
                    self._holders[key].add((at, sentence))
        self._sayers = {key: np.unique([at for at, _ in held]) for key, held in self._holders.items() if len(held) > 1}
        self._phrases = np.flatnonzero((index.prompt >= first) & (index.reading.size <= LONGEST))[::-1]
        numbers: dict[str, int] = {}
        texts = (index.text(phrase).lower().rstrip(".!") for phrase in self._phrases.tolist())
        self._copy = np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int64)
        self._read: dict[int, Instruction | None] = {}

    def likeliest(self, known: Flags | None = None) -> list[Said]:
        """`known` marks the prompts that may be drawn on."""
        known = np.ones(len(self._index.prompts.events), bool) if known is None else known
        best: dict[frozenset[str], Said] = {}
        for keys, said in self._scored(known):
            if keys not in best or said.odds > best[keys].odds:
                best[keys] = said
        return sorted(best.values(), key=lambda said: -said.odds)[:MOST]

    def _worth_trying(self, known: Flags, since: Floats) -> list[int]:
        """The latest copy of each phrase, the most promising first."""
        index = self._index
        usable = known[index.prompt[self._phrases]]
        _, latest, copies = np.unique(self._copy[usable], return_index=True, return_counts=True)
        phrases = self._phrases[usable][latest]
        claim = index.wish[phrases] + RETYPED * copies.clip(max=MOST_SESSIONS) + SINCE * since[index.prompt[phrases]]
        return list(phrases[np.argsort(-claim, kind="stable")][:MOST_TRIED].tolist())

    def _scored(self, known: Flags) -> Iterator[tuple[frozenset[str], Said]]:
        """Without those that even a word-for-word repeat would not bring to an offer."""
        index, prompts, count = self._index, self._index.prompts, int(known.sum())
        since = np.log(2 + count - np.cumsum(known))

        @cache
        def rarity(key: str) -> float:
            times = known[self._sayers[key]].sum() if key in self._sayers else 1
            return math.log((count - self._first + PRIOR_PROMPTS) / (times + 1))

        for phrase in self._worth_trying(known, since):
            if phrase not in self._read:
                self._read[phrase] = self._instruction(phrase)
            if not (found := self._read[phrase]):
                continue
            givers, own = [at for at in found.givers if known[at]], index.prompt[phrase]
            sessions = len(set(prompts.conversation[givers].tolist()))
            odds = BIAS - SURE + RARITY * math.log(sum(map(rarity, found.keys))) + WISH * index.wish[phrase]
            odds += QUALITY * found.wording.quality + STANDING * found.standing + LESSON * prompts.lesson[own]
            odds += SINCE * since[own] + SESSIONS * math.log1p(min(sessions, MOST_SESSIONS))
            if _is_plain(found, sessions):
                odds = max(odds, WORD_FOR_WORD)
            if odds + BEST_FIT >= 0:
                events = [prompts.events[at] for at in givers]
                chore = bool(index.chore[phrase] > 0 and not found.standing and not any(e.lesson for e in events))
                ids, some = [event.id for event in events], sorted({event.session for event in events})[:2]
                yield found.keys, Said(found.wording.text, round(float(odds), 2), chore, ids, some)

    def _instruction(self, phrase: int) -> Instruction | None:
        typed = self._index.text(phrase)
        wording = instruction(typed)
        if not wording or wording.quality < USABLE or "://" in wording.text or "temporary" in clause(typed).places:
            return None
        keys, standing = telling(wording.text, filler_keys()), wording.standing
        if not keys or (not standing and (len(keys) < 2 or is_steering(keys))):
            return None
        shared, subjects = Counter(place for key in keys for place in self._holders[key]), marking_keys(keys)
        near = (place for place, number in shared.items() if number >= GIVES * len(keys))
        givers = {at for at, sentence in near if gives(sentence, wording.text, subjects)}
        givers.add(int(self._index.prompt[phrase]))
        return Instruction(wording, standing, frozenset(keys), sorted(givers))


def _is_plain(found: Instruction, sessions: int) -> bool:
    """Whether typing it once more is a repeat, whatever it is about. One with a number names the task of its day."""
    if any(word.strip("#.,").isdigit() for word in found.wording.text.split()) or not marking_keys(set(found.keys)):
        return False
    return found.standing or (sessions > 1 and found.wording.quality >= PLAIN_ORDER)


def earlier_instructions(index: Index) -> list[Said]:
    return Earlier(index, max(len(index.prompts.events) - RECENT, 0)).likeliest()
