"""Runs the miners over the ledger and keeps the proposals in the rule folder current."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.deliver.building.instructions import write_index
from limbic_tui.history.dreamed import DREAMED
from limbic_tui.history.offers import prune_offers, save_said
from limbic_tui.insight import predict, strategies
from limbic_tui.measure import broken_lines
from limbic_tui.measure.backtest import count_new_checks
from limbic_tui.measure.curate import line_note
from limbic_tui.memory import consolidation
from limbic_tui.model.candidate import Mined
from limbic_tui.model.course import Course
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import Rule
from limbic_tui.model.text import count, proposal_count
from limbic_tui.propose.earlier import earlier_instructions
from limbic_tui.propose.existing.written import Written, files_for, written
from limbic_tui.propose.mining import escalation, lessons
from limbic_tui.propose.mining.lending import completed
from limbic_tui.propose.mining.reconcile import rule_of
from limbic_tui.propose.mining.recurrence import since_accepted
from limbic_tui.propose.offered import cite_prompts, unanswered
from limbic_tui.propose.proposals import save_proposals
from limbic_tui.propose.repeats import History
from limbic_tui.store.home import Home
from limbic_tui.text.clauses import clause
from limbic_tui.text.similarity import Rarity

STAGES = 3
SESSIONS_COUNTED = 60  # the latest, on which a new check is tried; all of them would take as long as a first replay
RARITY_SAMPLE = 300  # prompts, which show well enough what words are common with this person


class Request(Struct, frozen=True):
    """A shortcut that waits in the Inbox. `name` is the id of its proposal."""

    name: str
    text: str
    times: int
    sessions: int


class Dreamed(Struct, frozen=True):
    """`proposed` counts all that wait in the Inbox. `new` and `dropped` are the ids that came and went in this run."""

    proposed: int
    new: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    covered: int = 0  # lessons left out because the person has a rule for them, or has rejected one
    misses: dict[str, int] = {}  # by the id of a rule in force: it was typed again so often
    requests: tuple[Request, ...] = ()
    memory: consolidation.Consolidated = consolidation.Consolidated()
    retire: dict[str, str] = {}  # by the id of a strategy in force: why it is better retired
    weaker: int = 0  # of those proposed

    def summary(self) -> str:
        parts = [
            f"{proposal_count(self.proposed, self.weaker)} in the Inbox" if self.proposed else "Nothing to propose"
        ]
        parts += [f"{len(self.new)} new"] if self.new else []
        parts += [f"{len(self.dropped)} withdrawn"] if self.dropped else []
        parts += [f"{count(self.covered, 'lesson')} already decided"] if self.covered else []
        parts += [f"{count(sum(self.misses.values()), 'miss', 'misses')} on your rules"] if self.misses else []
        return f"{', '.join(parts)}. {self.memory.summary()}".rstrip()


def dream(
    home: Home,
    progress: Progress | None = None,
    minimum: int = 2,
    mined: Sequence[Mined] = (),
    claude_md: Path | None = None,
) -> Dreamed:
    """Propose the lessons of at least `minimum` sessions.

    `mined` holds the candidates of miners that ran elsewhere. A card says so if `claude_md` has its lesson.
    """
    if minimum < 1:
        raise LimbicError(f"A lesson cannot come from {minimum} sessions.", "Give a minimum of 1 or more.")
    progress = progress or Progress()
    progress.report("Reading prompts", 0, STAGES)
    events = home.ledger.all(Event)
    prune_offers(home)
    cite_prompts(home, events)
    found, missed, rarity = _lessons(home, minimum, progress)
    progress.report("Writing proposals", 2, STAGES)
    if progress.cancelled:
        return waiting(home)
    offered = [*mined, _escalations(home, missed), found, unanswered(home, events)]
    precedents = strategies.mine(home, minimum)
    remembered = consolidation.consolidate(home, precedents.mined.candidates)
    offered.append(consolidation.proposals(home))
    lines = written(files_for(home, "", claude_md), "") if claude_md else []
    finished = [precedents.mined, *(_finished(each, lines) for each in offered)]
    broken, counted = broken_lines.mine(home, SESSIONS_COUNTED, progress)
    whole = not progress.cancelled
    saved = save_proposals(home, [*finished, broken] if whole else finished, rarity)
    if whole:
        broken_lines.remember(home, counted)
    retire = strategies.note_confidence(home, precedents.in_force)
    predict.refresh(home)
    home.ledger.release(Course)
    if home.load(DREAMED, int, 0) != len(events):
        home.save(DREAMED, len(events))
    count_new_checks(home, progress, SESSIONS_COUNTED)
    counts = {id: len(again) for id, again in missed.items() if again}
    return replace(
        waiting(home),
        new=saved.new,
        dropped=saved.dropped,
        covered=saved.covered,
        misses=counts,
        requests=tuple(requests(home)),
        memory=remembered,
        retire=retire,
    )


def _lessons(home: Home, minimum: int, progress: Progress) -> tuple[Mined, dict[str, list[Event]], Rarity]:
    """Mines the repeats and the misses. It stands apart so that the index is freed before the later stages."""
    history = History(home)
    progress.report("Finding repeats", 1, STAGES)
    if save_said(home, earlier_instructions(history.index)):
        with home.lock():
            write_index(home)
    prompts = history.index.prompts.events
    sample = prompts[:: len(prompts) // RARITY_SAMPLE + 1]
    rarity = Rarity(clause(event.text).terms for event in sample)
    return lessons.mined(history.repeats(minimum, save=True), prompts), _misses(home.rules.all(), history), rarity


def requests(home: Home) -> list[Request]:
    """The shortcuts that wait in the Inbox. This writes nothing."""
    waiting = [rule for rule in home.rules.all() if rule.is_shortcut and rule.status == "proposed" and not rule.weak]
    sessions = {event.id: event.session for event in home.ledger.all(Event)} if waiting else {}
    return [
        Request(rule.id, rule.text, len(rule.evidence), len({sessions.get(id) for id in rule.evidence_ids}))
        for rule in waiting
    ]


def _misses(rules: Sequence[Rule], history: History) -> dict[str, list[Event]]:
    """For each rule that binds, the prompts that gave it again after it was accepted."""
    binding = [rule for rule in rules if rule.binds and rule.kind != "strategy"]
    giving = history.giving(binding)
    return {rule.id: since_accepted(rule, giving[rule.id]) for rule in binding}


def _escalations(home: Home, missed: dict[str, list[Event]]) -> Mined:
    exposures, outcomes = (home.ledger.all(Exposure), home.ledger.each(Outcome)) if missed else ((), ())
    return Mined(escalation.MINER, tuple(escalation.escalations(home.rules.all(), missed, exposures, outcomes)))


def _finished(mined: Mined, lines: Sequence[Written]) -> Mined:
    """Each candidate with its check and advice, and with word of a line that covers or contradicts it."""
    finished = []
    for candidate in (each if each.replaces else completed(each) for each in mined.candidates):
        note = line_note(rule_of(candidate, ""), lines) if lines else ""
        finished.append(replace(candidate, advice=f"{note} {candidate.advice}".strip()))
    return replace(mined, candidates=tuple(finished))


def waiting(home: Home) -> Dreamed:
    """The Inbox as it stands, which is the result of a dream that changed nothing."""
    proposed = [rule for rule in home.rules.all() if rule.status == "proposed"]
    return Dreamed(len(proposed), weaker=sum(rule.weak for rule in proposed))
