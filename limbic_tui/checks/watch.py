"""The evaluator. It follows one session, a step at a time, for the hook, the backtest, review and the editor.

Its state is the fold of marks: short lines with no text of the person's or the agent's. Hooks that run side by side
append theirs to one file, and a line that is torn or of another check is passed over.
"""

from __future__ import annotations

import sys

from limbic_tui.checks.action import Action, Finding
from limbic_tui.checks.schema import normal
from limbic_tui.checks.sites import Sites
from limbic_tui.core.step import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from types import ModuleType

    from limbic_tui.checks.schema import Check

__all__ = ["Finding", "Watch"]

# The module whose function of that name judges each kind. A hook pays for every import, so it loads those in play.
_JUDGED_IN = {
    "command": "judges", "path": "judges", "trigger": "judges", "branch": "branches",
    "content": "writing", "commit": "writing", "reply": "writing",
}  # fmt: skip


class Watch:
    """`checks` are sound ones, under keys without spaces. `root` is the project's folder. `fresh` gathers new marks.

    `sites` has, by key, what knows the folders for that check, where more is known than a transcript tells.
    """

    def __init__(
        self,
        checks: dict[str, Check],
        root: str = "",
        marks: Iterable[str] = (),
        *,
        are_normal: bool = False,
        sites: Mapping[str, Sites] | None = None,
    ) -> None:
        self.checks = checks if are_normal else {key: normal(check) for key, check in checks.items()}
        self.root = root
        self.fresh: list[str] = []
        kinds = {key: check["kind"] for key, check in self.checks.items()}
        self._judges = {key: _judge(kind) for key, kind in kinds.items() if kind != "sequence"}
        self._debts = {key: _module("sequence").Debt(self.checks[key]) for key in kinds if key not in self._judges}
        self.waived: set[str] = set()  # the checks whose step the last prompt asked for
        self._sites, self._told = sites or {}, Sites(root)
        self._actions: dict[Sites, Action] = {}  # of the last step
        for line in marks:
            key, _, mark = line.strip().partition(" ")
            if mark in ("asked", "unasked"):
                (self.waived.add if mark == "asked" else self.waived.discard)(key)
            elif key in self._debts:
                self._debts[key].mark(mark)

    def prompt(self, text: str) -> list[Finding]:
        """Words that the person typed."""
        from limbic_tui.checks import texts

        found = []
        for key, check in self.checks.items():
            if check["unless_asked"] and texts.asks_for(check["unless_asked"], text) != (key in self.waived):
                self.waived ^= {key}
                self.fresh.append(f"{key} {'asked' if key in self.waived else 'unasked'}")
            if check["kind"] == "trigger" and texts.find(check["prompt"], text) is not None:
                found.append(_keyed(key, Finding("due", "the prompt is about it")))
        return found

    def before(self, step: Step, keys: Iterable[str] | None = None) -> list[Finding]:
        """What a step that is about to run means to each check, or to those in `keys`. It changes no state."""
        found = []
        for key in self.checks if keys is None else keys:
            if key not in self.waived:
                check, debt = self.checks[key], self._debts.get(key)
                action = self._seen(step, key)
                action.start_judgement()
                finding = _module("sequence").judge(debt, action) if debt else self._judges[key](check, action)
                if action.limits and not (finding and finding.state == "broken"):
                    found.append(Finding("cut", action.limits[0], counts=False, key=key))
                if finding:
                    found.append(_keyed(key, finding))
        return found

    def after(self, step: Step, keys: Iterable[str] | None = None) -> list[Finding]:
        """Takes in a step that has ended, and says where it has just started a debt."""
        found = []
        for key in () if step.outcome in ("denied", "blocked") else self.checks if keys is None else keys:
            debt = self._debts.get(key)
            if debt and (marks := _module("sequence").record(debt, self._seen(step, key))):
                self.fresh += [f"{key} {mark}" for mark in marks]
                if any(mark.startswith("owe") for mark in marks) and debt.missing():
                    found.append(_keyed(key, Finding("due", debt.cause, counts=False)))
        return found

    def _seen(self, step: Step, key: str) -> Action:
        sites = self._sites.get(key, self._told)
        action = self._actions.get(sites)
        if action is None or action.step is not step:
            action = self._actions[sites] = Action(step, self.root, sites)
        return action


def _judge(kind: str) -> Callable[[Check, Action], Finding | None]:
    judge: Callable[[Check, Action], Finding | None] = getattr(_module(_JUDGED_IN[kind]), kind)
    return judge


def _module(name: str) -> ModuleType:
    whole = f"limbic_tui.checks.{name}"
    return sys.modules.get(whole) or __import__(whole, fromlist=[name])


def _keyed(key: str, finding: Finding) -> Finding:
    finding.key = key
    return finding
