"""Turns the miners' candidates into changes to the rule files, leaving alone all that the person has touched."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.model.candidate import Candidate, Mined, card_fields, scope_of
from limbic_tui.model.project import project_name
from limbic_tui.model.rule import GLOBAL, IN_FORCE, Quote, Rule, miner_of, new_id, sealed
from limbic_tui.model.rule_state import state_fields, state_keys
from limbic_tui.model.text import excerpt
from limbic_tui.propose.mining.taste import leaning
from limbic_tui.text.catalogue import family_of
from limbic_tui.text.clauses import clauses
from limbic_tui.text.match import Lesson, contradicts, paraphrases, taught_by
from limbic_tui.text.same import same_instruction
from limbic_tui.text.similarity import Rarity
from limbic_tui.text.terms import names

MOST_COMPARED = 10  # of the quotes that two cards share
MOST_PROPOSALS = 30  # from one miner; the next appear as these are decided


class Known(NamedTuple):
    rule: Rule
    lesson: Lesson
    cited: frozenset[str]


class Changes(NamedTuple):
    """`keep` holds every proposal of the miners as it should now be, changed or not."""

    keep: list[Rule]
    drop: list[Rule]
    covered: int


def reconcile(mined: Sequence[Mined], rules: Sequence[Rule], taken: Set[str], rarity: Rarity, now: str) -> Changes:
    """Where two miners give the same lesson, the earlier in `mined` has it. Those that did not run come before all.

    A weak proposal gives way to any miner's sound one.
    """
    running = {each.miner for each in mined}
    theirs = [_known(rule, rarity) for rule in rules if not miner_of(rule)]
    earlier = [rule for rule in rules if miner_of(rule)]
    resting = sorted({miner_of(rule) for rule in earlier} - running)
    offered = [(miner, [rule for rule in earlier if miner_of(rule) == miner]) for miner in resting]
    offered += [
        (m.miner, [rule_of(c, now) for c in sorted(m.candidates, key=lambda c: (c.weak, -c.rank))]) for m in mined
    ]
    keep: dict[str, Rule] = {}
    placed: dict[str, list[Known]] = {miner: [] for miner, _ in offered}
    covered = 0
    for weak, (miner, proposals) in product((False, True), offered):
        wanted = (_known(proposal, rarity) for proposal in proposals if proposal.weak == weak)
        others = [known for other, own in placed.items() if other != miner for known in own]
        fresh, decided = _undecided(wanted, theirs, others, room=MOST_PROPOSALS - len(placed[miner]))
        covered += decided
        placed[miner] += fresh
        for new in fresh:
            rule = replace(new.rule, conflicts=tuple(_conflicts(new, theirs)))
            if miner in running:
                free = [old for old in earlier if old.id not in keep and miner_of(old) in running]
                rank = leaning(rule, new.lesson, [(old.rule, old.lesson) for old in theirs])
                rule = replace(_named(rule, free, taken | keep.keys()), rank=round(rank, 3))
            keep[rule.id] = sealed(rule, miner)
    return Changes(list(keep.values()), [rule for rule in earlier if rule.id not in keep], covered)


def _undecided(
    offered: Iterable[Known], theirs: Sequence[Known], placed: Sequence[Known], room: int
) -> tuple[list[Known], int]:
    """One miner's proposals that nothing covers, and how many the person's rules did cover."""
    fresh: dict[tuple[str, str, str], Known] = {}
    covered = 0
    for new in offered:
        if len(fresh) == room:
            break
        covering = [old for old in theirs if _covers(old, new)]
        if len(covering) == 1 and (wider := _widened(covering[0], new)):
            new, covering = wider, [old for old in theirs if _covers(old, wider)]
        covered += bool(covering)
        if not covering and not any(_covers(old, new) for old in placed):
            fresh.setdefault((new.rule.text, new.rule.scope, new.rule.replaces), new)
    return list(fresh.values()), covered


def _widened(old: Known, new: Known) -> Known | None:
    """A project's rule whose lesson has since come up in another project is proposed for all."""
    rule, wide = old.rule, new.rule
    if rule.status != "accepted" or rule.scope == GLOBAL or wide.scope != GLOBAL or new.cited <= old.cited:
        return None
    if _counted(rule) and _counted(wide):
        return new._replace(rule=replace(wide, replaces=rule.id))
    wide = replace(wide, text=rule.text, check=rule.check, kind=rule.kind)
    wide = replace(wide, must_fire=rule.must_fire, must_pass=rule.must_pass)
    advice = f"You have this rule in {project_name(rule.scope)}, and have now said it elsewhere too."
    return new._replace(rule=replace(wide, level=rule.level, replaces=rule.id, advice=advice))


def _known(rule: Rule, rarity: Rarity) -> Known:
    return Known(rule, taught_by(rule, rarity), frozenset(rule.evidence_ids))


def rule_of(candidate: Candidate, now: str) -> Rule:
    cited = sorted(candidate.evidence, key=lambda event: (event.ts, event.id))
    return Rule(
        id=candidate.name,
        scope=candidate.scope or scope_of(candidate.evidence),
        evidence=tuple(Quote(event.id, event.ts[:10], excerpt(event.text)) for event in cited),
        created=now,
        **card_fields(candidate),
    )


def _covers(old: Known, new: Known) -> bool:
    """Whether the lesson has been proposed or decided already."""
    if new.rule.replaces or old.rule.replaces:
        change = (old.rule.replaces, old.rule.level, old.rule.scope)
        return change == (new.rule.replaces, new.rule.level, new.rule.scope)
    if _sort(old.rule) != _sort(new.rule) and old.rule.text != new.rule.text:
        return False
    if _counted(old.rule) and _counted(new.rule):
        return old.rule.origin == new.rule.origin and _meet(old.rule, new.rule)
    # One session bears out many strategies, so for those shared evidence says nothing.
    shared = 0 if new.rule.kind == "strategy" else len(old.cited & new.cited)
    if shared and 2 * shared > min(len(old.cited), len(new.cited)) and not _both_said(old, new):
        return True
    refused = old.rule.status in ("rejected", "retired")
    comparable = (refused or _meet(old.rule, new.rule)) and not _name_other_things(old.rule, new.rule)
    return comparable and paraphrases(old.lesson, new.lesson)


def _both_said(old: Known, new: Known) -> bool:
    """Whether the prompts that two cards share give each in a sentence of its own."""
    stated = [set(known.lesson.wording) for known in (old, new)]
    only = stated[0] - stated[1], stated[1] - stated[0]

    def gives_both(quote: Quote) -> bool:
        said = [[len(own.intersection(each.terms)) for each in clauses(quote.text)] for own in only]
        best = [counts.index(max(counts)) for counts, own in zip(said, only, strict=True) if 2 * max(counts) > len(own)]
        return len(set(best)) == len(only)

    shared = [quote for quote in new.rule.evidence if quote.event in old.cited and quote.text][:MOST_COMPARED]
    return 2 * sum(map(gives_both, shared)) > len(shared)


def _name_other_things(one: Rule, other: Rule) -> bool:
    """As "Run `just fmt`" and "Run `cargo fmt`" do, which are of one family."""
    named = names(one.text), names(other.text)
    return all(named) and not family_of(one) and named[0].isdisjoint(named[1])


def _sort(rule: Rule) -> str:
    """A repeat may be a rule in one dream and a shortcut in the next."""
    return "correction" if rule.is_shortcut else rule.kind


def _counted(rule: Rule) -> bool:
    """Such strategies share their sessions and most of their words, so only the origin tells two apart."""
    return rule.origin.startswith("strategy:")


def _meet(one: Rule, other: Rule) -> bool:
    return GLOBAL in (one.scope, other.scope) or one.scope == other.scope


def _conflicts(new: Known, theirs: Sequence[Known]) -> Iterator[str]:
    for old in theirs:
        binding = old.rule.status in IN_FORCE and old.rule.id != new.rule.replaces and _meet(old.rule, new.rule)
        if binding and not (_counted(old.rule) or _counted(new.rule)) and contradicts(old.lesson, new.lesson):
            yield old.rule.id


def _named(rule: Rule, earlier: Sequence[Rule], taken: Set[str]) -> Rule:
    """With the id and the date of the proposal that it continues, if there is one."""
    cited = set(rule.evidence_ids)
    continued = [old for old in earlier if _continues(rule, old)]
    if old := max(continued, key=lambda each: len(cited.intersection(each.evidence_ids)), default=None):
        return replace(rule, id=old.id, created=old.created, **state_fields(state_keys(old)))
    return replace(rule, id=new_id(rule.id or rule.text, taken))


def _continues(new: Rule, old: Rule) -> bool:
    """Whether a person who read `old`, and accepts it by its id, would get what they read.

    Shared prompts do not show that, since one prompt can give several instructions.
    """
    if (old.replaces, _sort(old)) != (new.replaces, _sort(new)):
        return False
    if _counted(old) or _counted(new):
        return old.origin == new.origin and _meet(old, new)
    related = _meet(old, new) or not set(old.evidence_ids).isdisjoint(new.evidence_ids)
    return bool(old.replaces) or (related and same_instruction(old.text, new.text))
