import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from limbic_tui.deliver.settings import change_setting
from limbic_tui.memory.retain import retain
from tests.memory.stories import CENTS, REDIS


class Ollama(BaseHTTPRequestHandler):
    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["content-length"])))["input"]
        self.server.asked += texts
        rows = [[1, 0] if "money" in text or "currency" in text else [0, 1] for text in texts]
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"embeddings": rows if self.server.sound else "none"}).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def facts(home, shop):
    return retain(home, CENTS), retain(home, REDIS)


@pytest.fixture
def ollama(home, facts, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Ollama) as server:
        server.asked, server.sound = [], True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{server.server_port}")
        change_setting(home, "semantic", "ollama")
        yield server
        server.shutdown()


def test_ollama_matches_by_meaning_and_embeds_each_memory_once(ollama, limbic):
    for _ in range(2):
        (found,) = limbic("recall", "currency", "--json").json
        assert (found["text"], found["matched"]) == (CENTS, ["meaning: 1.00"])
    assert ollama.asked.count(CENTS) == 1


def test_recall_goes_on_when_ollama_fails(ollama, limbic):
    ollama.sound = False
    ran = limbic("recall", "money", "--json")
    assert ran.json[0]["text"] == CENTS and "gave no embeddings" in ran.err


def test_the_model_is_never_fetched_unasked(home, facts, limbic):
    change_setting(home, "semantic", "onnx")
    ran = limbic("recall", "money", "--json")
    assert ran.json[0]["text"] == CENTS and "--fetch-model" in ran.err and not (home.path / "models").exists()


@pytest.mark.skipif("LIMBIC_TEST_MODELS" not in os.environ, reason="set LIMBIC_TEST_MODELS to a home's models folder")
def test_the_real_model_matches_by_meaning_and_writes_nothing_of_its_own(home, facts, user):
    shutil.copytree(os.environ["LIMBIC_TEST_MODELS"], home.path / "models")
    change_setting(home, "semantic", "onnx")
    command = [sys.executable, "-m", "limbic_tui", "recall", "currency rounding", "--json"]
    (found,) = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    assert found["text"] == CENTS and found["matched"][-1].startswith("meaning")
    assert not (user / ".cache").exists()
