"""What the person is told before a model reads their history, and whether they have been asked yet."""

import math

from msgspec import Struct

from limbic_tui.dream.after_replay import read_and_dream
from limbic_tui.model.progress import Progress
from limbic_tui.oracle.report import Report
from limbic_tui.oracle.setup import backend_status, oracle_for
from limbic_tui.propose.by_model.findings import has_read
from limbic_tui.propose.by_model.question import QUESTION
from limbic_tui.store.home import Home

ASKED = "model-offered"  # the state document that says when the console asked
# Assumed, for a small hosted model that thinks before it answers. The calls for repeats go one after another.
MINUTES_A_CARD_CALL = 1.0
MINUTES_A_LABEL_CALL = 0.5


class Estimate(Struct, frozen=True):
    report: Report
    card_calls: int  # of the report's calls, those that give the cards
    at_once: int

    @property
    def minutes(self) -> int:
        rounds = math.ceil((self.report.calls - self.card_calls) / self.at_once)
        return math.ceil(self.card_calls * MINUTES_A_CARD_CALL + rounds * MINUTES_A_LABEL_CALL)


def estimate(home: Home, progress: Progress | None = None) -> Estimate:
    """What `read_and_dream` would take now, under the caps in the settings. Nothing is sent or changed."""
    oracle = oracle_for(home, dry_run=True, progress=progress)
    read_and_dream(home, oracle)
    card_calls = sum(request.schema == QUESTION.schema for request in oracle.unsent)
    return Estimate(oracle.report(), card_calls, home.config().concurrency)


def is_due(home: Home) -> bool:
    """Whether to ask: the person has neither been asked nor said yes, no model has read, and one can be reached."""
    answered = home.load(ASKED, str, "") or home.config().read_daily
    return not answered and not has_read(home) and backend_status(home).ready


def note_asked(home: Home) -> None:
    home.save(ASKED, home.stamp())
