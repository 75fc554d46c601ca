"""Dreams with a model: one pass groups and words the lessons, and a second throws out the weak groups."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.agents import instructions
from limbic_tui.dream.local import Dreamed, dream
from limbic_tui.history.model_labels import rules_noted
from limbic_tui.insight import strategies
from limbic_tui.memory import consolidation
from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.event import Event
from limbic_tui.model.rule import GLOBAL, IN_FORCE
from limbic_tui.model.session import Session
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.setup import forget
from limbic_tui.propose.by_model import review
from limbic_tui.propose.by_model.groups import QUESTION, Group, groups_in, item_of, readings, sound
from limbic_tui.propose.by_model.review import Reviewed
from limbic_tui.propose.by_model.vocabulary import vocabulary
from limbic_tui.propose.derive import check_from
from limbic_tui.store.home import Home
from limbic_tui.text.remarks import conversations, scripted

MINER = "oracle"
PROJECTS = 5  # those with the most lessons lend their instruction files


def dream_with(home: Home, oracle: Oracle, minimum: int = 2, claude_md: Path | None = None) -> Dreamed:
    """Proposes rules with a model's help.

    Until both passes are done, the model's earlier proposals stay as they are, and the local miner fills in.
    """
    sessions = {session.id: session for session in home.ledger.all(Session)}
    parts = readings(_remarks(home, sessions))
    groups, read = _grouped(home, oracle, parts, list(sessions.values()), claude_md)
    kept = _reviewed(home, oracle, groups, minimum) if read or not parts else None
    precedents = strategies.mine_with_model(home, oracle)
    consolidation.add_meanings(home, oracle)
    if oracle.dry_run:
        return Dreamed(sum(rule.status == "proposed" for rule in home.rules.all()))
    if gone := read - {event.id for event in home.ledger.all(Event)}:  # forgotten during the calls
        forget(home, gone)
    fresh = [group for group in kept or () if not _decided(group)]
    mined = [] if kept is None else [Mined(MINER, tuple(map(_candidate, fresh)), read)]
    dreamed = dream(home, oracle.progress, minimum, mined=[*mined, *precedents], claude_md=claude_md)
    return replace(dreamed, covered=dreamed.covered + len(kept or ()) - len(fresh))


def _remarks(home: Home, sessions: dict[str, Session]) -> list[Event]:
    """What the person typed, with a fork counted as its parent's session."""
    events, roots = home.ledger.all(Event), conversations(sessions)
    pasted = scripted(events, sessions)
    return [replace(e, session=roots.get(e.session, e.session)) for e in events if e.id not in pasted]


def _grouped(
    home: Home, oracle: Oracle, parts: Sequence[Sequence[Event]], sessions: Sequence[Session], claude_md: Path | None
) -> tuple[list[Group], frozenset[str]]:
    """The groups, and the events that the model read. Nothing if the run was stopped before it had read all."""
    noted = rules_noted(oracle, [event for part in parts for event in part if event.lesson])
    items = [item_of(part, noted, vocabulary(part, _files(home, part, claude_md), sessions)) for part in parts]
    answers = oracle.ask(QUESTION, items, valid=sound)
    if len(answers) < len(items) and oracle.report().stopped:
        return [], frozenset()
    done = [(answers[item.id], part) for item, part in zip(items, parts, strict=True) if item.id in answers]
    groups = [group for answer, part in done for group in groups_in(answer, part)]
    return groups, frozenset(event.id for _, part in done for event in part)


def _files(home: Home, events: Sequence[Event], claude_md: Path | None) -> list[str]:
    projects = Counter(event.project for event in events if event.lesson).most_common(PROJECTS)
    found = [file for folder in ("", *dict(projects)) for file in instructions.find(folder, home.env)]
    texts = {file.path: file.text for file in found if file.kind != "memory"}
    return [*([instructions.read(str(claude_md))] if claude_md else []), *texts.values()]


def _reviewed(home: Home, oracle: Oracle, groups: Sequence[Group], minimum: int) -> list[Reviewed] | None:
    named, rules = review.contenders(groups), review.decided(home.rules.all())
    items = [review.item_of(name, group) for name, group in named.items()]
    reviews = oracle.ask(review.QUESTION, items, review.context_of(named, rules))
    if len(reviews) < len(items) and (oracle.report().stopped or not reviews):
        return None
    return review.survivors(named, reviews, rules, minimum)


def _decided(group: Reviewed) -> bool:
    """A rule in force settles a lesson only in its own scope. One that was turned down settles it everywhere."""
    rule = group.repeats
    if rule is None:
        return False
    return rule.status not in IN_FORCE or rule.scope == GLOBAL or all(e.project == rule.scope for e in group.events)


def _candidate(group: Reviewed) -> Candidate:
    """A check that follows from the sentence comes before the model's."""
    check = check_from(group.text) or group.check
    return Candidate(text=group.text, evidence=group.events, rank=group.rank, origin=MINER, check=check)
