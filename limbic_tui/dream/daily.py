"""Has a model read what is new after a session ends, if the person has switched that on."""

from datetime import timedelta

from limbic_tui.dream.run import replay_and_dream
from limbic_tui.model.clock import moment
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.text import count
from limbic_tui.oracle.last_run import LastRun, last_run, save_run
from limbic_tui.oracle.report import Spend
from limbic_tui.oracle.setup import oracle_for, spend
from limbic_tui.store.home import Home

INTERVAL = timedelta(days=1)


def spent_this_month(home: Home) -> float:
    """Dollars, for all model runs, whoever started them."""
    return spend(home).months.get(home.stamp()[:7], Spend()).cost


def read_if_due(home: Home) -> None:
    """Does what `replay --llm` does, at most once in 24 hours and within what is left of the month's cap."""
    config = home.config()
    left = config.monthly_cost - spent_this_month(home) if config.read_daily else 0
    if left <= 0 or not (began := _claim(home)):
        return
    try:
        oracle = oracle_for(home, max_cost=min(config.max_cost, left))
        replay_and_dream(home, oracle=oracle)
        report = oracle.report()
        if report.stopped == "max-cost" and left < config.max_cost:
            last = LastRun(began, f"It stopped at the month's cap, after {count(report.calls, 'call')}.")
        else:
            oracle.check()
            last = LastRun(began, report.summary())
    except LimbicError as error:  # nobody sees this process's output
        last = LastRun(began, f"{error.message} {error.hint}", failed=True)
    save_run(home, last)


def _claim(home: Home) -> str:
    """Notes a run before it begins, so that two sessions that end together start one. Empty if none is due."""
    with home.lock():
        last = last_run(home).began
        if last and abs(home.now() - moment(last)) < INTERVAL:
            return ""
        began = home.stamp()
        save_run(home, LastRun(began))
    return began
