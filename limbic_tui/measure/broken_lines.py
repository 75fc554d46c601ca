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
    every = [narrowed(line) for project in projects for line in written(files[project], project)]
    lines = _unruled(every, [rule for rule in rules if rule not in waiting])
    drafts = [replace(line.rule, id=str(number)) for number, line in enumerate(lines)]
    agents = {draft.id: line.agents for draft, line in zip(drafts, lines, strict=True)}
    tests = backtests(home, drafts, progress=progress, agents=agents, latest=latest) if drafts else []
    often = [(line, test.headline) for line, test in zip(lines, tests, strict=True) if test.headline >= BROKEN_OFTEN]
    worst = sorted(often, key=lambda found: -found[1])[:MOST_CARDS]
    return Mined(CURATE, tuple(_card(line, broken / latest) for line, broken in worst)), mark


def remember(home: Home, mark: str) -> None:
    if mark != home.load(COUNTED, str, ""):
        home.save(COUNTED, mark)


def advice_for(line: Written) -> str:
    whose = "The agent's own memory" if line.kind == "memory" else "Your instruction file"
    return f"{whose} says so, at {line.place}, and the agent keeps breaking it."


def _unruled(lines: Sequence[Written], rules: Sequence[Rule]) -> list[Written]:
    """The lines with a check that no earlier line has, nor a rule of any status."""
    taken = {(found.key, rule.scope) for rule in rules if (found := prepare(rule.check))}
    unruled = []
    for line in lines:
        found = prepare(line.rule.check)
        if found and taken.isdisjoint([(found.key, line.rule.scope), (found.key, GLOBAL)]):
            taken.add((found.key, line.rule.scope))
            unruled.append(line)
    return unruled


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
    )
