"""Chooses a card's sentence: the stretch of one prompt that says most of what the others say too, and least else."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from limbic_tui.propose.mining.ranking import STEERING, steers
from limbic_tui.propose.mining.shared import Shared, Support
from limbic_tui.propose.mining.stretches import stretches, without_references
from limbic_tui.propose.mining.wording import USABLE, Wording, instruction, is_english
from limbic_tui.text.opposition import sides
from limbic_tui.text.parts import parts
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.terms import names

SPOKESMEN = 15  # the surest members, whose words are tried
TRIED, MOST_TRIED = 6, 30  # stretches that are worded, which is slow; more are while one could still be the best
QUALITY_POWER = 1.3
MOSTLY = 0.5  # the purity that a sentence needs
HOPELESS = 0.15  # a wording of less quality is a remark that points at something of that day
CONTRAST = 1.35  # in favour of a sentence that says both what to do and what not to
ONLY_STEERS = 0.4  # what is left of a sentence that names nothing but routine
ROUTINE = STEERING | {"change", "main", "latest", "git", "github"}
USUAL = 0.4  # the share of the other members from which a name belongs in the sentence
MOST_ADDED = 4  # sentences that are tried for such a name


class Sentence(NamedTuple):
    wording: Wording
    support: Support

    @property
    def only_steers(self) -> bool:
        """As "Commit and push" does. With a ban or a moment, it would be an instruction."""
        return steers(self.wording.text.replace("pull request", "PR"), ROUTINE) and not self.wording.standing

    @property
    def stands_alone(self) -> bool:
        """Whether it is an instruction, and names nothing that only one day's task had."""
        return self.wording.quality >= USABLE and not self.only_steers and not self.support.private

    @property
    def worth(self) -> float:
        contrast = CONTRAST if all(sides(self.wording.text).stance) else 1
        form = contrast * (ONLY_STEERS if self.only_steers else 1) * self.wording.quality**QUALITY_POWER
        return float(self.support.worth * form)


def sentences(index: Index, phrases: Sequence[int], most: int = 1) -> list[Sentence]:
    """The best first, each of at `most` so many sentences. `phrases` are the members, surest first."""
    shared = Shared(index, phrases[: 2 * SPOKESMEN])
    english = 2 * sum(map(is_english, shared.texts)) >= len(shared.texts)
    cut = {
        stretch
        for phrase, text in zip(phrases[:SPOKESMEN], shared.texts, strict=False)
        for stretch in stretches(text, int(index.reading.start[phrase]), int(index.reading.end[phrase]), most, shared)
    }
    supports = {each: shared.support(each) for each in cut if shared.purity(each) >= MOSTLY}
    promising = sorted(((own.worth, each) for each, own in supports.items()), reverse=True)
    scored: dict[Sentence, float] = {}
    for worth, stretch in promising[:MOST_TRIED]:
        if len(scored) >= TRIED and worth <= max(scored.values()):
            break
        if (worded := _instructions(stretch, english)) and worded.quality >= HOPELESS:
            sentence = Sentence(worded, shared.support(worded.text))
            scored[sentence] = sentence.worth
    found = (each for each, worth in scored.items() if worth and each.support.purity >= MOSTLY)
    best = sorted(found, key=lambda each: (-scored[each], len(each.wording.text), each.wording.text))
    return [_with_names(best[0], shared, english), *best[1:]] if best else []


def _with_names(sentence: Sentence, shared: Shared, english: bool) -> Sentence:
    """A bare order gets a second sentence of the person's, if that has a name which most of the prompts have."""
    wording = sentence.wording
    lacking = shared.names_from(USUAL) - names(wording.text)
    if wording.standing or not lacking or any(name in wording.text.lower() for name in lacking):
        return sentence
    said = {each for text in shared.texts[:SPOKESMEN] for each in _whole_sentences(text) if names(each) & lacking}
    for each in sorted(said, key=lambda each: (-shared.support(each).worth, each))[:MOST_ADDED]:
        added = instruction(without_references(each, shared), english)
        if not added or added.quality < USABLE or not names(added.text) & lacking:
            continue
        own, both = shared.support(added.text), Wording(f"{wording.text} {added.text}", wording.quality)
        if own.weakest >= MOSTLY and not own.private:
            says_it_all = own.coverage >= 0.9 * shared.support(both.text).coverage
            return Sentence(added, own) if says_it_all else Sentence(both, shared.support(both.text))
    return sentence


def _whole_sentences(text: str) -> list[str]:
    found = (list(own) for _, own in groupby(parts(text), attrgetter("sentence")))
    return [text[own[0].start : own[-1].end] for own in found]


def _instructions(stretch: str, english: bool) -> Wording | None:
    """Each sentence is worded alone, and the whole is as good as the worst."""
    worded = [instruction(sentence, english) for sentence in _whole_sentences(stretch)]
    if not (kept := [each for each in worded if each]) or len(kept) < len(worded):
        return None
    return Wording(" ".join(each.text for each in kept), min(each.quality for each in kept))
