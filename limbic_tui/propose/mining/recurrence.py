"""Looks back over a history: which lessons had been given before, and which an earlier proposal would have covered."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from datetime import timedelta

from msgspec.structs import replace

from limbic_tui.model.clock import moment, stamp
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import Rule
from limbic_tui.model.session import Session
from limbic_tui.propose.mining import lessons
from limbic_tui.propose.mining.reconcile import rule_of
from limbic_tui.propose.mining.repeats import repeats_in
from limbic_tui.text.match import SAME, repeats_among
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.prompts import prompts_of
from limbic_tui.text.remarks import Remark
from limbic_tui.text.similarity import Rarity, dot

WINDOW = timedelta(days=60)
LOOK_BACK = 25  # earlier lessons tried for each term, which keeps the work linear
GROWTH = 1.15  # the online run proposes anew each time the evidence has grown by this much, which keeps it linear


def repeated(said: Sequence[Remark]) -> set[str]:
    """Of lessons in order of time, the ids of those that another conversation gave within the window before."""
    rarity = Rarity(remark.terms for remark in said)
    vectors = [rarity.vector(remark.terms) for remark in said]
    recent: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=LOOK_BACK))
    found = set()
    for at, remark in enumerate(said):
        since = stamp(moment(remark.event.ts) - WINDOW)
        keys = (*remark.families, *vectors[at])
        earlier = {other for key in keys for other in recent[key] if said[other].event.ts >= since}
        if any(
            remark.families & said[other].families or dot(vectors[at], vectors[other]) >= SAME
            for other in earlier
            if said[other].conversation != remark.conversation
        ):
            found.add(remark.event.id)
        for key in keys:
            recent[key].append(at)
    return found


def online_cuts(evidence: Sequence[Remark]) -> list[str]:
    """The times after which there is more to deduce a rule from."""
    cuts, size = [], 1
    while size <= len(evidence):
        cuts.append(evidence[size - 1].event.ts)
        size = max(size + 1, int(size * GROWTH))
    return cuts


def foreseen(
    evidence: Sequence[Remark],
    later: Sequence[Remark],
    cuts: Sequence[str],
    sessions: Sequence[Session],
    minimum: int,
    progress: Progress,
) -> Iterator[tuple[Event, Rule]]:
    """Each of `later` that a proposal from the evidence up to the last cut before it would have covered.

    A rule reaches new sessions only, so it must be deducible without the conversation that it covers.
    """
    rarity = Rarity(remark.terms for remark in later)
    conversation = {remark.event.id: remark.conversation for remark in (*evidence, *later)}
    for done, (start, end) in enumerate(zip(cuts, (*cuts[1:], "~"), strict=False)):
        progress.report("Replaying proposals", done, len(cuts))
        if progress.cancelled:
            return
        if not (coming := [remark for remark in later if start < remark.event.ts <= end]):
            continue
        earlier = prompts_of((remark.event for remark in evidence if remark.event.ts <= start), sessions)
        cards = lessons.mined(repeats_in(Index(earlier), minimum), earlier.events).candidates
        rules = [replace(rule_of(card, ""), id=str(n)) for n, card in enumerate(cards) if not card.weak]
        covered: set[str] = set()
        for rule, events in zip(rules, repeats_among(rules, coming, rarity).values(), strict=True):
            sources = {conversation[id] for id in rule.evidence_ids}
            for event in events:
                if event.id not in covered and len(sources - {conversation[event.id]}) >= min(minimum, len(sources)):
                    covered.add(event.id)
                    yield event, rule
