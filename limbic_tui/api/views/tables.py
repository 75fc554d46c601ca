"""The tables that SQL reads: their columns, and their rows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import asdict

from limbic_tui.api.views import Json
from limbic_tui.api.views.history import event_view
from limbic_tui.api.views.memory import memory_view
from limbic_tui.api.views.rules import rule_view
from limbic_tui.history.events import events
from limbic_tui.memory import memories
from limbic_tui.memory.caller import visible
from limbic_tui.memory.screen import Screen
from limbic_tui.memory.search.shelf import lesson
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home


class Table(NamedTuple):
    """`rows` is given the screen of an agent, or None for the person. A row's other fields are not shown."""

    row: str  # what one row stands for
    columns: list[str]
    rows: Callable[[Home, Screen | None], Iterable[Json]]


def _sessions(home: Home, screen: Screen | None) -> Iterable[Json]:
    return map(asdict, home.ledger.all(Session))


def _events(home: Home, screen: Screen | None) -> Iterable[Json]:
    return (event_view(event) for event in events(home) if not screen or screen.deliverable(lesson(event)))


def _rules(home: Home, screen: Screen | None) -> Iterable[Json]:
    return (
        rule_view(rule) | {"created": rule.created, "decided": rule.decided} for rule in visible(home, home.rules.all())
    )


def _exposures(home: Home, screen: Screen | None) -> Iterable[Json]:
    shown = {rule.id for rule in visible(home, home.rules.all())}
    return (asdict(exposure) for exposure in home.ledger.all(Exposure) if not screen or exposure.rule in shown)


def _outcomes(home: Home, screen: Screen | None) -> Iterator[Json]:
    """The ledger keeps outcomes by check, so rules that have the same check each get a row."""
    by_check = defaultdict(list)
    for rule in visible(home, home.rules.all()):
        by_check[fingerprint(rule.check)].append(rule.id)
    for outcome in home.ledger.each(Outcome):
        yield from (asdict(outcome) | {"rule": id} for id in by_check[outcome.check])


def _memories(home: Home, screen: Screen | None) -> Iterable[Json]:
    past = memories.past(home)
    allowed = (memory for memory in memories.memories(home) if not screen or screen.deliverable(memory))
    return (memory_view(memories.shown(memory, past)) for memory in allowed)


def _table(row: str, columns: str, rows: Callable[[Home, Screen | None], Iterable[Json]]) -> Table:
    return Table(row, columns.split(), rows)


TABLES = {
    "sessions": _table(
        "a conversation",
        "id ts ended project agent model branch parent headless prompts steps edits failures "
        "tokens_in tokens_cached tokens_out",
        _sessions,
    ),
    "events": _table("a typed prompt", "id ts session project label lesson chain surprise labeller text", _events),
    "rules": _table(
        "a rule, of any status",
        "id status kind scope level check evidence holdout revision created decided text",
        _rules,
    ),
    "exposures": _table(
        "a session that was due a rule", "ts session project rule revision arm share level late agent model", _exposures
    ),
    "outcomes": _table(
        "what a rule's check saw in a session", "ts session project rule applied times broken blocked what", _outcomes
    ),
    "memories": _table(
        "a memory",
        "id ts session project kind topic basis by approved pinned strength recalled used who why files text",
        _memories,
    ),
}
