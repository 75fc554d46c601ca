"""Turns the miners' candidates into changes to the rule files, leaving alone all that the person has touched."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.model.rule import GLOBAL, Quote, Rule, fingerprint, new_id
from limbic_tui.model.text import excerpt
from limbic_tui.propose.candidate import Candidate, Mined, scope_of
from limbic_tui.propose.match import SAME, Lesson, contradicts, paraphrases, taught_by
from limbic_tui.propose.similarity import Rarity, dot
from limbic_tui.propose.taste import leaning

SEAL = "mined"  # a header key: the miner's name, and a fingerprint of the proposal as it was written
MOST_QUOTES = 100  # the likeliest; more would only make the file slow to read
MOST_PROPOSALS = 30  # from one miner; the next appear as these are decided
IN_FORCE = ("accepted", "graduated")


class Known(NamedTuple):
    rule: Rule
    lesson: Lesson
    cited: frozenset[str]


class Changes(NamedTuple):
    """`keep` holds every proposal of the miners as it should now be, changed or not."""

    keep: list[Rule]
    drop: list[Rule]
    covered: int


def miner_of(rule: Rule) -> str:
    """The miner that may rewrite or remove a proposal, or "" once the person has decided or changed it."""
    miner, _, seal = str(rule.extra.get(SEAL, "")).partition(" ")
    return miner if rule.status == "proposed" and seal == _seal(rule) else ""


def unsealed(rule: Rule) -> Rule:
    """The rule as the person's own."""
    return replace(rule, extra={key: value for key, value in rule.extra.items() if key != SEAL})


def reconcile(mined: Sequence[Mined], rules: Sequence[Rule], taken: Set[str], rarity: Rarity, now: str) -> Changes:
    """Where two miners give the same lesson, the earlier in `mined` has it. Those that did not run come before all."""
    running = {each.miner for each in mined}
    known = [_known(rule, rarity) for rule in rules if not miner_of(rule)]
    theirs = list(known)
    earlier = [rule for rule in rules if miner_of(rule)]
    resting = sorted({miner_of(rule) for rule in earlier} - running)
    offered = [(miner, [rule for rule in earlier if miner_of(rule) == miner]) for miner in resting]
    offered += [(each.miner, [_rule(c, now) for c in sorted(each.candidates, key=lambda c: -c.rank)]) for each in mined]
    keep: dict[str, Rule] = {}
    covered = 0
    for miner, proposals in offered:
        others, room = list(known), MOST_PROPOSALS
        for new in (_known(proposal, rarity) for proposal in proposals if room):
            if any(_covers(old, new, False) for old in others) or any(
                _covers(o, new, True) for o in known[len(others) :]
            ):
                covered += any(_covers(old, new, False) for old in theirs)
                continue
            rule = new.rule
            if miner in running:
                rule = _named(
                    rule,
                    [old for old in earlier if old.id not in keep and miner_of(old) in running],
                    taken | keep.keys(),
                )
                rule = replace(rule, rank=round(leaning(rule, new.lesson, [(k.rule, k.lesson) for k in theirs]), 3))
            rule = replace(rule, conflicts=tuple(_conflicts(new, theirs)))
            keep[rule.id] = replace(rule, extra=rule.extra | {SEAL: f"{miner} {_seal(rule)}"})
            known.append(new)
            room -= 1
    return Changes(list(keep.values()), [rule for rule in earlier if rule.id not in keep], covered)


def _seal(rule: Rule) -> str:
    return fingerprint([rule.revision, rule.kind, rule.holdout, rule.notes])


def _known(rule: Rule, rarity: Rarity) -> Known:
    return Known(rule, taught_by(rule, rarity), frozenset(rule.evidence_ids))


def _rule(candidate: Candidate, now: str) -> Rule:
    cited = sorted(candidate.evidence[:MOST_QUOTES], key=lambda event: (event.ts, event.id))
    return Rule(
        id="",
        text=candidate.text,
        kind=candidate.kind,
        scope=candidate.scope or scope_of(candidate.evidence),
        level=candidate.level,
        check=candidate.check,
        evidence=tuple(Quote(event.id, event.ts[:10], excerpt(event.text)) for event in cited),
        origin=candidate.origin,
        rank=candidate.rank,
        advice=candidate.advice,
        replaces=candidate.replaces,
        created=now,
    )


def _covers(old: Known, new: Known, same_miner: bool) -> bool:
    """Whether the lesson has been proposed or decided already. A miner is trusted to tell its own lessons apart."""
    if new.rule.replaces or old.rule.replaces:
        change = (old.rule.replaces, old.rule.level, old.rule.scope)
        return change == (new.rule.replaces, new.rule.level, new.rule.scope)
    if old.rule.kind != new.rule.kind and old.rule.text != new.rule.text:
        return False
    if same_miner:
        return (old.rule.text, old.rule.scope) == (new.rule.text, new.rule.scope)
    shared = len(old.cited & new.cited)
    if shared and 2 * shared > min(len(old.cited), len(new.cited)):
        return True
    refused = old.rule.status in ("rejected", "retired")
    return (refused or _meet(old.rule, new.rule)) and (paraphrases(old.lesson, new.lesson) or _echoes(old, new))


def _echoes(old: Known, new: Known) -> bool:
    """Whether most of the new evidence says what the old rule or its evidence said."""
    known = (old.lesson.wording, *old.lesson.quotes)
    echoes = sum(any(dot(quote, vector) >= SAME for vector in known) for quote in new.lesson.quotes)
    return 2 * echoes > len(new.lesson.quotes) and not contradicts(old.lesson, new.lesson)


def _meet(one: Rule, other: Rule) -> bool:
    return GLOBAL in (one.scope, other.scope) or one.scope == other.scope


def _conflicts(new: Known, theirs: Sequence[Known]) -> Iterator[str]:
    for old in theirs:
        binding = old.rule.status in IN_FORCE and old.rule.id != new.rule.replaces and _meet(old.rule, new.rule)
        if binding and contradicts(old.lesson, new.lesson):
            yield old.rule.id


def _named(rule: Rule, earlier: Sequence[Rule], taken: Set[str]) -> Rule:
    """With the id and the date of the proposal that it continues, if there is one."""
    cited = set(rule.evidence_ids)

    def kinship(old: Rule) -> float:
        if (old.replaces, old.kind) != (rule.replaces, rule.kind):
            return 0.0
        shared = len(cited.intersection(old.evidence_ids)) / max(min(len(cited), len(old.evidence)), 1)
        return shared + (old.text == rule.text or bool(old.replaces))

    if (old := max(earlier, key=kinship, default=None)) and kinship(old) > 0.5:
        return replace(rule, id=old.id, created=old.created, extra=old.extra)
    return replace(rule, id=new_id(rule.text, taken))
