"""Overview: one screen that says how much is retyped, whether that is falling, and what to do next."""

from limbic_tui.console.drawing.page import Page, paragraphs, warning
from limbic_tui.console.overview import retyping
from limbic_tui.console.overview.next_steps import next_steps
from limbic_tui.console.overview.report import PARTIAL
from limbic_tui.console.overview.spend import spend_line
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import no_history
from limbic_tui.console.views.view import Listing, Sheet
from limbic_tui.decide import rule_files
from limbic_tui.insight.stats import Stats, stats
from limbic_tui.insight.trend import FEWEST


class Overview(Sheet):
    help = (
        "A prompt is retyped if it gives an accepted rule, or an instruction that you gave in another session in the "
        "60 days before. Only rules and sound cards count. Your first weeks read low, with little to repeat. "
        f"A week or month of under {FEWEST} prompts is not plotted. ^p finds the audit and the profile."
    )
    keys = ("replay", "model", "project", "all rules")

    def __init__(self) -> None:
        super().__init__("Overview", _page)

    def load(self, data: Data) -> Listing[Page]:
        if not _stats(data).prompts and not rule_files.all_rules(data.home):
            return Listing((), no_history(data))
        weekly = _stats(data).trend.weekly
        return Listing([_page(data)], note="First weeks read low: there is little to repeat yet." if weekly else "")


def _stats(data: Data) -> Stats:
    return data.kept("stats", lambda: stats(data.home, data.project), data.project, data.signature())


def _page(data: Data) -> Page:
    found = _stats(data)
    return paragraphs(
        [warning(PARTIAL)] if found.partial else (),
        retyping.how_much(found) if found.prompts else (),
        retyping.falling(found.trend) if found.retyped else (),
        next_steps(data),
        [spend_line(data.home)],
    )
