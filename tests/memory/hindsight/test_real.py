"""Against the real Hindsight server, which `scripts/hindsight_server.py --install` provides."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from limbic_tui.memory.sync import sync, unsent
from limbic_tui.upkeep.forget import forget
from tests.memory.hindsight import people
from tests.memory.hindsight.people import Person

ROOT = Path(__file__).resolve().parents[3]
START_WAIT = 180  # seconds; it takes about 20 on an idle machine
MEMORIES = 120


class Real:
    def __init__(self, data):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.data, self.url, self.process = data, f"http://127.0.0.1:{self.port}", None

    def start(self):
        command = [sys.executable, ROOT / "scripts/hindsight_server.py", "--port", str(self.port), "--data", self.data]
        env = {name: value for name, value in os.environ.items() if not name.startswith("HINDSIGHT")}
        with open(self.data / "log", "ab") as log:
            self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        until = time.monotonic() + START_WAIT
        while self.process.poll() is None and time.monotonic() < until:
            with contextlib.suppress(OSError):
                return self.get("/health")
            time.sleep(0.2)
        pytest.fail(f"Hindsight did not start:\n{(self.data / 'log').read_text('utf-8')}", pytrace=False)

    def kill(self):
        os.kill(int((self.data / "server.pid").read_text()), signal.SIGKILL)
        self.process.wait(60)

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait(60)

    def get(self, path):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.url + path, timeout=30) as reply:
            return json.load(reply)

    def facts(self, bank):
        """What the server searches. A write that was doubled would show here, whatever its documents say."""
        with contextlib.suppress(urllib.error.HTTPError):
            return sorted(
                fact["text"] for fact in self.get(f"/v1/default/banks/{bank}/memories/list?limit=1000")["items"]
            )
        return []


@pytest.fixture
def real():
    if os.name == "nt" or not (ROOT / ".hindsight/installed").exists():
        reason = "the Hindsight server is not installed; run `python3 scripts/hindsight_server.py --install`"
        (pytest.fail if os.environ.get("LIMBIC_TEST_REQUIRE_HINDSIGHT") == "1" else pytest.skip)(reason)
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o711)  # under root the database runs as `nobody`, who cannot enter pytest's folders
        server = Real(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()


@pytest.mark.slow
def test_killing_the_server_in_mid_sync_loses_and_doubles_nothing(real, tmp_path):
    """It is one test, because each start of the server takes a while."""
    people.a_memory_is_shared_used_reworded_and_forgotten(tmp_path, real.url)

    person = Person(tmp_path, "d", real.url, "ports")
    texts = person.backlog(MEMORIES)
    with ThreadPoolExecutor() as pool:
        syncing = pool.submit(sync, person.home)
        while len(stored := real.facts(person.bank)) <= 45 and not syncing.done():
            time.sleep(0.02)
        real.kill()
    cut = syncing.result()
    assert "away" in cut.trouble and 0 < cut.retained < MEMORIES == cut.retained + cut.waiting

    texts.append("Releases go out on Fridays.")
    person.retain(texts[-1])
    gone = texts.index(stored[0])
    assert forget(person.home, f"m{gone:08}").unreached == [real.url]
    del texts[gone]
    assert person.recall("releases") == [("Releases go out on Fridays.", "person")]

    real.start()
    assert set(real.facts(person.bank)) >= set(stored)
    assert sync(person.home).note() == unsent(person.home) == ""
    assert real.facts(person.bank) == sorted(texts)
    assert sync(person.home).retained == 0

    # Sent twice, as after a kill that came between the server's commit and its answer.
    assert sync(person.home, again=True).retained == len(texts)
    assert real.facts(person.bank) == sorted(texts)
    by_meaning = Person(tmp_path, "e", real.url, "ports").recall("what weekday do we ship new versions")
    assert by_meaning[0] == ("Releases go out on Fridays.", "bank")
