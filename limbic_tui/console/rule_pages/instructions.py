"""The lines of the person's instruction files, each beside what their history says of it."""

from functools import partial

from limbic_tui.checks.language import describe
from limbic_tui.console.drawing.content import ACCENT, BOLD, MUTED, WARN, joined
from limbic_tui.console.drawing.page import Line, Page, aside, field, heading, paragraphs, warning
from limbic_tui.console.evidence.lists import Prompts, Sessions
from limbic_tui.console.rule_pages.card import NO_CHECK
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import offer, state
from limbic_tui.console.views.view import Entry, Listing, View
from limbic_tui.decide import rule_files
from limbic_tui.measure import curate
from limbic_tui.model.text import count

Row = curate.Line | curate.Addition


class Instructions(View[Row]):
    title = "Instruction files"
    help = "Lines of CLAUDE.md and AGENTS.md that the agent breaks or that you say again, then what could be added."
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
        return row.rule if isinstance(row, curate.Addition) else f"{row.file}:{row.line}:{row.text}"

    def words(self, row: Row) -> str:
        return f"{row.text} {self.caption(row)}"

    def caption(self, row: Row) -> str:
        return "Could be added" if isinstance(row, curate.Addition) else row.place

    def draw(self, row: Row, width: int) -> Entry:
        if isinstance(row, curate.Addition):
            return Entry(row.text, joined((("could be added", ACCENT), (f"said {row.said:,}×", MUTED))))
        broken = f"broken in {row.broken:,} of {row.applied:,}" if row.broken else ""
        said = f"said again {len(row.corrections):,}×" if row.corrections else ""
        return Entry(row.text, joined(((broken, WARN), (said, WARN))) or (row.place, MUTED))

    def page(self, data: Data, row: Row) -> Page:
        if isinstance(row, curate.Addition):
            said = f"You said it {count(row.said, 'time')}, and no instruction file does. It is the rule {row.rule}."
            return paragraphs([Line((row.text, BOLD))], [Line(said)])
        texts = {rule.id: rule.text for rule in rule_files.all_rules(data.home)}
        again = partial(Prompts, "Said again", row.corrections)
        step = {"": "", "note": "Reword it."}.get(
            row.escalate, f"It calls for the level {row.escalate}. P sends that to the Inbox."
        )
        return paragraphs(
            [Line((row.text, BOLD)), aside(row.file)],
            _broken(row),
            [heading("You said it again", count(len(row.corrections), "time"), opens=again)] if row.corrections else (),
            [field("Covers", texts.get(id, id)) for id in row.covers],
            [warning(f"It contradicts “{texts.get(id, id)}”") for id in row.contradicts],
            [heading("Next", step)] if step else (),
        )


def _broken(row: curate.Line) -> Page:
    if not row.check:
        return [heading("No check"), aside(NO_CHECK)]
    opens = partial(Sessions, "Where it was broken", row.broken_ids) if row.broken_ids else None
    counted = f"in {row.broken:,} of {count(row.applied, 'session')} where it applied"
    example = [field("For example", row.example)] if row.example else []
    return [
        heading("The agent broke it", counted, opens=opens),
        field("Check", (describe(row.check), ACCENT)),
        *example,
    ]
