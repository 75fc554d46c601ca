"""Keeps how the last daily reading went, since nobody sees its output."""

from msgspec import Struct

from limbic_tui.store.home import Home

DOCUMENT = "daily-reading"


class LastRun(Struct, frozen=True):
    began: str = ""
    outcome: str = ""  # what it cost, or why it failed; empty while it runs, or if it was killed
    failed: bool = False


def last_run(home: Home) -> LastRun:
    return home.load(DOCUMENT, LastRun, LastRun())


def save_run(home: Home, run: LastRun) -> None:
    home.save(DOCUMENT, run)


def daily_failure(home: Home) -> str:
    """When and why the last daily reading failed. Empty if it did not, or if daily reading is off."""
    last = last_run(home)
    failing = last.failed and home.config().read_daily
    return f"The daily reading of {last.began[:10]} failed. {last.outcome}" if failing else ""


def clear_failure(home: Home) -> None:
    """For when a model has answered since. The next daily reading stays due when it was."""
    if (last := last_run(home)).failed:
        save_run(home, LastRun(last.began, "It failed, but a later run worked."))
