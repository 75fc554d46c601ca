"""The files that the brief is built from, and the tags around what the agent is given."""

from __future__ import annotations

from limbic_tui.core import hook_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

SETTINGS = ("config.toml", f"state{hook_files.SEP}projects.json")


def signature(home: str, names: Iterable[str]) -> dict[str, str]:
    """What changes when a file does, for names under the home or absolute ones."""
    stats = {}
    for name in names:
        try:
            stat = hook_files.system.stat(name if _is_absolute(name) else f"{home or '.'}{hook_files.SEP}{name}")
            stats[name] = f"{stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_size}"
        except OSError:
            stats[name] = ""
    return stats


def _is_absolute(path: str) -> bool:
    return path.startswith(("/", hook_files.SEP)) or path[1:2] == ":"


def inputs(home: str) -> list[str]:
    """The files that every brief is built from."""
    try:
        names = hook_files.system.listdir(f"{home}{hook_files.SEP}rules")
    except OSError:
        names = []
    return [*SETTINGS, *[f"rules{hook_files.SEP}{name}" for name in names if name[-3:].lower() == ".md"]]


def wrapped(text: str) -> str:
    """The tags let replay tell limbic's words from the person's, also where they are pasted into a prompt."""
    return "<limbic>\n" + text.replace("</limbic>", "[/limbic]") + "\n</limbic>"
