#!/usr/bin/env python3
"""Set limbic up in `.venv` beside this folder if it is not there yet, then run it or its tests.

python3 scripts/run.py [ARGUMENTS OF limbic]
python3 scripts/run.py --test [ARGUMENTS OF pytest]
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def install(extras: str) -> None:
    """Install again only when pyproject.toml has changed, or more of it is needed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    marks = [VENV / "installed[test]", VENV / f"installed{extras}"]
    if PYTHON.exists() and any(mark.exists() and mark.read_text() == wanted for mark in marks):
        return
    print(f"Setting up {VENV}; this takes about a minute, once.", file=sys.stderr)
    has_pip = PYTHON.exists() and not subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL)
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Python could not make a virtual environment. On Debian and Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("pip could not install limbic; its reason is above.")
    marks[-1].write_text(wanted)


def main(arguments: list) -> int:
    if sys.version_info < OLDEST:
        sys.exit(f"limbic needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["--test"]
    install("[test]" if testing else "")
    command = [str(PYTHON), "-m", "limbic_tui", *arguments]
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:]]
    if os.name == "nt":  # there, exec returns to the shell while the program still runs
        return subprocess.call(command)
    os.execv(command[0], command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
