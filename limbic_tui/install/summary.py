"""Says in plain words what the hooks do, for whoever is about to install them."""

from limbic_tui.model.config import Config
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.home import Home

_AT_START = "At a session's start, they give the agent your accepted rules."
_OFFERS = (
    "At a prompt that states a standing wish or repeats an instruction, they offer you a rule in one line. "
    "`limbic config notices false` ends that."
)
_NO_OFFERS = "At a prompt, they offer you nothing, since `notices` is off."
_AT_STEPS = "At a tool call and at the end of a turn, they remind the agent or stop it, where a rule of yours says so."
_AT_END = "When a session ends, or stays open beside another, they read its transcript for proposals, on this machine."
_DAILY = "At most once a day they also have your model read it, since `read_daily` is on."


def summary(home: Home) -> list[str]:
    """One sentence for each moment at which a hook runs."""
    try:
        config = home.config()
    except LimbicError:  # a slip in the settings does not stop an install
        config = Config()
    at_end = f"{_AT_END} {_DAILY}" if config.read_daily else _AT_END
    return [_AT_START, _OFFERS if config.notices else _NO_OFFERS, _AT_STEPS, at_end]
