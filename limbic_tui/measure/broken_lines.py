"""Proposes a reminder for each line of the instruction files that the agent keeps breaking."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from limbic_tui.measure.backtest import backtests
from limbic_tui.measure.firing.transcript import prepare
from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import CURATE, GLOBAL, Rule, fingerprint, miner_of
from limbic_tui.model.session import Session
from limbic_tui.propose.existing.written import Written, all_files_for, narrowed, written
from limbic_tui.store.home import Home

BROKEN_OFTEN = 2  # sessions; one may be chance
MOST_CARDS = 5
RANK = 0.8  # the person wrote this line themselves, so it goes above what limbic has only counted
GROWTH = 1.25  # the lines are counted again when the history has grown by this factor
COUNTED = "curated"  # the state document: a fingerprint of the files and the history at the last count


def mine(home: Home, latest: int, progress: Progress) -> tuple[Mined, str]:
    """The cards, from so many of the latest sessions, and the mark to `remember` once they are saved.

    While the files and the size of the history stay as they were, nothing is parsed or counted, and the cards stay.
    """
    sessions, rules = home.ledger.all(Session), home.rules.all()
    waiting = [rule for rule in rules if miner_of(rule) == CURATE]
    projects = sorted({session.project for session in sessions[-latest:]})
    files = {project: all_files_for(home, project) for project in projects}
    texts = [(project, file.path, file.paths, file.text) for project in projects for file in files[project]]
    mark = fingerprint([texts, int(math.log(len(sessions), GROWTH))]) if texts else ""
    if mark and mark == home.load(COUNTED, str, ""):
        return Mined(CURATE, tuple(map(_as_it_stands, waiting))), mark
    lines = [narrowed(line) for project in projects for line in written(files[project], project) if line.rule.check]
    tests = backtests(home, [line.rule for line in lines], progress=progress, latest=latest) if lines else []
    counted = sorted(zip(lines, tests, strict=True), key=lambda found: -found[1].headline)
    cards = [_card(line, test.headline / latest) for line, test in counted if test.headline >= BROKEN_OFTEN]
    new = _with_new_checks(cards, [rule for rule in rules if rule not in waiting])
    return Mined(CURATE, tuple(new[:MOST_CARDS])), mark


def remember(home: Home, mark: str) -> None:
    if mark != home.load(COUNTED, str, ""):
        home.save(COUNTED, mark)


def advice_for(line: Written) -> str:
    whose = "The agent's own memory" if line.kind == "memory" else "Your instruction file"
    return f"{whose} says so, at {line.place}, and the agent keeps breaking it."


def _with_new_checks(cards: Sequence[Candidate], rules: Sequence[Rule]) -> list[Candidate]:
    """The cards with a check that no earlier card has, nor a rule of any status."""
    taken = {(found.key, rule.scope) for rule in rules if (found := prepare(rule.check))}
    new = []
    for card in cards:
        found = prepare(card.check)
        if found and taken.isdisjoint([(found.key, card.scope), (found.key, GLOBAL)]):
            taken.add((found.key, card.scope))
            new.append(card)
    return new


def _card(line: Written, share_broken: float) -> Candidate:
    rank = RANK + (1 - RANK) * share_broken
    return _as_it_stands(replace(line.rule, text=line.sentence, rank=rank, advice=advice_for(line)))


def _as_it_stands(rule: Rule) -> Candidate:
    return Candidate(
        text=rule.text,
        evidence=(),
        rank=rule.rank,
        origin=CURATE,
        scope=rule.scope,
        level="remind",
        check=rule.check,
        advice=rule.advice,
        loaded_by=rule.loaded_by,
    )
