"""Runs a program in a scratch folder, and ends it when this script's own input closes. Standard library only.

The system closes that pipe however limbic ends, a SIGKILL included, so no model call outlives the run that made it,
and nor does its folder. The arguments are the folder and the command. The first line of the input is JSON: the
program's `input`, and the `files` and `links` to put in the folder.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

NOT_STARTED = 127


def end(child: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True, check=False)
        else:
            os.killpg(child.pid, signal.SIGKILL)


def watch(child: "subprocess.Popen[bytes]") -> None:
    os.read(sys.stdin.fileno(), 1)  # unbuffered: a daemon thread must hold no lock when the interpreter exits
    end(child)


def lay_out(folder: Path, files: dict[str, str], links: dict[str, str]) -> None:
    for name in (*files, *links):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    link = os.link if sys.platform == "win32" else os.symlink  # there a symbolic link needs a privilege
    for name, target in links.items():
        link(target, folder / name)


def keep_renewed(folder: Path, links: dict[str, str]) -> None:
    """A client that renews its login may replace the link with a file. The old login is then void."""
    for name, target in links.items():
        with contextlib.suppress(OSError):
            if not (folder / name).samefile(target) and (folder / name).stat().st_mtime > os.path.getmtime(target):
                shutil.copyfile(folder / name, target)


def run(command: list[str], text: str, folder: Path) -> int:
    folder.mkdir()
    env = {**os.environ, "PWD": str(folder)}
    child = subprocess.Popen(command, stdin=subprocess.PIPE, cwd=folder, env=env, start_new_session=True)
    signal.signal(signal.SIGTERM, lambda *_: end(child))
    threading.Thread(target=watch, args=(child,), daemon=True).start()
    child.communicate(text.encode())
    end(child)  # whatever it started and left behind
    return child.returncode


def main(folder: Path, command: list[str]) -> int:
    order = json.loads(sys.stdin.buffer.readline())
    folder.mkdir(mode=0o700)
    try:
        lay_out(folder, order["files"], order["links"])
        return run(command, order["input"], folder / "work")
    except OSError as error:
        print(error, file=sys.stderr)
        return NOT_STARTED
    finally:
        keep_renewed(folder, order["links"])
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
