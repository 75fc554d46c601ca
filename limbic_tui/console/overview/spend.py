"""What models have cost: one line on the Overview, and the page behind it."""

from functools import partial

from limbic_tui.console.drawing.content import WARN, ago, joined
from limbic_tui.console.drawing.page import Line, Page, aside, field, paragraphs, warning
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import offer
from limbic_tui.console.views.view import Sheet
from limbic_tui.dream import daily
from limbic_tui.model.text import count
from limbic_tui.oracle.last_run import daily_failure, last_run
from limbic_tui.oracle.report import dollars
from limbic_tui.oracle.setup import backend_status, spend
from limbic_tui.store.home import Home

TITLE = "Model spend"


def spend_line(home: Home) -> Line:
    total, reads_daily = spend(home).total, home.config().read_daily
    parts = (
        _spent(total.cost, total.calls) if total.calls else "none",
        f"all runs this month: {_of_the_cap(home)}" if reads_daily else "",
        ("the daily reading failed" if daily_failure(home) else "", WARN),
    )
    return field(TITLE, joined(parts), opens=partial(Sheet, TITLE, _page))


def _spent(cost: float, calls: int) -> str:
    return f"{dollars(cost)} in {count(calls, 'call')}"


def _of_the_cap(home: Home) -> str:
    return f"{dollars(daily.spent_this_month(home))} of {dollars(home.config().monthly_cost)}"


def _page(data: Data) -> Page:
    backend, reads_daily = backend_status(data.home), data.home.config().read_daily
    return paragraphs(
        _daily(data.home)
        if reads_daily
        else [aside("limbic calls a model only when you ask, after showing the cost.")],
        [field(month, _spent(each.cost, each.calls)) for month, each in sorted(spend(data.home).months.items())],
        [field("Model", backend.model), field("Through", f"{backend.detail} {backend.hint}")],
        [offer("model", "have a model read your history now")] if backend.ready else (),
        [offer("read daily", "stop it reading by itself" if reads_daily else "let it read by itself after sessions")],
    )


def _daily(home: Home) -> Page:
    last = last_run(home)
    page = [
        Line("A model reads by itself after sessions end, at most once a day."),
        field("This month", f"{_of_the_cap(home)}, with the runs that you started"),
        field("Last run", ago(last.began, home.now()) if last.began else "none yet"),
    ]
    return [*page, warning(last.outcome) if last.failed else aside(last.outcome)] if last.outcome else page
