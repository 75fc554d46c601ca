"""Which view each tab shows."""

from typing import Any

from limbic_tui.console.evidence.lists import Sessions
from limbic_tui.console.tabs.chains import Chains
from limbic_tui.console.tabs.efficacy import Efficacy
from limbic_tui.console.tabs.inbox import Inbox
from limbic_tui.console.tabs.memory import Memories
from limbic_tui.console.tabs.overview import Overview
from limbic_tui.console.views.view import View


def tab_views() -> dict[str, View[Any]]:
    """A new view for each name in `actions.TABS`."""
    return {
        "Inbox": Inbox(),
        "Chains": Chains(),
        "Efficacy": Efficacy(),
        "Sessions": Sessions(),
        "Memory": Memories(),
        "Overview": Overview(),
    }
