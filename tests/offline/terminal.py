"""Type into an interactive client through a private tmux server."""

import shlex
import subprocess
import time


class Terminal:
    def __init__(self, box, *argv, width=140):
        self.box = box
        command = shlex.join(["env", "-i", *(f"{k}={v}" for k, v in box.env.items()), *argv])
        self.tmux("new-session", "-d", "-x", str(width), "-y", "50", "-c", str(box.project), command)

    def __enter__(self):
        return self

    def __exit__(self, *exc):
        self.tmux("kill-server")  # only this sandbox's server: the socket lies under its own folder

    def tmux(self, *args):
        env = {**self.box.env, "TMUX_TMPDIR": self.box.env["TMPDIR"]}
        return subprocess.run(["tmux", "-L", "offline", *args], env=env, text=True, capture_output=True).stdout

    def screen(self):
        return self.tmux("capture-pane", "-p")

    def keys(self, *names):
        for name in names:
            self.tmux("send-keys", name)
            time.sleep(0.4)

    def say(self, text):
        """Enter goes separately and later, or the client takes it as part of a paste."""
        self.tmux("send-keys", "-l", text)
        time.sleep(0.5)
        self.keys("Enter")

    def wait(self, text, timeout=60):
        deadline = time.monotonic() + timeout
        while text not in self.screen():
            if time.monotonic() > deadline:
                raise TimeoutError(f"{text!r} is not on the screen:\n{self.screen()}")
            time.sleep(0.1)
        time.sleep(0.5)

    def wait_for_end(self, timeout=60):
        deadline = time.monotonic() + timeout
        while self.tmux("list-sessions"):
            if time.monotonic() > deadline:
                raise TimeoutError(f"the program has not ended:\n{self.screen()}")
            time.sleep(0.1)
