"""The files under `<home>/hook`, through which limbic and the hook talk: their place, their format, and reading one."""

import sys

from limbic_tui.core import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os

    system = os
else:  # `os` would add a tenth to the time of a tool call's hook, so only the functions that need more import it
    system = __import__("nt" if "nt" in sys.builtin_module_names else "posix")

FORMAT = 1  # of the hook's own files
HOME_FORMAT = 2  # of all else that is stored; `upkeep/migrations` brings an older home up to it
TOO_NEW = "this hook is older than your limbic, and gives no rules. Run `limbic install --write`."
BRIEF = "brief.json"
SEP = "\\" if system.__name__ == "nt" else "/"


def place(home: str, *names: str) -> str:
    return SEP.join([home or ".", "hook", *names])


def read(path: str, limit: int = -1) -> bytes:
    try:
        with open(path, "rb", buffering=0 if limit < 0 else -1) as file:
            return file.read(limit)
    except (OSError, ValueError):
        return b""


def too_new(home: str) -> bool:
    """A home that a newer limbic has written is left untouched."""
    version = quick_json.loads(read(SEP.join([home or ".", "state", "home.json"]))).get("version")
    return isinstance(version, int) and version > HOME_FORMAT
