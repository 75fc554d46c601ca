"""A rule's card as data, which the command line and the console each show in their own way."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from limbic_tui.checks.language import describe
from limbic_tui.decide.doubts import Doubt, doubts
from limbic_tui.decide.rules import contradicted
from limbic_tui.deliver.publish import preview
from limbic_tui.install.hooks import delivering
from limbic_tui.measure import shortcuts
from limbic_tui.measure.backtest import backtest
from limbic_tui.measure.results import tokens_of
from limbic_tui.model.holdout_share import share_of
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.store.home import Home


def how_often(rule: Rule) -> str:
    """Such as "said 7×", or "" with no evidence."""
    return f"{'said' if rule.is_repeat else 'seen'} {len(rule.evidence):,}×" if rule.evidence else ""


@dataclass(frozen=True)
class Card:
    """What there is to say about a rule beyond its own fields. Each fact is worked out only if it is asked for."""

    home: Home
    rule: Rule
    project: str | None = None  # whose brief a rule for all projects has to fit into

    @property
    def file(self) -> Path:
        return self.home.rules.path(self.rule.id)

    @cached_property
    def draft(self) -> shortcuts.Draft:
        """How a shortcut is called, or would be."""
        return shortcuts.draft(self.home, self.rule)

    @cached_property
    def use(self) -> shortcuts.Use | None:
        """None unless it is a shortcut whose file is there."""
        return shortcuts.use(self.home, self.rule) if shortcuts.is_written(self.home, self.rule) else None

    @property
    def check(self) -> str:
        """The check in words, or "" if the rule has none."""
        return describe(self.rule.check) if self.rule.check else ""

    @property
    def broken(self) -> str:
        """For a line of an instruction file, which has no quotes to speak for it: its count and its latest example."""
        tested = backtest(self.home, self.rule, read=False) if self.rule.backs_a_line else None
        return f"{tested.figure}; last it {tested.examples[0].what}" if tested and tested.headline else ""

    @property
    def tokens(self) -> int:
        """What it costs in each session that gets it."""
        return tokens_of(self.rule)

    @property
    def holdout(self) -> float:
        """The share of sessions that go without it."""
        return share_of(self.rule, self.home.config())

    @property
    def doubts(self) -> list[Doubt]:
        return [] if self.rule.is_shortcut else doubts(self.home, self.rule)

    @property
    def contradicts(self) -> list[Rule]:
        """The rules in force that say the opposite."""
        return contradicted(self.home, self.rule)

    @property
    def amends(self) -> Rule | None:
        """The rule that accepting this one would change."""
        return self.home.rules.get(self.rule.replaces) if self.rule.replaces else None

    @property
    def hooks_installed(self) -> bool:
        return delivering(self.home)

    @property
    def over_budget(self) -> list[str]:
        """The ids of the rules, perhaps this one too, that do not fit the brief that this one belongs in."""
        project = self.project if self.rule.scope == GLOBAL else self.rule.scope
        return [rule.id for rule in preview(self.home, project).left_out]
