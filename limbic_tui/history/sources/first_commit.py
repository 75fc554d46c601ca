"""Asks git for a repository's first commit, which stays when its remote or its folder changes."""

import os

from limbic_tui.core.repo import checkout

WAIT = 20  # seconds; it walks the whole of the main line


def first_commit(folder: str) -> str:
    """Empty where there is none, or git cannot say. A shallow clone would name the commit at which it was cut."""
    import subprocess  # slow to import, and most commands meet no new repository

    _, git = checkout(folder)
    if not git or os.path.exists(os.path.join(git, "shallow")):
        return ""
    command = ["git", "--git-dir", git, "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--"]
    env = {**os.environ, "GIT_ALLOW_PROTOCOL": ""}  # a partial clone must not fetch
    try:
        done = subprocess.run(command, env=env, input=b"", capture_output=True, timeout=WAIT, check=True)
    except (OSError, ValueError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode("ascii", "replace").strip()
