"""Chains: what the person keeps typing, and under each repeat its prompts, with the chains that they are in."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from textual.content import Content

from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import BOLD, DAY_WIDTH, MUTED, Part, day, fit, joined, marked, minute, text
from limbic_tui.console.drawing.page import Line, Page, paragraphs
from limbic_tui.console.evidence.lists import Prompts, session_at
from limbic_tui.console.evidence.timeline import event_line
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import no_history, offer, state
from limbic_tui.console.views.view import Listing, View
from limbic_tui.decide import rule_files
from limbic_tui.measure.quotes import passage
from limbic_tui.model.event import Event
from limbic_tui.model.project import project_name
from limbic_tui.model.rule import Quote, Rule
from limbic_tui.model.text import count
from limbic_tui.propose.repeats import repeats_with_rules

LONE = "(corrections that have not repeated)"
SHOWN = 60  # requests, and chains, on a page; enter lists every prompt


class Row(NamedTuple):
    title: str
    events: Sequence[Event]  # newest first
    sessions: int
    corrective: int  # of its prompts
    rule: Rule | None


class Chains(View[Row]):
    title = "Repeats"
    help = (
        "A repeat is the prompts that give one instruction. A chain is corrections in a row, each more surprising than "
        "the last; other prompts have no surprise. tab moves onto a prompt, to change its label or make a rule of it."
    )
    stacked = True
    keys = ("open", "pane", "new rule", "edit", "undo", "filter")

    def load(self, data: Data) -> Listing[Row]:
        found = data.kept("repeats", lambda: repeats_with_rules(data.home), rule_files.all_rules(data.home))
        rows = [_row(data, rule.text, [event.id for event in said], rule) for rule, said in found]
        rows.sort(key=lambda row: (len(row.events), row.corrective, row.sessions), reverse=True)
        grouped = {event.id for _, said in found for event in said}
        lone = _row(data, LONE, [e.id for e in data.events().values() if e.corrective and e.id not in grouped], None)
        if shown := [row for row in (*rows, lone) if row.events]:
            return Listing(shown, note="Weaker proposals are left out. Surprise rises along a chain.")
        if not any(data.project in (None, event.project) for event in data.events().values()):
            return Listing((), no_history(data))
        return Listing(
            (),
            state("No repeats or corrections yet.", offer("Sessions", "shows your sessions, where c changes a label")),
        )

    def key(self, row: Row) -> str:
        return row.rule.id if row.rule else row.title

    def words(self, row: Row) -> str:
        return " ".join((row.title, row.rule.status if row.rule else "", *(event.text for event in row.events)))

    def head(self, width: int) -> Content:
        return _columns(width, "what you keep typing", "times", "sessions", "corrective", "rule")

    def draw(self, row: Row, width: int) -> Content:
        status = (row.rule.status, naming.STATUS_STYLES[row.rule.status]) if row.rule else ("–", MUTED)
        title = row.title if row.rule else (row.title, MUTED)
        corrective = f"{row.corrective:,}" if row.corrective else ("–", MUTED)
        return _columns(width, title, f"{len(row.events):,}", f"{row.sessions:,}", corrective, status)

    def caption(self, row: Row) -> str:
        return f"{count(len(row.events), 'prompt')}: {row.title}"

    def label(self, action: str, row: Row) -> str:
        return {"open": "prompts", "pane": "select a prompt"}.get(action, action)

    def about(self, row: Row) -> tuple[object, ...]:
        return (row.rule,) if row.rule else ()

    def open(self, row: Row) -> View[Any]:
        return Prompts("Prompts", [event.id for event in row.events], sentence=row.rule.text if row.rule else "")

    def page(self, data: Data, row: Row) -> Page:
        """A plain request takes one line. The corrections follow, each in its chain."""
        in_chains: set[str] = set()
        chains: list[Page] = []
        for event in row.events:
            if event.chain and event.id not in in_chains and len(chains) < SHOWN:
                before, chain, after = _around(data.timelines()[event.session], event)
                in_chains.update(each.id for each in chain)
                chains.append(_chain(data, before, chain, after))
        plain = [event for event in row.events if not event.chain and event.id not in in_chains][:SHOWN]
        left = sum(event.id not in in_chains for event in row.events) - len(plain)
        more = [Line((f"{left:,} more", MUTED), opens=partial(self.open, row))] if left else []
        return paragraphs([_request(row.title, event) for event in plain], *chains, more)


def _request(sentence: str, event: Event) -> Line:
    """A prompt that corrects nothing, from where it gives the sentence's instruction."""
    found = passage(sentence, Quote(event.id, text=event.text))
    when = fit((day(event.ts), MUTED), DAY_WIDTH)
    return Line(marked(found.text, found.marks), when, most=1, opens=partial(session_at, event), about=(event,))


def _row(data: Data, title: str, ids: Sequence[str], rule: Rule | None) -> Row:
    events = [event for event in data.find(ids) if data.project in (None, event.project)]
    sessions = {event.session for event in events}
    return Row(title, events, len(sessions), sum(event.corrective for event in events), rule)


def _around(timeline: Sequence[Event], event: Event) -> tuple[list[Event], list[Event], list[Event]]:
    """The chain that a correction is in, between the prompt before and the one after."""
    prompts = [each for each in timeline if (each.typed and not each.rewound) or each.id == event.id]
    start = end = next(index for index, each in enumerate(prompts) if each.id == event.id)
    start = max(start - event.chain + 1, 0)
    while end + 1 < len(prompts) and prompts[end + 1].chain > prompts[end].chain:
        end += 1
    return prompts[max(start - 1, 0) : start], prompts[start : end + 1], prompts[end + 1 : end + 2]


def _chain(data: Data, before: list[Event], chain: list[Event], after: list[Event]) -> Page:
    first = chain[0]
    surprise = naming.session_surprise(data.scores().get(first.session))
    title = joined(((minute(first.ts), BOLD), project_name(first.project), (f"chain of {len(chain)}", MUTED)), "  ")
    return [
        Line(title, tail=surprise, most=1),
        *(event_line(event, opens=partial(session_at, event), aside=True) for event in before),
        *(event_line(event, opens=partial(session_at, event), plot=True) for event in chain),
        *(event_line(event, opens=partial(session_at, event), aside=True) for event in after),
    ]


def _columns(width: int, title: Part, times: str, sessions: str, corrective: Part, rule: Part) -> Content:
    numbers = text(
        fit(times, 7, right=True), fit(sessions, 10, right=True), fit(corrective, 12, right=True), "  ", fit(rule, 9)
    )
    return text(fit(title, width - numbers.cell_length), numbers)
