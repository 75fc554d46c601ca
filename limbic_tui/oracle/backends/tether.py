"""Runs a program in an empty folder, and ends it when this script's own input closes. Standard library only.

The system closes that pipe however limbic ends, a SIGKILL included, so no model call outlives the run that made it.
The first line of the input is JSON: the text that the program gets as its input.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading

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


def main(command: list[str]) -> int:
    text = json.loads(sys.stdin.buffer.readline())
    # The client names its working folder in the request, so that is one which says nothing about the person.
    with tempfile.TemporaryDirectory(prefix="limbic-", ignore_cleanup_errors=True) as folder:
        try:
            child = subprocess.Popen(command, stdin=subprocess.PIPE, cwd=folder, start_new_session=True)
        except OSError as error:
            print(error, file=sys.stderr)
            return NOT_STARTED
        signal.signal(signal.SIGTERM, lambda *_: end(child))
        threading.Thread(target=watch, args=(child,), daemon=True).start()
        child.communicate(text.encode())
        end(child)  # whatever it started and left behind
        return child.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
