"""The lines of the person's instruction files, each beside what their history says of it."""

from functools import partial
from typing import Any

from limbic_tui.console.drawing.content import ACCENT, BOLD, MUTED, WARN, day, joined
from limbic_tui.console.drawing.page import Line, Page, aside, field, heading, paragraphs, warning
from limbic_tui.console.evidence.lists import Prompts, Sessions
from limbic_tui.console.rule_pages.card import NO_CHECK
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import offer, state
from limbic_tui.console.views.view import Entry, Listing, View
from limbic_tui.decide import rule_files
from limbic_tui.measure import curate
from limbic_tui.measure.backtest import Example
from limbic_tui.model.text import count

Row = curate.Line | curate.Addition


class Instructions(View[Row]):
    title = "Instruction files"
    help = "Lines of your instruction files that the agent breaks or that you say again, then what could be added."
    row_height = 4
    keys = ("open", "escalate", "filter")

    def __init__(self, curated: curate.Curated) -> None:
        self._curated = curated

    def load(self, data: Data) -> Listing[Row]:
        found = self._curated
        empty = state(
            found.summary() if found.files else "No instruction file was found here.",
            offer("project", "choose a project"),
        )
        return Listing([*found.lines, *found.additions], empty, found.summary())

    def key(self, row: Row) -> str:
        return row.rule if isinstance(row, curate.Addition) else row.written.rule.id

    def words(self, row: Row) -> str:
        text = row.text if isinstance(row, curate.Addition) else row.written.sentence
        return f"{text} {self.caption(row)}"

    def caption(self, row: Row) -> str:
        return "Could be added" if isinstance(row, curate.Addition) else row.written.place

    def draw(self, row: Row, width: int) -> Entry:
        if isinstance(row, curate.Addition):
            return Entry(
                row.text, joined((("could be added", ACCENT), (f"said {row.said:,}×" if row.said else "", MUTED)))
            )
        tested = row.tested
        broken = f"broken {tested.violations:,}× in {count(tested.broken, 'session')}" if tested.headline else ""
        said = f"said again {len(row.corrections):,}×" if row.corrections else ""
        return Entry(row.written.sentence, joined(((broken, WARN), (said, WARN))) or (row.written.place, MUTED))

    def page(self, data: Data, row: Row) -> Page:
        if isinstance(row, curate.Addition):
            yours = f"You said it {count(row.said, 'time')}. " if row.said else ""
            said = f"{yours}No instruction file says it. It is the rule {row.rule}."
            return paragraphs([Line((row.text, BOLD))], [Line(said)])
        texts = {rule.id: rule.text for rule in rule_files.all_rules(data.home)}
        again = partial(Prompts, "Said again", row.corrections)
        step = {"": "", "note": "Reword it."}.get(
            row.escalate, f"It calls for the level {row.escalate}. P sends that to the Inbox."
        )
        return paragraphs(
            [Line((row.written.sentence, BOLD)), aside(row.written.file)],
            _broken(row),
            [heading("You said it again", count(len(row.corrections), "time"), opens=again)] if row.corrections else (),
            [field("Covers", texts.get(id, id)) for id in row.covers],
            [warning(f"It contradicts “{texts.get(id, id)}”") for id in row.contradicts],
            [heading("Next", step)] if step else (),
        )


class Steps(View[int]):
    """Its rows are positions in the list, since two steps can be alike in every field."""

    title = "Steps that broke it"
    help = "The steps behind the count that you opened, newest first. esc goes back."
    row_height = 4
    keys = ("open", "filter")

    def __init__(self, line: curate.Line) -> None:
        self._line = line
        self._steps: list[Example] = []

    def load(self, data: Data) -> Listing[int]:
        self._steps = self._steps or curate.steps_of(data.home, self._line)
        return Listing(range(len(self._steps)), [Line("Their transcripts are gone; esc goes back.")])

    def key(self, row: int) -> str:
        return str(row)

    def words(self, row: int) -> str:
        return self._steps[row].what

    def caption(self, row: int) -> str:
        return day(self._steps[row].ts)

    def draw(self, row: int, width: int) -> Entry:
        return Entry(self._steps[row].what, (self.caption(row), MUTED))

    def label(self, action: str, row: int) -> str:
        return "session" if action == "open" else action

    def open(self, row: int) -> View[Any]:
        return Sessions("Its session", [self._steps[row].session])

    def page(self, data: Data, row: int) -> Page:
        step = self._steps[row]
        who = "A subagent" if step.subagent else "The agent"
        return paragraphs([Line((self._line.written.sentence, BOLD))], [Line(f"{who} {step.what}")])


def _broken(row: curate.Line) -> Page:
    tested = row.tested
    if not tested.checked:
        return [heading("No check"), aside(NO_CHECK)]
    title = "The check fired" if tested.flags else "The agent broke it"
    top = heading(title, tested.figure, opens=partial(Steps, row) if tested.broken else None)
    return [
        top if tested.applied else heading("The agent", tested.summary),
        field("Check", (tested.says, ACCENT)),
        *(field("For example", example.what) for example in tested.examples[:1]),
        *map(warning, tested.flags),
    ]
