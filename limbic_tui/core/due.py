"""Which rules a session is due: scope first, then the budget. The draw comes after both, in `arms`."""

from __future__ import annotations

from limbic_tui.core import repo
from limbic_tui.core.hook_files.brief import wrapped
from limbic_tui.core.real_paths import real_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from limbic_tui.core.agent_table import Agent
    from limbic_tui.core.quick_json import Data

HEADING = "Rules that the user approved. Follow them:"
REPLACING = "These rules from the user replace all earlier limbic rules:"


def in_scope(rules: list[Data], folder: str, root: str, remote: str) -> list[Data]:
    """The rules for a folder, which lies in the repository `root` or in none."""
    folders = (folder, real_path(folder)) if folder else ()
    return [rule for rule in rules if _covers(rule["project"], folders, root, remote)]


def doubtful_projects(rules: list[Data], root: str, remote: str) -> list[str]:
    """The folders of the projects that only git can tell from this repository.

    Either the repository lies in a project's folder with another remote, or a project with no folder on this machine
    has a remote of the same name.
    """
    places = [rule["project"] for rule in rules if rule["project"] and remote not in rule["project"]["remotes"]]
    return [
        place["folders"][0]
        for place in places
        if root and (remote if root in place["folders"] else place["sought"] and repo.may_be(remote, place["remotes"]))
    ]


def _covers(project: Data | None, here: tuple[str, ...], root: str, remote: str) -> bool:
    if project is None or remote in project["remotes"]:
        return True
    for folder in project["folders"]:
        if root and repo.within(root, folder):  # a repository below a plain folder is a project of its own
            if repo.within(folder, root):  # with another remote, it may be another repository at the old path
                return not (remote and project["remotes"])
        elif any(repo.within(path, folder) for path in here):
            return True
    return False


def untold(rules: list[Data], stated: Container[str]) -> list[Data]:
    """The rules that the hook must tell.

    A graduated rule is left to its instruction file, wherever the agent loads one that states it.
    """
    return [rule for rule in rules if not (rule["graduated"] and rule["text"] in stated)]


def line(rule: Data) -> str:
    text: str = rule["text"]
    return "\n- " + text.replace("\n", "\n  ")


def size(text: str, agent: Agent) -> int:
    """The length of a text, in the unit in which this agent limits a hook's context."""
    if text.isascii():  # spares the import of a codec
        return len(text)
    return len(text.encode()) if agent.counts_bytes else len(text.encode("utf-16-le")) // 2


def fit(rules: list[Data], brief: Data, agent: Agent, placed: Container[str] = ()) -> list[Data]:
    """The rules that have a place at the start of a session. Those `placed` earlier in it keep theirs."""
    room = brief["max_chars"] - len(wrapped(REPLACING))
    fitting: list[Data] = []
    for rule in sorted([rule for rule in rules if rule["at_start"]], key=lambda rule: rule["id"] not in placed):
        needed = size(line(rule), agent)
        if len(fitting) < brief["max_rules"] and needed <= room:
            fitting.append(rule)
            room -= needed
    return fitting


def listed(rules: list[Data], heading: str = HEADING) -> str:
    return heading + "".join([line(rule) for rule in rules]) if rules else ""
