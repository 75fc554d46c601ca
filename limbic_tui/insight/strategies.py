"""Dream's work on strategies: mines new ones, and keeps the confidence of those in force current."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from limbic_tui.core.task_fit import named_in
from limbic_tui.deliver.publish import publish
from limbic_tui.history.project_files import missing
from limbic_tui.insight.course.runs import Run, grouped
from limbic_tui.insight.precedents import miner
from limbic_tui.insight.precedents.miner import FADED, HIGHEST_RANK, MINER, Strategy
from limbic_tui.insight.reports import runs
from limbic_tui.model.candidate import Mined
from limbic_tui.model.rule import GLOBAL, IN_FORCE, Rule, miner_of
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle

UNCOUNTED = 0.5  # the confidence of a strategy whose sessions limbic cannot count again, when it was last confirmed
COUNTED = "strategies"  # the state document with the number of sessions that were last counted, and when
LONG_HISTORY, GROWTH = 300, 1.02  # sessions, and the factor by which they must grow to be counted again that day
RESTING = "resting"  # stands for the miner while it does not count, so that its proposals are not withdrawn
MOST_PROJECTS = 5  # the busiest get a model's call


class Standing(NamedTuple):
    rule: Rule
    confidence: float
    confirmed: str
    twin: str = ""  # the id of a strategy in force that says the same, at least as widely
    stale: bool = False

    @property
    def spent(self) -> str:
        """Why it is better retired, or ""."""
        if self.stale:
            return "names a file that has moved or gone"
        return f"repeats {self.twin}" if self.twin else "has faded" if self.confidence < FADED else ""

    @property
    def words(self) -> str:
        offer = f" It {self.spent}: `limbic reject {self.rule.id}` retires it." if self.spent else ""
        return miner.standing(self.confidence, self.confirmed) + offer


class Found(NamedTuple):
    mined: Mined
    in_force: list[Standing]


def recount(home: Home, minimum: int = 2) -> Found:
    """Finds the strategies to propose, and how those in force stand.

    Confidence fades up to today, but proposals are judged as of the ledger's last day. This writes nothing.
    """
    every, now = runs(home), home.stamp()
    latest = min(max((run.session.ended for run in every), default=now), now)
    theirs = [rule for rule in home.rules.all() if rule.kind == "strategy" and not miner_of(rule)]
    found = [(_on_disk(each), holds) for each, holds in miner.precedents(every, {rule.origin for rule in theirs})]
    sound = (each for each, holds in found if holds and not each.stale)
    holding = (each for each in sound if sum(bool(case.run.prompts) for case in each.hits) >= minimum)
    decided = {(rule.origin, rule.scope) for rule in theirs}
    best = miner.chosen(holding, latest, decided)
    fresh = [each for each in best if not any(_settles(rule, each) for rule in theirs)]
    candidates = tuple(miner.candidate(each, now) for each in miner.few(fresh))
    counted = {(each.origin, each.scope): each for each, _ in found}
    in_force = [_standing(r, counted.get((r.origin, r.scope)), now) for r in theirs if r.status in IN_FORCE]
    return Found(Mined(MINER, candidates), list(_twinned(in_force)))


def mine(home: Home, minimum: int = 2) -> Found:
    """As `recount`. A long history is counted once a day, or when it has grown, and until then its proposals stay."""
    sessions, today = len(home.ledger.all(Session)), home.stamp()[:10]
    if sessions < LONG_HISTORY:
        return recount(home, minimum)
    asked = f"{today} {minimum} {sum(r.kind == 'strategy' and not miner_of(r) for r in home.rules.all())}"
    counted = home.load(COUNTED, dict[str, int], {}).get(asked, 0)
    if counted <= sessions < counted * GROWTH:
        return Found(Mined(RESTING, ()), [])
    found = recount(home, minimum)
    home.save(COUNTED, {asked: sessions})
    return found


def _on_disk(found: Strategy) -> Strategy:
    """Marks a strategy stale if a file of it is gone, unless the folder has none of the project's known files."""
    known = found.cases[-1].run.names.values()
    if missing(found.scope, found.paths) and any(Path(found.scope, name).is_file() for name in known):
        return found._replace(stale=True)
    return found


def _twinned(standings: Sequence[Standing]) -> Iterator[Standing]:
    """Marks each strategy that names the same things as a wider one, or else as a surer one."""
    kept: list[Rule] = []
    for each in sorted(standings, key=lambda each: (bool(each.spent), each.rule.scope != GLOBAL, -each.confidence)):
        names = set(named_in(each.rule.text))
        alike = (old for old in kept if old.scope in (GLOBAL, each.rule.scope) and names == set(named_in(old.text)))
        twin = next((old.id for old in alike if names), "")
        kept += [] if twin or each.spent else [each.rule]
        yield each._replace(twin=twin)


def _settles(rule: Rule, found: Strategy) -> bool:
    """Whether the person has decided on this strategy. One accepted in a project may still be offered for all."""
    widens = rule.status == "accepted" and rule.scope != GLOBAL and found.scope == GLOBAL
    return rule.origin == found.origin and not widens and (rule.scope in (GLOBAL, found.scope) or found.scope == GLOBAL)


def _standing(rule: Rule, counted: Strategy | None, now: str) -> Standing:
    if counted:
        return Standing(rule, counted.confidence(now), counted.hits[-1].run.session.ended, stale=counted.stale)
    confirmed = max((quote.day for quote in rule.evidence), default="") or rule.decided or rule.created or now
    return Standing(rule, miner.faded(UNCOUNTED, confirmed, now), confirmed)


def note_confidence(home: Home, standings: Sequence[Standing]) -> dict[str, str]:
    """Saves each strategy's confidence, and returns why some are better retired.

    A sentence is left alone, since a new one would start its test again.
    """
    changed = False
    for each in standings:
        noted = {"advice": each.words, "rank": round(HIGHEST_RANK * each.confidence, 2)}
        if replace(each.rule, **noted) != each.rule:
            with home.lock():
                if home.rules.get(each.rule.id) == each.rule:
                    home.rules.write(replace(each.rule, **noted))
                    changed = True
    if changed:
        publish(home)  # or the hook would have to wait for it
    return {each.rule.id: each.spent for each in standings if each.spent}


def mine_with_model(home: Home, oracle: "Oracle") -> list[Mined]:
    """The strategies that a model finds.

    There are none if the run stopped early, so that the model's earlier proposals stay.
    """
    from limbic_tui.insight.precedents import by_model  # only a model run needs the oracle's imports

    projects = grouped(runs(home), lambda run: [run.session.project])
    shown: dict[str, list[Run]] = {id: own for id, every in projects.items() if (own := by_model.troubled(every))}
    counted = recount(home).mined.candidates if shown else ()
    items = [
        by_model.item_of(id, own, [each.text for each in counted if each.scope in (GLOBAL, id)])
        for id, own in list(shown.items())[:MOST_PROJECTS]
    ]
    answers = oracle.ask(by_model.QUESTION, items) if items else {}
    if not answers or len(answers) < len(items):
        return []
    found = [each for id, answer in answers.items() for each in by_model.candidates(id, shown[id], answer)]
    return [Mined(by_model.MINER, tuple(found[: by_model.MOST]))]
