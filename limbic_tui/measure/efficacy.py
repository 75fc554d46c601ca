"""Says which rules work."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from limbic_tui.agents import instructions
from limbic_tui.core.agent_table import DEFAULT, TABLE
from limbic_tui.core.stated import spelling_out, stating
from limbic_tui.history.exposures import fold
from limbic_tui.history.projects import resolve
from limbic_tui.install.hooks import delivering
from limbic_tui.measure.backtest import backtest, count_new_checks
from limbic_tui.measure.holdout.report import Setting, report
from limbic_tui.measure.holdout.trials import Records
from limbic_tui.measure.results import Efficacy, Offline, RuleEfficacy
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure, Stop
from limbic_tui.model.holdout_share import share_of
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.model.session import Session
from limbic_tui.model.text import count
from limbic_tui.propose.repeats import History
from limbic_tui.store.home import Home
from limbic_tui.text.match import repeats

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle

OFFLINE = "offline"  # the state document with the last result of `limbic eval` for each rule


def efficacy(home: Home, project: str | None = None, only: str | None = None) -> Efficacy:
    """The rules that hold in a project, or all, or the one whose id is `only`.

    A rule has one verdict, from all its sessions: `project` chooses rules, never sessions.
    """
    fold(home)
    scopes = (GLOBAL, resolve(home, project)) if project else None
    exposures = home.ledger.all(Exposure)
    tested = {exposure.rule for exposure in exposures}
    older = {exposure.rule for exposure in exposures if not exposure.counts_retyping}
    rules = [rule for rule in home.rules.all() if rule.binds or rule.id in tested]
    events = home.ledger.all(Event) if rules else []
    records = Records(
        home.ledger.all(Session),
        exposures,
        home.ledger.all(Outcome),
        home.ledger.all(Stop),
        _said_again(home, rules, events),
        _labellers(events),
        _corrections([rule for rule in rules if rule.id in older and rule.kind != "strategy"], events),
    )
    chosen = [rule for rule in rules if (not scopes or rule.scope in scopes) and only in (None, rule.id)]
    return report(chosen, records, _settings(home, chosen, records), home.now())


def refresh(home: Home, oracle: "Oracle | None" = None, progress: Progress | None = None) -> None:
    """Count what the checks have not counted yet. With an oracle, also label the prompts of both arms."""
    count_new_checks(home, progress)
    if oracle:
        from limbic_tui.history.model_labels import read_closely  # only a model run needs the oracle's imports

        fold(home)
        tested = {exposure.session for exposure in home.ledger.all(Exposure)}
        read_closely(home, oracle, events=[event for event in home.ledger.all(Event) if event.session in tested])


def record_of(home: Home, rule: Rule, found: RuleEfficacy) -> str:
    """How often the mistake has come up in the whole history, or "" if there is nothing to say. It decides nothing.

    A check's count is the backtest's, so that it is the same here as on the card and in the editor.
    """
    tested, (before, since) = backtest(home, rule, read=False), (found.trend.before, found.trend.after)
    if not tested.checked:
        lately = f", and in {since.missed:,} of {since.sessions:,} since" if since.sessions else ""
        counts = f"{before.missed:,} of {count(before.sessions, 'session')} before the test"
        return f"You spoke up in {counts}{lately}." if before.missed else ""
    if not tested.applied or tested.too_wide:
        return ""
    applied, broken = (len(set(ids) & set(since.session_ids)) for ids in (tested.applied_ids, tested.broken_ids))
    lately = f"; in {broken:,} of {applied:,} since the test began" if 0 < applied < tested.applied else ""
    return f"The agent broke it {tested.figure} where it applied{lately}."


def loaded_files(home: Home, rule: Rule, agents: Sequence[str] = ("",)) -> list[instructions.File] | None:
    """The instruction files that these agents, or any, load throughout a rule's scope.

    None if its project is not on this machine.
    """
    if rule.scope != GLOBAL and not os.path.isdir(rule.scope):
        return None
    folder = "" if rule.scope == GLOBAL else rule.scope
    known = [agent for agent in agents if not agent or agent in TABLE]  # a record may come from a later release
    found = [file for agent in known for file in instructions.find(folder, home.env, agent)]
    path = rule.graduated_to
    if path and os.path.realpath(path) not in {os.path.realpath(file.path) for file in found}:
        found.append(instructions.File(path, "project", instructions.read(path)))
    return found


def _said_again(home: Home, rules: Sequence[Rule], events: Sequence[Event]) -> dict[str, list[Event]]:
    """For each rule, the prompts that count as its misses.

    Nobody ever said a strategy, so nobody can say it again: any correction after it was due counts as its miss.
    """
    taught = [rule for rule in rules if rule.kind != "strategy"]
    giving = History(home).giving(taught) if taught else {}
    corrective = [event for event in events if event.corrective] if len(taught) < len(rules) else []
    return {rule.id: giving.get(rule.id, corrective) for rule in rules}


def _corrections(rules: Sequence[Rule], events: Sequence[Event]) -> dict[str, list[Event]]:
    """The misses of tests that began in format 1. A correction stays one when it becomes the rule's evidence."""
    found, by_id = repeats(rules, events), {event.id: event for event in events}
    return {rule.id: found[rule.id] + [by_id[id] for id in rule.evidence_ids if id in by_id] for rule in rules}


def _settings(home: Home, rules: Iterable[Rule], records: Records) -> dict[str, Setting]:
    config, offline = home.config(), home.load(OFFLINE, dict[str, Offline], {})
    settings, hooked = {}, delivering(home)
    for rule in (rule for rule in rules if rule.binds):
        # Only the files of agents in the test can leak into it: Claude Code may not read the AGENTS.md that Codex does.
        tested = {exposure.agent or DEFAULT for exposure in records.exposures.get(rule.id, ())} or {DEFAULT}
        files, result = (
            loaded_files(home, rule, sorted(tested) if rule.status == "accepted" else [""]),
            offline.get(rule.id),
        )
        find = spelling_out if rule.status == "graduated" else stating
        settings[rule.id] = Setting(
            share=share_of(rule, config),
            stated=None if files is None else find(files, [rule.text]).get(rule.text, ""),
            offline=result if result and result.revision == rule.revision else None,
            hooked=hooked,
        )
    return settings


def _labellers(events: Iterable[Event]) -> dict[str, frozenset[str]]:
    """Whose labels count in each session."""
    names: dict[str, set[str]] = defaultdict(set)
    for event in events:
        if event.kind == "prompt" and (label := event.judgement):
            names[event.session].add("you" if event.person else label.by or event.labeller)
    return {session: frozenset(found) for session, found in names.items()}
