"""The local miner: finds the lessons that repeat across sessions, and the standing instructions said only once."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from limbic_tui.model.candidate import Candidate
from limbic_tui.model.event import MAY_TEACH, Event
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.mining import ranking
from limbic_tui.propose.mining.evidence import Member, subject
from limbic_tui.propose.mining.gathering import Gathered, gather
from limbic_tui.propose.mining.templates import Habits, filled
from limbic_tui.propose.mining.wording import USABLE, Wording, instruction
from limbic_tui.text.catalogue import ORIGIN, concepts, families, recognise
from limbic_tui.text.clauses import clause, clauses, plain_terms
from limbic_tui.text.remarks import Remark, lasting, remark
from limbic_tui.text.similarity import Rarity, Vector, cohesion, dot, total
from limbic_tui.text.stance import stance

MINER = "lessons"
SHARED = 0.15  # likeness to the other members that a sentence needs to speak for them
MOST_COMPARED = 100  # members whose words are compared with each other
STANDING = 0.4  # an instruction said once must be about this likely a lesson, unless it says that it is meant to last
CLEAR = 0.6  # and its wording must be better than usable, as no second prompt explains it
VERBATIM = 0.6  # likeness from which prompts are one sentence, which may then say more than the catalogue
PLAIN = 0.9  # a sentence of this quality is as good as any
CONTRAST = 1.25  # in favour of a sentence that says both what to do and what not to
SPOKESMEN = 12  # members whose sentences are tried as the wording
SHOWN = 0.08  # a card with less chance than this of being right costs more trust than it brings
SHOWN_AS_SAID = 0.2  # a wrong card from the catalogue is still sound advice; one in their words is a stray task
ALONE = 0.25  # the rank of an instruction said once: below every repeat that is fairly sure
OWN_RIGHT = 0.4  # a family this likely stands though a better card cites its prompts, which then give two lessons
_LASTING = re.compile(
    r"(?i)from now on|going forward|^(?:\w+[,:] |please )?(?:always|never) |以后|以後|今后|今後|これから|앞으로"
)


class Group(NamedTuple):
    """Prompts that teach one thing, with its wording and what the ranking knows of it."""

    members: list[Remark]
    family: str
    text: str
    check: dict[str, Any] | None
    features: ranking.Facts


def candidates(found: Sequence[Group], models: ranking.Models | None = None) -> list[Candidate]:
    """The groups that are worth a card, best first. One that mostly cites what a better one does is left out."""
    weights = (models or ranking.shipped()).group
    ranked = [(ranking.chance(group.features, weights) if group.features else ALONE, group) for group in found]
    cited: set[str] = set()
    kept = []
    for chance, group in sorted(ranked, key=lambda pair: (not pair[1].features, -pair[0], pair[1].text)):
        ids = [member.event.id for member in group.members]
        fresh = 2 * sum(id in cited for id in ids) < len(ids) or (group.family and chance >= OWN_RIGHT)
        if fresh and chance >= (SHOWN if group.family else SHOWN_AS_SAID):
            cited.update(ids)
            kept.append(_candidate(group, chance))
    return sorted(kept, key=lambda candidate: -candidate.rank)


def lesson_groups(
    remarks: Sequence[Remark], habits: Habits, minimum: int = 2, models: ranking.Models | None = None
) -> list[Group]:
    """Every group that has a usable wording, however weak."""
    rarity = Rarity(said.terms for said in remarks)
    gathered = gather(remarks, rarity, (models or ranking.shipped()).member)
    found = [_worded(each, rarity, habits) for each in gathered if _repeats(each, minimum)]
    found += [_alone(said) for said in remarks if _standing(said)]
    return [group for group in found if group]


def completed(candidate: Candidate) -> Candidate:
    """A sentence from outside the catalogue gets the check that follows from it, and its family's advice."""
    if candidate.origin.startswith(ORIGIN):
        return candidate
    advice = [families()[name].advice for name in sorted(recognise(clauses(candidate.text)))]
    check = candidate.check or check_from(candidate.text)
    return replace(candidate, check=check, advice=candidate.advice or next(filter(None, advice), ""))


def reworded(events: Sequence[Event], habits: Habits, other_than: str) -> Candidate:
    """The best wording for prompts that the person has put together, however weak: at worst, one of them as it is."""
    members = [remark(event) for event in events]
    rarity = Rarity(member.terms for member in members)
    common = sorted(frozenset.intersection(*(member.families for member in members)))
    gathered = (Gathered(family, [Member(said, 1.0) for said in members], members) for family in (*common, ""))
    options = [group for each in gathered if (group := _worded(each, rarity, habits))]
    own = [worded for event in events for part in clauses(event.text) if (worded := instruction(part))]
    texts = [worded.text for worded in sorted(own, key=lambda worded: -worded.quality)] + [e.text for e in events]
    options += [Group(members, "", text, None, {}) for text in texts if text]
    return _candidate(
        next((group for group in options if group.text != other_than), Group(members, "", other_than, None, {})), 0.0
    )


def _repeats(gathered: Gathered, minimum: int) -> bool:
    """A chore that is only asked for again is no lesson. Outside the catalogue, only corrections count."""
    members = [member.said for member in gathered.members]
    if gathered.family:
        taught = not families()[gathered.family].chore or any(each.event.label in MAY_TEACH for each in members)
    else:
        members = [each for each in members if each.event.label in MAY_TEACH]
        taught = any(each.event.lesson for each in members)
    return taught and len({member.conversation for member in members}) >= minimum


def _worded(gathered: Gathered, rarity: Rarity, habits: Habits) -> Group | None:
    family, members = gathered.family, [member.said for member in gathered.members]
    vectors = [rarity.vector(member.terms) for member in members[:MOST_COMPARED]]
    own = _clearest(members, vectors, rarity) or gathered.wording
    template = filled(families()[family], [member.event for member in members], habits) if family else None
    if template and not (own and _says_more(own, template[0], gathered, cohesion(vectors))):
        return Group(members, family, *template, _facts(gathered, 1.0))
    return own and Group(members, "", own.text, None, _facts(gathered, own.quality))


def _facts(gathered: Gathered, wording: float) -> ranking.Facts:
    """`mass` is the expected number of conversations with this lesson. A mere `pair` of prompts is often chance."""
    best: dict[str, float] = {}
    for said, fit in gathered.members:
        best[said.conversation] = max(fit, best.get(said.conversation, 0.0))
    size = len(gathered.members)
    return {
        "mass": math.log(sum(best.values()) + 0.01),
        "fit": ranking.log_odds(sum(member.fit for member in gathered.members) / size),
        "subject": subject(gathered.around),
        "catalogued": float(bool(gathered.family)),
        "wording": wording,
        "chore": float(bool(gathered.family) and families()[gathered.family].chore),
        "pair": float(size == 2),
    }


def _says_more(own: Wording, template: str, gathered: Gathered, alike: float) -> bool:
    """Whether the prompts name something that the family knows nothing of, as "never edit gen/ by hand" does.

    A ban from the catalogue would then forbid too much, so there it is enough that most of them do.
    """
    bans = own.text.startswith(("Do not", "Never")) and template.startswith(("Do not", "Never"))
    if alike < VERBATIM and not bans:
        return False
    spoken = recognise(clauses(own.text))
    compound = spoken - {gathered.family} and not (bans and gathered.family in spoken)  # each lesson has its own card
    if compound or own.quality < CLEAR or families()[gathered.family].advice:
        return False
    words = (clause(word) for word in re.findall(r"[A-Za-z][\w./-]+", own.text, re.A))
    named = {term for word in words if concepts(gathered.family).isdisjoint(word.places) for term in word.terms}
    particular = named - plain_terms() - set(clause(template).terms)
    most = max((sum(term in member.said.terms for member in gathered.members) for term in particular), default=0)
    return most > len(gathered.members) / 2 if bans else most == len(gathered.members)


def _clearest(members: list[Remark], vectors: list[Vector], rarity: Rarity) -> Wording | None:
    """The usable sentence that best says what the other members say too."""
    summed = total(vectors)
    best: tuple[float, Wording] | None = None
    for member, own in zip(members[:SPOKESMEN], vectors, strict=False):
        for part in lasting(clauses(member.event.text)):
            vector = rarity.vector(part.terms)
            shared = (dot(vector, summed) - dot(vector, own)) / max(len(vectors) - 1, 1)
            if shared >= SHARED and (worded := instruction(part)) and worded.quality >= USABLE:
                # "Use A, not B" tells the agent more than "Always use A", and gives a check.
                score = min(worded.quality, PLAIN) ** 2 * shared**0.5 * (CONTRAST if all(stance(worded.text)) else 1)
                best = (score, worded) if best is None or score > best[0] else best
    return best and best[1]


def _standing(said: Remark) -> bool:
    event = said.event
    if event.via == "memory":
        return True
    declared = event.label == "directive" or (_LASTING.search(event.text) and "long" not in event.tags)
    return bool(declared and event.lesson) or ("always" in said.moods and said.belief >= STANDING)


def _alone(said: Remark) -> Group | None:
    """A standing instruction keeps the person's own words, since nothing else says what they meant."""
    parts = lasting(clauses(said.event.text))
    marked = [c for c in parts if "always" in c.places or "never" in c.text.lower()]
    if not marked and (said.event.via == "memory" or said.event.labeller != "local"):
        marked = parts
    best = max(filter(None, map(instruction, marked)), key=lambda worded: worded.quality, default=None)
    if best is None or best.quality < CLEAR:
        return None
    return Group([said], "", best.text, None, {})


def _candidate(group: Group, chance: float) -> Candidate:
    return Candidate(
        text=group.text,
        evidence=tuple(member.event for member in group.members),
        rank=chance,
        origin=ORIGIN + group.family if group.family else "sentence",
        check=group.check,
        advice=families()[group.family].advice if group.family else "",
    )
