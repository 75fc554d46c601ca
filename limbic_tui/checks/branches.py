"""Judges a branch check: on which branch each part of a step commits, pushes or edits, wherever it runs."""

from __future__ import annotations

from limbic_tui.checks import git
from limbic_tui.checks.action import Action, Finding, Part, shown
from limbic_tui.checks.commands import runs
from limbic_tui.checks.globs import fits
from limbic_tui.checks.sets import is_kept
from limbic_tui.core.shell.line import Command, is_known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.checks.schema import Check

_NEW_CHECKOUT = ["git worktree add", "git clone|init", "gh repo clone"]


class _Branches:
    """The branch of each checkout, as the line has left it so far."""

    def __init__(self, action: Action) -> None:
        self._action = action
        self._switched: dict[str, str] = {}
        self._made_checkout = False

    def at(self, folder: str) -> str:
        return self._find(folder)[1]

    def follow(self, ran: Command) -> None:
        top, current = self._find(ran.workdir)
        if top is not None:
            self._switched[top] = git.branch_after(ran, current)
        self._made_checkout = self._made_checkout or runs(_NEW_CHECKOUT, ran)

    def _find(self, folder: str) -> tuple[str | None, str]:
        sites, step = self._action.sites, self._action.step
        checkout = sites.checkout(folder, step, may_be_new=self._made_checkout) if is_known(folder) else None
        return (checkout.top, self._switched.get(checkout.top, checkout.branch)) if checkout else (None, "")


def branch(check: Check, action: Action) -> Finding | None:
    branches, found = _Branches(action), None
    for part in action.parts:
        ran = part.command if part.command and part.command.innermost()[0] in ("git", "gh") else None
        for name, what in _acts(check, part, ran, branches):
            if _named(check, name) or name == git.EVERY_BRANCH:
                return Finding("broken", f"{what} {name}")
            found = Finding("applies")
        if ran:
            if runs(git.BEFORE_A_COMMIT, ran) and _named(check, here := branches.at(ran.workdir)):
                found = found or Finding("due", f"ran {shown(ran)} on {here}", counts=False)
            branches.follow(ran)
    return found


def _acts(check: Check, part: Part, ran: Command | None, branches: _Branches) -> list[tuple[str, str]]:
    """Each branch that the part works on in a way that the check is about, with words for what it does there."""
    acts = []
    for place, _ in part.edits if "edit" in check["at"] else ():
        if place.inside and is_kept(place.inside) and (name := branches.at(place.full.rpartition("/")[0])):
            acts.append((name, f"edited {place} on"))
    if ran:
        here = branches.at(ran.workdir)
        if "commit" in check["at"] and git.commits(ran, here):
            acts.append((here, "committed on"))
        if "push" in check["at"]:
            acts += [(name, "pushed to") for name in git.pushed(ran, here)]
    return acts


def _named(check: Check, name: str) -> bool:
    return bool(name) and any(fits(pattern, name) for pattern in check["never"])
