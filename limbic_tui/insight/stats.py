"""Counts, by month, how much of the person's typing is retyping, and how often they correct the agent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import asdict

from limbic_tui.history.dreamed import is_dreamed
from limbic_tui.history.projects import resolve
from limbic_tui.history.records import replay_unfinished
from limbic_tui.insight.trend import Trend, trend
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.rule import IN_FORCE, Rule
from limbic_tui.model.text import CHARS_PER_TOKEN
from limbic_tui.propose.mining.recurrence import conversations_of, since_accepted, typed_again
from limbic_tui.propose.repeats import History, repeats_with_rules
from limbic_tui.store.home import Home
from limbic_tui.store.ledger import month_of

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle

Measure = Literal["prompts", "retyped", "corrective", "lessons", "repeats", "accepts", "clean_accepts"]
Behind = dict[Measure, list[str]]  # the ids of the prompts that make up each count
MOST_SPOTS = 8


class Figures(Struct, frozen=True, kw_only=True):
    """Each rate is None while its denominator is 0."""

    prompts: int
    retyped: int
    retyped_rate: float | None  # of typed prompts: those with an instruction that was given before
    corrective: int
    correction_rate: float | None  # of typed prompts
    lessons: int
    repeats: int
    repeat_rate: float | None  # of lessons: those that were retyped
    accepts: int
    clean_accepts: int
    clean_rate: float | None  # of accepts: those with no correction since the session's start or its accept before
    tokens_injected: int  # an estimate
    behind: Behind


class Month(Figures, frozen=True, kw_only=True):
    month: str


class Spot(Struct, frozen=True):
    """A file or a command, and the corrections that came right after the agent edited or ran it."""

    where: str
    corrections: int
    events: tuple[str, ...]


class Retyped(Struct, frozen=True):
    """An instruction, the prompts that gave it again, and all that gave it: the number that is shown."""

    text: str
    events: tuple[str, ...]
    said: tuple[str, ...]


class Stats(Figures, frozen=True, kw_only=True):
    """`labellers` counts the prompts by who labelled them. `partial` is true while a replay is unfinished."""

    project: str | None
    sessions: int
    labellers: dict[str, int]
    partial: bool
    months: list[Month]
    trouble: list[Spot]
    retyping: list[Retyped]  # the most retyped first
    trend: Trend


def stats(home: Home, project: str | None = None, oracle: "Oracle | None" = None) -> Stats:
    """The monthly counts of retyping and corrections. With an oracle, the model labels the prompts first."""
    unfinished, scope = replay_unfinished(home), resolve(home, project) if project else None
    if oracle:
        from limbic_tui.history.model_labels import read_closely  # only a model run needs the oracle's imports

        read_closely(home, oracle, scope)
    prompts = [event for event in home.ledger.all(Event) if event.typed and scope in (None, event.project)]
    retyping = _retyping(home, scope) if prompts else []
    retyped = {id for each in retyping for id in each.events}
    counted = _counted(prompts, retyped)
    tokens: Counter[str] = Counter()
    for exposure in home.ledger.all(Exposure):
        if scope in (None, exposure.project):
            tokens[month_of(exposure.ts)] += round(exposure.chars / CHARS_PER_TOKEN)
    months: dict[str, Behind] = defaultdict(lambda: {measure: [] for measure in counted})
    for measure, events in counted.items():
        for event in events:
            months[month_of(event.ts)][measure].append(event.id)
    whole = {measure: [event.id for event in events] for measure, events in counted.items()}
    return Stats(
        **asdict(_figures(whole, tokens.total())),
        project=scope,
        sessions=len({event.session for event in prompts}),
        labellers=dict(sorted(Counter(event.labeller for event in prompts).items())),
        partial=unfinished or replay_unfinished(home),
        months=[
            Month(month=each, **asdict(_figures(months[each], tokens[each]))) for each in sorted({*months, *tokens})
        ],
        trouble=_trouble(prompts),
        retyping=retyping,
        trend=trend(prompts, retyped),
    )


def _retyping(home: Home, scope: str | None) -> list[Retyped]:
    """Counted from the rules and cards, so that each has the sentence and the number that its card has."""
    history = History(home)
    conversations = conversations_of(history.index.prompts)
    carded = repeats_with_rules(home, history)

    def ids(events: Iterable[Event]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(event.id for event in events if scope in (None, event.project)))

    found = []
    for rule, said in carded if is_dreamed(home) else [*carded, *_without_card(history, carded)]:
        typed = [event for event in said if event.id in conversations]
        missed = since_accepted(rule, typed) if rule.status in IN_FORCE else []
        found.append(Retyped(rule.text, ids([*typed_again(typed, conversations), *missed]), ids(said)))
    return sorted((each for each in found if each.events), key=lambda each: (-len(each.said), each.text))


def _without_card(history: History, carded: Sequence[tuple[Rule, list[Event]]]) -> Iterator[tuple[Rule, list[Event]]]:
    """The repeats that the next dream will propose, where prompts have been read since the last."""
    counted = {event.id for _, said in carded for event in said}
    for repeat in history.repeats():
        if not repeat.weak and 2 * sum(event.id in counted for event in repeat.prompts) <= len(repeat.prompts):
            yield Rule(id="", text=repeat.text), list(repeat.prompts)


def _counted(prompts: Sequence[Event], retyped: set[str]) -> Mapping[Measure, Sequence[Event]]:
    clean = set(_clean_accepts(prompts))
    return {
        "prompts": prompts,
        "retyped": [event for event in prompts if event.id in retyped],
        "corrective": [event for event in prompts if event.corrective],
        "lessons": [event for event in prompts if event.lesson],
        "repeats": [event for event in prompts if event.lesson and event.id in retyped],
        "accepts": [event for event in prompts if event.label == "accept"],
        "clean_accepts": [event for event in prompts if event.id in clean],
    }


def _trouble(prompts: Sequence[Event]) -> list[Spot]:
    spots = defaultdict(list)
    for event in prompts:
        if event.corrective and event.step:
            _verb, _, targets = event.step.partition(" ")
            first, _, _ = targets.partition(", ")
            spots[first].append(event.id)
    worst = sorted(spots, key=lambda where: (-len(spots[where]), where))[:MOST_SPOTS]
    return [Spot(where, len(spots[where]), tuple(spots[where])) for where in worst if len(spots[where]) > 1]


def _clean_accepts(prompts: Sequence[Event]) -> Iterator[str]:
    corrected: set[str] = set()
    for event in sorted(prompts, key=lambda event: event.order):
        if event.corrective:
            corrected.add(event.session)
        elif event.label == "accept":
            if event.session not in corrected:
                yield event.id
            corrected.discard(event.session)


def _figures(behind: Behind, tokens: int) -> Figures:
    tally = {measure: len(ids) for measure, ids in behind.items()}

    def rate(part: Measure, whole: Measure) -> float | None:
        return tally[part] / tally[whole] if tally[whole] else None

    return Figures(
        prompts=tally["prompts"],
        retyped=tally["retyped"],
        retyped_rate=rate("retyped", "prompts"),
        corrective=tally["corrective"],
        correction_rate=rate("corrective", "prompts"),
        lessons=tally["lessons"],
        repeats=tally["repeats"],
        repeat_rate=rate("repeats", "lessons"),
        accepts=tally["accepts"],
        clean_accepts=tally["clean_accepts"],
        clean_rate=rate("clean_accepts", "accepts"),
        tokens_injected=tokens,
        behind=behind,
    )
