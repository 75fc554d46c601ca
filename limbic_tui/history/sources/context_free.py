"""Context-free copies of prompts, from a client's list or an older ledger, give way to the transcript that has them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import replace

from limbic_tui.agents.predecessor import PREFIX
from limbic_tui.model.clock import moment, stamp
from limbic_tui.model.event import Event
from limbic_tui.model.rule import Rule, fingerprint
from limbic_tui.model.text import excerpt
from limbic_tui.store.forgotten import Forgotten, hashed
from limbic_tui.store.home import Home

OPENING = 120  # characters that tell two prompts apart, however each copy was cut
SLACK = timedelta(seconds=5)  # a client lists a prompt a moment before or after its transcript has it
ECHO = timedelta(minutes=2)  # the Node limbic's hook stamped a prompt with its own clock


class Span(NamedTuple):
    start: str
    end: str


def widened(start: str, end: str, by: timedelta = SLACK) -> Span:
    return Span(stamp(moment(start) - by), stamp(moment(end or start) + by))


def same_words(text: str) -> str:
    return excerpt(text)[:OPENING]


def example_id(text: str) -> str:
    """Names a labelled prompt of which only the words are known."""
    return PREFIX + fingerprint(same_words(text))


def bar_copies(forgotten: Forgotten, event: Event, alone: bool) -> None:
    """Keep out a forgotten prompt under any other id. It goes `alone` if its session stays."""
    if event.kind != "prompt":
        return
    forgotten.records.add(hashed(example_id(event.text)))
    forgotten.spans.add((hashed(event.project), *widened(event.ts, "")))
    if alone and event.via == "history":
        forgotten.copies.add((hashed(same_words(event.text)), *widened(event.ts, "", ECHO)))


def is_original(forgotten: Forgotten, ts: str, text: str) -> bool:
    """Whether a copy of this prompt was forgotten."""
    return bool(near := forgotten.copied_at(ts)) and hashed(same_words(text)) in near


def twins(events: Sequence[Event]) -> dict[str, Event]:
    """Of two homes' events together, each copy's id with the better record of the same prompt."""
    if not any(map(_distance, events)):
        return {}
    prompts = sorted((event for event in events if event.kind == "prompt"), key=lambda e: (_distance(e), e.ts, e.id))
    by_time, by_words = defaultdict(list), defaultdict(list)
    for event in prompts:
        by_time[event.ts].append(event)
        by_words[event.text[:OPENING]].append(event)
    found: dict[str, Event] = {}
    for copy in sorted(events, key=_distance):
        if not _distance(copy) or copy.kind not in ("prompt", "example"):
            continue
        alike = (event for event in by_words[copy.text[:OPENING]] if _near(copy, event))
        better = [event for event in (*by_time[copy.ts], *alike) if _distance(event) < _distance(copy)]
        if heir := min(better, key=lambda event: abs(moment(event.ts) - moment(copy.ts)), default=None):
            found[copy.id] = found.get(heir.id, heir)
    return found


def _distance(event: Event) -> int:
    """How far a record is from its transcript: 1 from the Node limbic's ledger, 2 from a list, 3 from its corpus."""
    return 3 if event.kind == "example" else 0 if event.via != "history" else 1 if event.id.startswith(PREFIX) else 2


def _near(copy: Event, other: Event) -> bool:
    apart = abs(moment(copy.ts) - moment(other.ts))
    return copy.kind == "example" or apart <= (ECHO if copy.session == other.session else SLACK)


def heirs(copies: Sequence[Event], events: Sequence[Event]) -> dict[str, Event]:
    """For the id of each copy, the event that takes its place, where one can be told."""
    if not copies:
        return {}
    by_time = {event.ts: event for event in events if event.kind == "prompt"}
    by_words = {same_words(event.text): event for event in events if event.kind == "prompt"}
    pairs = ((copy, by_time.get(copy.ts) or by_words.get(same_words(copy.text))) for copy in copies)
    return {copy.id: heir for copy, heir in pairs if heir and copy.kind in ("prompt", "example")}


def citing_heirs(rule: Rule, moves: Mapping[str, Event]) -> Rule:
    quotes = (replace(q, event=moves[q.event].id) if q.event in moves else q for q in rule.evidence)
    return replace(rule, evidence=tuple({quote.event: quote for quote in quotes}.values()))


def hand_over(home: Home, moves: Mapping[str, Event]) -> None:
    """Have the rules that cite a copy cite its heir."""
    with home.lock():
        for rule in home.rules.all():
            if not moves.keys().isdisjoint(rule.evidence_ids):
                home.rules.write(citing_heirs(rule, moves))
