"""Joins projects, and follows a folder that has come to hold another repository."""

from limbic_tui.history.exposures import fold
from limbic_tui.history.projects import identify, keep, known, places, register
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.places import Places
from limbic_tui.store.home import Home


def merge(home: Home, source: str, target: str) -> str:
    """Make one project part of another. Its rules then hold for the whole, so their measurement starts again."""
    identify(home)
    with home.lock():
        source, target = register(home, source), register(home, target)
        if source == target:
            raise LimbicError(f"Both name the same project, {target}.")
        found = places(home)
        found.merge(source, target)
        _move(home, {source: target}, found)
    return target


def join_stray_projects(home: Home) -> None:
    """Join the subfolders and worktrees that were read before their repository was known."""
    follow(home)
    with home.lock():
        found = places(home)
        parts = []
        while stray := found.stray():
            part, owner = stray
            found.merge(part, owner)
            parts.append(part)
        if parts:
            _move(home, {part: whole.id for part in parts if (whole := found.named(part))}, found)


def follow(home: Home, folder: str = "") -> None:
    """Note changed remotes, and name each project after its folder on this machine. Mostly there is nothing to do.

    `folder` may be a checkout of a known project that limbic has not met yet.
    """
    found = _places_with(home, folder)
    if not found.misnamed() and list(found.projects.values()) == known(home):
        return
    with home.lock():
        fold(home)  # while the hook's records still have the names that it gave them
        found = _places_with(home, folder)
        while pair := found.misnamed():
            found.rename(*pair)
            _move(home, dict([pair]), found, measured=True)
        keep(home, found)


def _places_with(home: Home, folder: str) -> Places:
    """The known projects, with `folder` added to the one that it is a checkout of. It never adds a project."""
    found = places(home)
    before = set(found.projects)
    return found if not folder or found.project_of(folder) in before else places(home)


def _move(home: Home, moves: dict[str, str], found: Places, measured: bool = False) -> None:
    """Give records and rules to other projects. The project list is written last, so a move can be run again."""
    from limbic_tui.decide.identity.renaming import Renaming
    from limbic_tui.decide.journal import rescope  # slow to import, and few replays move anything
    from limbic_tui.deliver.publish import publish

    renaming = Renaming(moves)
    if measured:
        renaming.measurements(home)
    home.ledger.move(moves)
    if ruled := bool(home.rules.all()):
        rescope(home, renaming.rule, renaming.marked)
    keep(home, found)
    if ruled:
        publish(home)
