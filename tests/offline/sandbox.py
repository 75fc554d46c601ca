"""A fresh home, a git project and a stand-in for the model, in which the real clients run."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from tests.offline.standin import StandIn, newest

ROOT = Path(__file__).resolve().parents[2]
CLIENTS = Path(os.environ.get("LIMBIC_TEST_CLIENTS") or ROOT / ".clients/node_modules/.bin").absolute()
CLAUDE, CODEX = str(CLIENTS / "claude"), str(CLIENTS / "codex")
LIMBIC = (sys.executable, "-m", "limbic_tui")
PATIENCE = 90  # seconds; only a failing test waits this long
KEY = "made-up-key-for-offline-tests-0000000000"
CODEX_CONFIG = """model_provider = "standin"
check_for_update_on_startup = false
[model_providers.standin]
name = "standin"
base_url = "{url}/v1"
env_key = "STANDIN_KEY"
wire_api = "responses"
[sandbox_workspace_write]
exclude_slash_tmp = true
[analytics]
enabled = false
[projects."{project}"]
trust_level = "trusted"
"""


class Sandbox:
    """A fresh home, a git project and a stand-in, with the environment that joins them."""

    def __init__(self, root, script=(), project="shop"):
        self.root = Path(root).resolve()
        self.home, self.project = self.root / "home", self.root / "home" / project
        self.claude, self.codex = self.home / ".claude", self.home / ".codex"
        for folder in (self.project, self.claude, self.codex, self.root / "tmp"):
            folder.mkdir(parents=True, exist_ok=True)
        self.api = StandIn(script)
        self.env = {
            "PATH": f"{Path(shutil.which('node')).parent}:/usr/bin:/bin",
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            "TERM": "xterm-256color",
            "TMPDIR": str(self.root / "tmp"),
            "XDG_RUNTIME_DIR": str(self.root / "tmp"),
            "CLAUDE_CODE_TMPDIR": str(self.root / "tmp"),
            "CLAUDE_CONFIG_DIR": str(self.claude),
            "ANTHROPIC_BASE_URL": self.api.url,
            "ANTHROPIC_API_KEY": KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            "CODEX_HOME": str(self.codex),
            "STANDIN_KEY": KEY,
        }
        subprocess.run(["git", "init", "-q", "-b", "main"], cwd=self.project, env=self.env, check=True)
        state = {
            "hasCompletedOnboarding": True,  # these three skip the interactive first-run dialogs
            "customApiKeyResponses": {"approved": [KEY[-20:]], "rejected": []},
            "projects": {str(self.project): {"hasTrustDialogAccepted": True}},
        }
        (self.claude / ".claude.json").write_text(json.dumps(state))
        (self.codex / "config.toml").write_text(CODEX_CONFIG.format(url=self.api.url, project=self.project))

    def run(self, *argv, stdin=""):
        """Run a program to its end, which must be a good one."""
        done = subprocess.run(
            argv, cwd=self.project, env=self.env, input=stdin, text=True, capture_output=True, timeout=PATIENCE
        )
        assert done.returncode == 0, f"{argv}\n{done.stdout}\n{done.stderr}"
        return done.stdout

    def limbic(self, *args):
        return json.loads(self.run(*LIMBIC, *args, "--json"))

    def sent(self, fresh=False):
        """Each request to the model since the last call, as JSON text. With `fresh`, what follows its last turn."""
        bodies = [request["body"] for request in self.api.requests]
        self.api.requests.clear()
        real = [body for body in bodies if body.get("tools") or "input" in body]
        return [json.dumps(newest(body) if fresh else body, ensure_ascii=False) for body in real]


def until(found, what):
    """Wait for something that a detached process does."""
    deadline = time.monotonic() + PATIENCE
    while not (value := found()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return value
