"""The brief's file, the files that it is built from, and the tags around what the agent is given."""

from __future__ import annotations

from limbic_tui.core.hook_files import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

BRIEF = "brief.json"
SETTINGS = ("config.toml", f"state{files.SEP}projects.json")


def signature(home: str, names: Iterable[str]) -> dict[str, str]:
    """What changes when a file does, for names under the home or absolute ones."""
    import os  # late, for the reason given in `files`

    stats = {}
    for name in names:
        try:
            stat = os.stat(os.path.join(home, name))
            stats[name] = f"{stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_size}"
        except OSError:
            stats[name] = ""
    return stats


def inputs(home: str) -> list[str]:
    """The files that every brief is built from."""
    try:
        names = files.system.listdir(f"{home}{files.SEP}rules")
    except OSError:
        names = []
    return [*SETTINGS, *[f"rules{files.SEP}{name}" for name in names if name[-3:].lower() == ".md"]]


def wrapped(text: str) -> str:
    """The tags let replay tell limbic's words from the person's, also where they are pasted into a prompt."""
    return "<limbic>\n" + text.replace("</limbic>", "[/limbic]") + "\n</limbic>"
