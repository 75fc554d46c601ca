"""Overview: how things stand, a section to a row."""

from limbic_tui.console.drawing.content import BOLD, MUTED, text
from limbic_tui.console.drawing.page import Page
from limbic_tui.console.overview import insight, rates, upkeep
from limbic_tui.console.overview.section import Section
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import no_history
from limbic_tui.console.views.view import Entry, Listing, View
from limbic_tui.decide import rule_files

SOURCES = (rates.sections, insight.sections, upkeep.sections)


class Overview(View[Section]):
    title = "Overview"
    help = "Every count marked › opens onto the prompts behind it: enter moves into the detail, and enter again opens."
    row_height = 3
    keys = ("open", "replay", "read closely", "project", "all rules")

    def load(self, data: Data) -> Listing[Section]:
        if not rates.figures(data).prompts and not rule_files.all_rules(data.home):
            return Listing((), no_history(data))
        rows = [section for source in SOURCES for section in source(data)]
        return Listing(rows, note=f"Next step: {text(rows[-1].summary).plain.lower()}.")

    def key(self, row: Section) -> str:
        return row.name

    def words(self, row: Section) -> str:
        return text(row.name, " ", row.summary).plain

    def draw(self, row: Section, width: int) -> Entry:
        summary = text(row.summary).stylize_before(MUTED)
        return Entry(row.name, summary, text(row.figure).stylize_before(BOLD), row.plot)

    def about(self, row: Section) -> tuple[object, ...]:
        return ()

    def label(self, action: str, row: Section) -> str:
        return "detail" if action == "open" else action

    def page(self, data: Data, row: Section) -> Page:
        return row.page() if callable(row.page) else row.page
