"""The command that agents run. Whatever becomes of limbic, it never exits 2, which an agent takes for a refusal."""

import os
import re
import shlex
import sys
from typing import Any

import limbic_tui
from limbic_tui.agents import settings_of

ENTRY = os.path.join(os.path.dirname(os.path.abspath(limbic_tui.__file__)), "hook", "entry.py")
_OURS = re.compile(r"limbic_tui[\\/]+hook[\\/]+entry\.py")
# Python exits 2 for a missing script. Windows has no one shell in which to say `|| true`, so this opens the script.
_LOADER = (
    "import os,sys;p=sys.argv.pop(1);"
    "os.path.isfile(p)and(exec(open(p,'rb').read(),dict(__name__='__main__',__file__=p)))"
)


def hook_entry(agent: str, home: str, *, windows: bool = os.name == "nt") -> dict[str, Any]:
    """The same for every event and every version, because Codex asks for trust again whenever it changes."""
    settings, words = settings_of(agent).HOOKS, [ENTRY, home, agent]
    command: dict[str, Any]
    if not windows and not settings.script:
        command = {"command": f"{shlex.join([sys.executable, '-I', '-S', *words])} 2>/dev/null || true"}
    elif settings.takes_args or settings.script:
        command = {"command": sys.executable, "args": ["-I", "-S", "-c", _LOADER, *words]}
    else:  # cmd and PowerShell both read this, as long as Python's own path needs no quotes
        program = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        quoted = " ".join('"' + word.replace("\\", "/") + '"' for word in (_LOADER, *words))
        command = {"command": f"{program} -I -S -c {quoted}"}
    return {"type": "command", **command, "timeout": settings.timeout}


def hooks_block(agent: str, hook: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    """With no matcher, because a check may name any tool."""
    settings = settings_of(agent).HOOKS
    last = hook | {"timeout": settings.end_timeout or settings.timeout}
    return {event: [{"hooks": [last if event == "SessionEnd" else hook]}] for event in settings.events}


def is_ours(hook: object) -> bool:
    return isinstance(hook, dict) and bool(_OURS.search(f"{hook.get('command')} {hook.get('args')}"))


def is_predecessor(hook: object) -> bool:
    """A hook of the Node program of the same name."""
    command = str(hook.get("command")) if isinstance(hook, dict) else ""
    return not is_ours(hook) and bool(re.search(r"limbic[^|;&]*\.[cm]?js\b|\b(node|npx)\b.*limbic", command))
