"""Scores `--llm` on recorded answers, where no model service can be reached.

    python benchmarks/recorded.py DATA RECORDINGS               save the requests that have no answer, and list them
    python benchmarks/recorded.py DATA RECORDINGS --score ...   run a command, such as a scorer, on the answers

DATA holds a folder for each history, with `claude/` and `codex/` in it. RECORDINGS is a folder outside the repository,
since the requests quote the histories. A stand-in on loopback serves each answer by the hash of its exact request. A
request with none is saved as `<history>-<question>-<hash>.request.txt`; a model that has seen no labels, and no other
request, writes its reply beside it, to `.answer.json`. A history that is read in several parts takes a round for each.

Only the reading for repeats is recorded, as `dream --llm` does it. With `--labels` it is `replay --llm`, which also
labels; without it, the scorer must not pass `--llm` to `replay`. Any other question gets the emptiest answer
that its schema allows.
"""

import argparse
import contextlib
import hashlib
import json
import os
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from limbic_tui.detect.labelling.by_model import QUESTION as LABELS
from limbic_tui.history.model_labels import read_closely
from limbic_tui.oracle.backends.base import Failure
from limbic_tui.oracle.backends.prices import BYTES_PER_TOKEN
from limbic_tui.oracle.backends.sdk import Sdk
from limbic_tui.oracle.setup import oracle_for
from limbic_tui.oracle.wire import answers_in
from limbic_tui.propose.by_model.question import QUESTION as REPEATS
from limbic_tui.propose.by_model.reading import read_for_repeats
from limbic_tui.replay.run import replay
from limbic_tui.store.home import Home

# Of those with 150 to 300 labelled prompts and five or more repeats, the last eight by the SHA-256 of their names.
HISTORIES = "agent-skills,mise,skills,ars-ui,monodreams,dsa110-FLITS,oh-my-posh,chkit"
EMPTY = {"string": "", "array": [], "boolean": False, "integer": 0, "number": 0, "null": None}


def emptiest(schema: dict) -> object:
    schema = schema.get("anyOf", [schema])[0]
    if "properties" in schema:
        return {name: emptiest(schema["properties"][name]) for name in schema.get("required", ())}
    return schema["enum"][0] if "enum" in schema else EMPTY[schema["type"]]


class StandIn(ThreadingHTTPServer):
    def __init__(self, recordings: Path) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.recordings = recordings
        self.history = ""  # where new requests are saved; nowhere while scoring
        self.waiting: list[str] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def answer(self, body: dict) -> str:
        """The recorded reply, or "" with the request noted as waiting."""
        system, message = body["system"], body["messages"][0]["content"]
        size = int(message.rpartition("Items 1 to ")[2].partition(":")[0])
        question = next((each for each in (REPEATS, LABELS) if system.startswith(each.instructions.strip())), None)
        if question is None:
            empty = emptiest(body["output_config"]["format"]["schema"]["properties"]["answers"]["items"])
            return json.dumps({"answers": [empty | {"id": number} for number in range(1, size + 1)]})
        name = f"{question.name}-{hashlib.sha256((system + message).encode()).hexdigest()[:12]}"
        found = next(self.recordings.glob(f"*-{name}.answer.json"), None)
        reply = found.read_text("utf-8") if found else ""
        valid = len(answers_in(reply, question, size))
        if valid == size:
            return reply
        path = self.recordings / f"{self.history}-{name}.request.txt"
        if self.history:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"===== SYSTEM =====\n{system}\n===== USER =====\n{message}\n", "utf-8")
        self.waiting.append(f"{path}  ({valid} of {size} answered)")
        return ""

    def env(self) -> dict[str, str]:
        """No key or address of the caller's gets through."""
        own = {name: os.environ[name] for name in ("PATH", "HOME", "PYTHONPATH", "LANG") if name in os.environ}
        return own | {"ANTHROPIC_API_KEY": "made-up", "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{self.server_port}"}


class Handler(BaseHTTPRequestHandler):
    server: StandIn

    def log_message(self, *args: object) -> None:
        pass

    def do_POST(self) -> None:
        sent = self.rfile.read(int(self.headers["content-length"]))
        text = self.server.answer(json.loads(sent))
        usage = {"input_tokens": len(sent) // BYTES_PER_TOKEN, "output_tokens": len(text.encode()) // BYTES_PER_TOKEN}
        reply = {"content": [{"type": "text", "text": text}], "usage": {k: int(n) for k, n in usage.items()}}
        data = json.dumps(reply if text else {"error": {"message": "no recorded answer"}}).encode()
        self.send_response(200 if text else 400)
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


def advance(server: StandIn, history: Path, labels: bool) -> None:
    """Runs a history from a fresh home as far as its answers go, through the real SDK."""
    server.history, before = history.name, len(server.waiting)
    with tempfile.TemporaryDirectory() as folder:
        places = {"CLAUDE_CONFIG_DIR": str(history / "claude"), "CODEX_HOME": str(history / "codex"), "HOME": folder}
        home = Home(server.env() | places)
        replay(home)
        oracle = oracle_for(home, max_calls=500)
        list(read_for_repeats(home, oracle))
        if labels:  # a run stops at its first refusal, so these requests are sent from here
            rest = oracle_for(home, max_calls=500, dry_run=True)
            read_closely(home, rest)
            for request in rest.unsent:
                with contextlib.suppress(Failure):
                    Sdk(home.env, request.model, 60).call(request, threading.Event())
    waiting = sorted(set(server.waiting[before:]))
    print(f"{history.name}: {f'{len(waiting)} waiting' if waiting else 'complete. ' + oracle.report().summary()}")
    print("".join(f"  {line}\n" for line in waiting), end="", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--only", default=HISTORIES, help="comma-separated names of histories, or `all`")
    parser.add_argument("--labels", action="store_true", help="also record the labelling")
    parser.add_argument("--score", nargs=argparse.REMAINDER, help="a command; it is given --only and --llm")
    options = parser.parse_args()
    server = StandIn(options.recordings.absolute())
    if options.only == "all":
        options.only = ",".join(sorted(path.name for path in options.data.iterdir() if path.is_dir()))
    if options.score:
        return subprocess.run([*options.score, "--llm", "--only", options.only], env=server.env()).returncode
    for name in options.only.split(","):
        if not (options.data / name).is_dir():
            parser.error(f"{options.data} has no history called {name}")
        advance(server, options.data.absolute() / name, options.labels)
    return 1 if server.waiting else 0


if __name__ == "__main__":
    sys.exit(main())
