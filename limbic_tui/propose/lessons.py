"""The local miner: finds the lessons that repeat across sessions, and the standing instructions said only once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from limbic_tui.model.event import Event
from limbic_tui.propose import ranking
from limbic_tui.propose.candidate import Candidate
from limbic_tui.propose.catalogue import ORIGIN, families, recognise
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.remarks import Remark, lasting, remark
from limbic_tui.propose.similarity import Rarity, Vector, cohesion, dot, groups, total
from limbic_tui.propose.stance import opposite, stance
from limbic_tui.propose.templates import Habits, filled
from limbic_tui.propose.wording import USABLE, Wording, instruction
from limbic_tui.propose.words import clauses

MINER = "lessons"
ALIKE = 0.3  # mean likeness within a group of prompts that no family explains
LIKELY = 0.12  # a prompt with no family's cue must be this likely a lesson to be grouped by its words alone
STRAY = 0.25  # a member this much less likely than its group's two best is about something else
STANDING = 0.5  # an instruction said once must be more likely a lesson than not
SPOKESMEN = 12  # members whose sentences are tried as the wording
SHOWN = 0.1  # a card with less chance than this of being right costs more trust than it brings


class Group(NamedTuple):
    """Prompts that teach one thing, with its wording and what the ranking knows of it."""

    members: list[Remark]
    family: str
    text: str
    check: dict[str, Any] | None
    features: dict[str, float]


def candidates(found: Sequence[Group], weights: dict[str, float] | None = None) -> list[Candidate]:
    """The groups that are worth a card, best first. A prompt is evidence for the best group that it belongs to."""
    ranked = sorted(((ranking.chance(g.features, weights), g) for g in found), key=lambda p: (-p[0], p[1].text))
    cited: set[str] = set()
    kept = []
    for chance, group in ranked:
        ids = [member.event.id for member in group.members]
        if chance >= SHOWN and 2 * sum(id in cited for id in ids) <= len(ids) - 1:
            cited.update(ids)
            kept.append(_candidate(group, chance))
    return kept


def lesson_groups(remarks: Sequence[Remark], habits: Habits, minimum: int = 2) -> list[Group]:
    """Every group that has a usable wording, however weak."""
    rarity = Rarity(said.terms for said in remarks)
    found = []
    for family, gathered in _gather(remarks, rarity):
        members = _core(gathered)
        if len({member.conversation for member in members}) >= minimum:
            found.append(_worded(members, family, rarity, habits))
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
    options = [group for family in (*common, "") if (group := _worded(members, family, rarity, habits))]
    own = [worded for event in events for clause in clauses(event.text) if (worded := instruction(clause))]
    texts = [worded.text for worded in sorted(own, key=lambda worded: -worded.quality)] + [e.text for e in events]
    options += [Group(members, "", text, None, {}) for text in texts if text]
    return _candidate(
        next((group for group in options if group.text != other_than), Group(members, "", other_than, None, {})), 0.0
    )


def _gather(remarks: Sequence[Remark], rarity: Rarity) -> Iterator[tuple[str, list[Remark]]]:
    """By the catalogue's cues, and by shared words. Where most of a group has one family's cue, the rest join it."""
    by_family: dict[str, dict[str, Remark]] = defaultdict(dict)
    for said in remarks:
        for family in sorted(said.families):
            by_family[family][said.event.id] = said
    pool = [said for said in remarks if said.belief >= LIKELY]
    for positions in groups([rarity.vector(said.terms) for said in pool], ALIKE):
        members = [pool[at] for at in positions]
        votes = Counter(family for member in members for family in sorted(member.families))
        if votes and 2 * max(votes.values()) >= len(members):
            by_family[votes.most_common(1)[0][0]] |= {member.event.id: member for member in members}
        else:
            yield from (("", side) for side in _sides(members))
    yield from ((family, list(members.values())) for family, members in by_family.items())


def _sides(members: list[Remark]) -> list[list[Remark]]:
    """Opposite lessons share their words. Those that contradict the likeliest member are a group of their own."""
    lead = stance(max(members, key=lambda member: member.belief).event.text)
    sides = defaultdict(list)
    for member in members:
        sides[opposite(stance(member.event.text), lead)].append(member)
    return list(sides.values())


def _core(members: list[Remark]) -> list[Remark]:
    """The likeliest first, without the strays."""
    ordered = sorted(members, key=lambda member: (-member.belief, member.event.id))
    return [member for member in ordered if member.belief >= STRAY * ordered[:2][-1].belief]


def _worded(members: list[Remark], family: str, rarity: Rarity, habits: Habits) -> Group | None:
    vectors = [rarity.vector(member.terms) for member in members]
    if family:
        worded = filled(families()[family], [member.event for member in members], habits)
        quality = 1.0
    else:
        clearest = _clearest(members, vectors, rarity)
        worded, quality = clearest and (clearest.text, None), clearest.quality if clearest else 0.0
    if worded is None:
        return None
    return Group(members, family, *worded, ranking.features(members, bool(family), quality, cohesion(vectors)))


def _clearest(members: list[Remark], vectors: list[Vector], rarity: Rarity) -> Wording | None:
    """The usable sentence that best says what the other members say too."""
    summed = total(vectors)
    best: tuple[float, Wording] | None = None
    for member, own in zip(members[:SPOKESMEN], vectors, strict=False):
        for clause in lasting(clauses(member.event.text)):
            vector = rarity.vector(clause.terms)
            shared = (dot(vector, summed) - dot(vector, own)) / max(len(members) - 1, 1)
            if shared >= ALIKE / 2 and (worded := instruction(clause)) and worded.quality >= USABLE:
                score = worded.quality**2 * shared**0.5
                best = (score, worded) if best is None or score > best[0] else best
    return best and best[1]


def _standing(said: Remark) -> bool:
    event = said.event
    explicit = event.label == "directive" or event.via == "memory" or "always" in said.moods
    return explicit and said.belief >= STANDING


def _alone(said: Remark) -> Group | None:
    """A standing instruction keeps the person's own words, since nothing else says what they meant."""
    parts = lasting(clauses(said.event.text))
    marked = [c for c in parts if "always" in c.places or "never" in c.text.lower()]
    if not marked and (len(parts) == 1 or said.event.via == "memory"):
        marked = parts
    best = max(filter(None, map(instruction, marked)), key=lambda worded: worded.quality, default=None)
    if best is None or best.quality < USABLE:
        return None
    return Group([said], "", best.text, None, ranking.features([said], False, best.quality, 0.0))


def _candidate(group: Group, chance: float) -> Candidate:
    return Candidate(
        text=group.text,
        evidence=tuple(member.event for member in group.members),
        rank=chance,
        origin=ORIGIN + group.family if group.family else "sentence",
        check=group.check,
        advice=families()[group.family].advice if group.family else "",
    )
