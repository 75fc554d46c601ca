"""Runs a test in a process of its own, in a network namespace that has only loopback."""

import functools
import os
import shutil
import socket
import subprocess
import sys
from importlib import import_module

import pytest

from tests.offline.sandbox import CLIENTS, ROOT, Sandbox

PATH = f"{os.environ['PATH']}:/usr/sbin:/sbin"
TIME_LIMIT = 400  # seconds for one test


def _unshare():
    return ["unshare", "-n" if os.geteuid() == 0 else "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


@functools.cache
def _missing(clients):
    for name in clients:
        if not (CLIENTS / name).exists():
            return f"the real `{name}` is not in {CLIENTS}; docs/agents.md says how to install it"
    for name in ("unshare", "ip", "tmux", "node", "git"):
        if not shutil.which(name, path=PATH):
            return f"`{name}` is not installed"
    if subprocess.run([*_unshare(), "true"], env={"PATH": PATH}, capture_output=True).returncode:
        return "this user may not make a network namespace"
    return ""


def offline(*clients):
    """The test gets a Sandbox. It is skipped where it cannot run, or fails there if LIMBIC_TEST_REQUIRE_CLIENTS=1."""

    def declare(scenario):
        def test(tmp_path_factory):
            if reason := _missing(clients):
                (pytest.fail if os.environ.get("LIMBIC_TEST_REQUIRE_CLIENTS") == "1" else pytest.skip)(reason)
            folder = tmp_path_factory.mktemp("box")  # short, because tmux keeps a socket under it
            module = f"tests.offline.{scenario.__module__.rpartition('.')[2]}"
            command = [*_unshare(), sys.executable, "-m", __name__, module, scenario.__name__, str(folder)]
            env = {"PATH": PATH, "LIMBIC_TEST_CLIENTS": str(CLIENTS), "HOME": str(folder)}
            done = subprocess.run(command, cwd=ROOT, env=env, text=True, capture_output=True, timeout=TIME_LIMIT)
            if done.returncode:
                pytest.fail(done.stdout + done.stderr, pytrace=False)

        test.scenario = scenario
        return pytest.mark.slow(test)

    return declare


if __name__ == "__main__":
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("refusing to run: the network namespace has more than loopback")
    getattr(import_module(sys.argv[1]), sys.argv[2]).scenario(Sandbox(sys.argv[3]))
