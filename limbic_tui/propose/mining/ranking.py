"""Says how likely a group of prompts is a repeat, and not steering or a shared subject, and whether it is a chore."""

import math
import re
from functools import lru_cache

import numpy as np

from limbic_tui.text.clauses import clause, lexicon, plain_terms
from limbic_tui.text.opposition import bans
from limbic_tui.text.phrases.groups import Group
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.reading import Floats
from limbic_tui.text.phrases.weights import chance, linear
from limbic_tui.text.terms import Sort, sort_of, words

USUAL_WISH, USUAL_LESSON, USUAL_OF = -2.5, -3.5, 100  # a history's mean log odds, as if so many phrases had shown them
MANY = 12  # prompts, conversations or days; more of them make a group no likelier to be a repeat
FEW_WORDS = 5  # a prompt no longer than this is seldom more than steering
STEERING = frozenset({"commit", "push", "pr", "merge"})  # topics on which a person decides anew each time
_CALL = re.compile(r"(?:\S+ )?[/$][\w:-]+(?:\s|$)")  # of a command or skill that exists already


class Ranker:
    """Odds are taken against the history's own mean, which is lower in a language that the weights know less of."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._wish = (index.wish.sum() + USUAL_OF * USUAL_WISH) / (len(index.wish) + USUAL_OF)
        self._lesson = (index.prompts.lesson.sum() + USUAL_OF * USUAL_LESSON) / (len(index.prompt_size) + USUAL_OF)

    def repeat(self, group: Group) -> float:
        return float(chance(linear(self.facts(group), self.index.weights.repeat)))

    def shortcut(self, group: Group) -> float:
        return float(chance(linear(self.kind_facts(group), self.index.weights.shortcut)))

    def facts(self, group: Group) -> Floats:
        return np.array([*self._recurrence(group), *self._likeness(group), *self._manner(group)], np.float64)

    def kind_facts(self, group: Group) -> Floats:
        index, shares = self.index, group.chances / group.chances.sum()
        own = index.prompt[group.phrases]
        filled = index.reading.size[group.phrases] / index.prompt_size[own]
        columns = (index.chore[group.phrases], index.prompts.lesson[own], index.prompts.opens[own], filled)
        return np.array([shares @ column for column in columns])

    def _recurrence(self, group: Group) -> tuple[float, ...]:
        """A habit comes back on other days. A subject is talked through at one time."""
        prompts, own = self.index.prompts, self.index.prompt[group.phrases]
        surest = group.chances[np.sort(np.unique(prompts.conversation[own], return_index=True)[1])]
        days, time = len(set(prompts.day[own].tolist())), prompts.time[own]
        return (
            math.log(min(len(own), 5 * MANY)), math.log(min(surest.sum(), MANY)), math.log(min(days, MANY)),
            len(surest) == 2, surest[2] if len(surest) > 2 else 0, len(surest) / len(own), time.std(),
        )  # fmt: skip

    def _likeness(self, group: Group) -> tuple[float, ...]:
        """Whether the members share much, and whether other prompts have the same terms."""
        index, centre, shares = self.index, group.centre, group.chances / group.chances.sum()
        length = math.sqrt(centre.values @ centre.values)
        parts, said = (centre.values / length) ** 2, index.said[centre.terms]
        single = np.array([sort_of(term) not in (Sort.PAIR, Sort.TOPIC) for term in index.terms[centre.terms].tolist()])
        return (
            shares @ group.cosine, shares @ group.coverage, shares @ group.echo, group.chances.mean(), parts[0],
            math.log(length), min(centre.shares[single & (centre.shares > 0.4)].sum(), 4),
            parts @ np.log(said / len(shares)).clip(-1, 3), min(len(shares) / said[0], 1),
            float(parts @ (index.spread[centre.terms] / said)),
            float(parts @ index.weights.keys(index.terms[centre.terms])),
        )  # fmt: skip

    def _manner(self, group: Group) -> tuple[float, ...]:
        """Whether it reads as an instruction, and as typed by hand."""
        index, prompts, shares = self.index, self.index.prompts, group.chances / group.chances.sum()
        own, sizes = index.prompt[group.phrases], index.reading.size[group.phrases]
        lessons, whole = prompts.lesson[own], index.prompt_size[own]
        texts = [index.text(phrase) for phrase in group.phrases[:MANY].tolist()]
        letters = sum(sum(map(str.isalpha, text)) + text.count(" ") for text in texts) / sum(map(len, texts))
        return (
            shares @ index.wish[group.phrases] - self._wish, shares @ index.wish[group.phrases],
            shares @ lessons - self._lesson, np.sort(lessons)[-2:][0], shares @ prompts.corrective[own],
            shares @ prompts.accepts[own], shares @ prompts.opens[own], shares @ np.log1p(sizes),
            shares @ np.log1p(whole), shares @ (whole <= FEW_WORDS), shares @ (sizes / whole), letters,
            len({prompts.events[at].text for at in own.tolist()}) / len(own),
            sum(text[-1] in "?？" for text in texts) / len(texts),
            sum(bool(_CALL.match(text)) for text in texts) / len(texts), sum(map(steers, texts)) / len(texts),
        )  # fmt: skip


@lru_cache(maxsize=20_000)
def steers(text: str, steps: frozenset[str] = STEERING) -> bool:
    """Whether a phrase names nothing but a step such as a commit, as "ok, open a PR" does. A ban is no steering."""
    said = [_topics(word) for word in words(text)]
    return all(topics <= steps for topics in said) and not bans(text)


@lru_cache(maxsize=20_000)
def _topics(word: str) -> frozenset[str]:
    """What a word speaks of: its concepts, or else itself. A verb or a filler speaks of nothing."""
    read = clause(word)
    return frozenset(read.places.keys() & lexicon().topics or set(read.terms) - plain_terms())
