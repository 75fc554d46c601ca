"""Turns a model's findings into ranked candidates, and picks those that the model is reminded of."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from msgspec.structs import replace

from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.event import Event
from limbic_tui.model.rule import Quote, Rule, miner_of
from limbic_tui.model.text import excerpt
from limbic_tui.propose.by_model.findings import Findings, Repeat
from limbic_tui.text.opposition import opposes

MINER = "oracle"
SURE_SESSIONS = 3  # a plain request needs this many sessions; with fewer, its card is a weaker one
EVEN_CHANCE = 1.0  # sessions at which a repeat is as likely to be accepted as not
AGAIN_IN_SESSION = 0.5  # what a second time in one session weighs, beside a further session
TRUSTED_FROM = 3  # sound cards; a model that finds fewer may just be a poor one, and demotes no local card
MOST_KNOWN = 150  # sentences of each sort that a request carries: the model's, and the person's decided ones


def mined(findings: Findings, events: Mapping[str, Event], conversations: Mapping[str, str], minimum: int) -> Mined:
    """A candidate for each repeat of at least `minimum` sessions. A fork counts as its parent's session.

    One that has too few only because limbic doubted its other prompts is a weak candidate, and so is not lost unseen.
    """
    candidates = []
    for repeat in findings.repeats:
        cited = [events[id] for id in repeat.prompts if id in events and not _disowned(events[id])]
        against = {e.id: Quote(e.id, e.ts[:10], e.text) for e in cited if opposes(e.text, repeat.sentence)}
        evidence = [event for event in cited if event.id not in against]
        sessions = len({conversations.get(event.session, event.session) for event in evidence})
        cut_down = bool(against) or repeat.doubtful
        if sessions >= minimum or (sessions and cut_down and repeat.claimed >= minimum):
            candidate = _candidate(replace(repeat, doubtful=repeat.doubtful or sessions < minimum), evidence, sessions)
            candidates.append(replace(candidate, opposed=tuple(against.values())))
    trusted = sum(not candidate.weak for candidate in candidates) >= TRUSTED_FROM
    return Mined(MINER, tuple(candidates), findings.read if trusted else frozenset())


def _disowned(event: Event) -> bool:
    return event.person is not None and not event.typed


def _candidate(repeat: Repeat, evidence: Sequence[Event], sessions: int) -> Candidate:
    weak = repeat.doubtful or (sessions < SURE_SESSIONS and not repeat.insists)
    weight = sessions + AGAIN_IN_SESSION * (len(evidence) - sessions)
    rank = weight / (weight + EVEN_CHANCE)
    return Candidate(
        text=repeat.sentence,
        evidence=tuple(sorted(evidence, key=lambda event: (event.ts, event.id), reverse=True)),
        rank=round(rank / 2 if weak else rank, 3),
        origin=MINER,
        kind=repeat.kind,
        weak=weak,
    )


def known(findings: Findings, rules: Sequence[Rule], alive: Mapping[str, Event], room: int) -> list[Repeat]:
    """What a model need not find again: its own repeats, and the sentences that the person has decided on.

    A prompt that it adds to a decided sentence makes no new card, whatever its words. The sentences take at most
    `room` bytes, and those that were typed once are the first to go.
    """
    newest_first = reversed(findings.repeats)
    own = sorted(newest_first, key=lambda repeat: -len(repeat.prompts))[:MOST_KNOWN]
    theirs = [rule for rule in rules if rule.kind in ("correction", "shortcut") and not miner_of(rule)]
    newest = sorted(theirs, key=lambda rule: (rule.decided, rule.id))[-MOST_KNOWN:]
    decided = [
        Repeat(excerpt(rule.text), rule.kind, tuple(id for id in rule.evidence_ids if id in alive))
        for rule in newest
        if not rule.just_arrived
    ]
    sentences = {repeat.sentence for repeat in own}
    decided = [repeat for repeat in decided if repeat.sentence not in sentences]
    repeated = [repeat for repeat in own if len(repeat.prompts) > 1]
    wanted = [*repeated, *decided, *own[len(repeated) :]]
    used = accumulate(len(repeat.sentence.encode()) for repeat in wanted)
    return [repeat for repeat, total in zip(wanted, used, strict=True) if total <= room]
