"""What the tab bar and the status line say about the home."""

from typing import NamedTuple

from textual.content import Content

from limbic_tui.console.drawing.content import MUTED, WARN, ago, text
from limbic_tui.console.views.data import Data
from limbic_tui.decide import rule_files
from limbic_tui.history.records import replay_unfinished
from limbic_tui.install.hooks import hook_health


class Summary(NamedTuple):
    signature: object  # of the home, when this was counted
    waiting: int  # proposals
    partial: bool  # a replay has not finished
    health: Content  # of the hooks


def summary(data: Data) -> Summary:
    home = data.home
    signature, rules, hooks = data.signature(), rule_files.all_rules(home), hook_health(home)
    seen = max((health.last_seen for health in hooks), default="")
    if any(health.gone for health in hooks):
        health = ("hooks are dead: i mends them", WARN)
    elif any(health.installed and health.problem for health in hooks) and seen:
        health = ("hooks need the doctor", WARN)
    elif any(health.installed for health in hooks):
        health = (f"hooks seen {ago(seen, home.now())}" if seen else "hooks not seen yet", MUTED)
    else:
        health = (
            "hooks not installed",
            WARN if any(rule.binds and rule.status == "accepted" for rule in rules) else MUTED,
        )
    return Summary(signature, data.waiting(), replay_unfinished(home), text(health))
