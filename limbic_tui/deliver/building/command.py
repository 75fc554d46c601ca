"""The command that agents run. Whatever becomes of limbic or its Python, no agent takes its exit for a refusal.

Claude Code and Codex take exit code 2 for one, and Gemini CLI every code above 1.
"""

import os
import re
import shlex
import shutil
import sys
from typing import Any

import limbic_tui
from limbic_tui.agents import settings_of

ENTRY = os.path.join(os.path.dirname(os.path.abspath(limbic_tui.__file__)), "hook", "entry.py")
_OURS = re.compile(r"limbic_tui[\\/]+hook[\\/]+entry\.py")
# Python complains of a missing script and exits 2. This runs the script only if it is there.
_LOADER = (
    "import os,sys;p=sys.argv.pop(1);"
    "os.path.isfile(p)and(exec(open(p,'rb').read(),dict(__name__='__main__',__file__=p)))"
)
_SPECIAL_IN_POWERSHELL = re.compile("[$`“”„]")  # between double quotes


def hook_entry(agent: str, home: str, *, windows: bool = os.name == "nt") -> dict[str, Any]:
    """The same for every event and every version, because Codex asks for trust again whenever it changes."""
    settings, words = settings_of(agent).HOOKS, [ENTRY, home, agent]
    command: dict[str, Any]
    if not windows and not settings.script:
        command = {"command": f"{shlex.join([sys.executable, '-I', '-S', *words])} 2>/dev/null || true"}
    elif settings.takes_args or settings.script:
        command = {"command": sys.executable, "args": ["-I", "-S", "-c", _LOADER, *words]}
    else:
        command = {"command": _windows_line([sys.executable, "-I", "-S", "-c", _LOADER, *words])}
    return {"type": "command", **command, "timeout": settings.timeout}


def _windows_line(words: list[str]) -> str:
    """One line that runs the words and exits 0, in PowerShell and in cmd, which Codex takes where it finds no other.

    PowerShell sets an unused variable, runs the program, ignores a missing one, and reads a comment from `#` on.
    cmd splits the line at each `&`: it sets an unused variable, runs the program with some spare arguments, and exits.
    """
    escaped = (_SPECIAL_IN_POWERSHELL.sub(r"`\g<0>", word) for word in words)
    program = " ".join(f'"{word}"' for word in escaped)
    return f"set limbic=; try {{ & {program} }} catch {{}}; exit 0 # & exit 0"


def as_agents_run(hook: dict[str, Any]) -> list[str] | str:
    """A registered hook as arguments for `subprocess`, or as a line for the system's own shell."""
    if "args" in hook:
        return [hook["command"], *hook["args"]]
    if os.name == "nt" and (powershell := shutil.which("pwsh") or shutil.which("powershell")):
        return [powershell, "-NoProfile", "-NonInteractive", "-Command", hook["command"]]
    return str(hook["command"])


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
