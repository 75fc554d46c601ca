"""Starts limbic from the hook. Most calls never do, so this is imported only where it is about to be used."""

from __future__ import annotations

import os
import sys

from limbic_tui.hook.call import Call


def detach(call: Call, arguments: list[str], wait: float = 0) -> bool:
    """Start a limbic command that outlives the hook. True if it also ended well within `wait` seconds."""
    # -P keeps a `limbic_tui` folder in the agent's project from being run in place of the installed one.
    command = [sys.executable, "-P", "-m", "limbic_tui", *arguments]
    env = {name: value for name, value in call.env.items() if not name.startswith("PYTHON")}  # those are the project's
    env |= {"LIMBIC_HOME": call.home, "PYTHONPATH": os.path.dirname(os.path.dirname(os.path.dirname(__file__)))}
    try:
        if sys.platform == "win32" or wait or not hasattr(os, "posix_spawn"):
            return _run(command, env, wait)
        silent = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in (0, 1, 2)]
        try:  # far quicker than importing `subprocess`
            os.posix_spawn(command[0], command, env, file_actions=silent, setsid=True)
        except NotImplementedError:
            _run(command, env, 0)
    except (OSError, ValueError) as error:
        call.log(f"cannot start limbic {arguments[0]}", error)
    return False


def _run(command: list[str], env: dict[str, str], wait: float) -> bool:
    import subprocess

    quiet = subprocess.DEVNULL
    flags = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    child = subprocess.Popen(
        command, env=env, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True, creationflags=flags
    )
    try:
        return child.wait(wait) == 0
    except subprocess.TimeoutExpired:
        return False
