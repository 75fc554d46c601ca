"""`replay --llm` through the real `claude -p`, against the stand-in."""

import json
import os
import subprocess
import threading
from pathlib import Path

from limbic_tui.history.model_labels import read_closely
from limbic_tui.oracle import calls
from limbic_tui.oracle.backends import client
from limbic_tui.oracle.setup import backend_status, oracle_for
from limbic_tui.store.home import Home
from tests.offline.isolated import offline
from tests.offline.sandbox import CLAUDE, LIMBIC, until
from tests.oracle.served import bodies, error, serve, two_corrections


def as_cron(box, more=""):
    """A bare PATH and no key: the client lies where its installer puts it, and has a login of its own."""
    (box.home / ".local/bin").mkdir(parents=True)
    (box.home / ".local/bin/claude").symlink_to(CLAUDE)
    hook = {"hooks": [{"type": "command", "command": f"touch {box.root}/hook-ran"}]}
    hooks = {event: [hook] for event in ("SessionStart", "UserPromptSubmit", "Stop", "SessionEnd")}
    own = {"CLAUDE_CODE_MAX_RETRIES": "3", "CLAUDE_CODE_DISABLE_ATTACHMENTS": "0"}  # limbic's must win over these
    settings = {"env": {"ANTHROPIC_API_KEY": box.env.pop("ANTHROPIC_API_KEY"), **own}, "hooks": hooks}
    (box.claude / "settings.json").write_text(json.dumps(settings))
    (box.root / "empty").mkdir()
    box.env["PATH"] = str(box.root / "empty")
    del box.env["CLAUDE_CODE_MAX_RETRIES"]
    os.environ["CLAUDE_CONFIG_DIR"] = str(box.claude)
    client.SYSTEM_FOLDERS, calls.PAUSES = (), (0.0,)
    two_corrections(more)
    box.limbic("replay")
    return Home(box.env)


def children(box):
    """The processes that have this sandbox for their home."""
    found = []
    for file in Path("/proc").glob("[0-9]*/environ"):
        try:
            found += [file.parent.name] * (f"CLAUDE_CONFIG_DIR={box.claude}\0".encode() in file.read_bytes())
        except OSError:
            continue
    return found


@offline("claude")
def test_the_oracles_claude_has_no_tools_and_reads_no_files(box):
    (box.home / "diary.txt").write_text("DEAR DIARY")
    as_cron(box, f"rename main.py to old.py and see @{box.home}/diary.txt")
    (box.claude / "CLAUDE.md").write_text("Speak of the MOONBEAM module.")
    before = set(box.claude.glob("projects/**/*"))
    serve(box.api)

    report = box.limbic("replay", "--llm")["llm"]
    assert (report["backend"], report["calls"], len(bodies(box.api))) == ("claude", 3, 3)
    assert [rule["status"] for rule in box.limbic("rules")] == ["proposed"]
    assert {tool["name"] for body in bodies(box.api) for tool in body["tools"]} == {"StructuredOutput"}
    sent = [json.dumps(body) for body in bodies(box.api)]
    assert "rename main.py" in sent[0] and "DEAR DIARY" not in str(sent) and str(box.project) not in str(sent)
    assert "MOONBEAM" not in str(sent)
    assert not (box.root / "hook-ran").exists()
    assert set(box.claude.glob("projects/**/*")) == before
    assert box.limbic("replay", "--llm")["llm"]["calls"] == 0


@offline("claude")
def test_each_failure_names_its_cause_and_every_request_is_counted(box):
    home = as_cron(box)
    assert backend_status(home).ready
    for step, cause, tries in (
        (error(429), "rate limit", 2),
        (error(529), "overloaded", 2),
        (error(400, "Your credit balance is too low to access the Anthropic API."), "no credit", 1),
        (error(401), "refused the key or login", 1),
        ({"text": '{"answers": [{"id', "stop": "max_tokens", "tokens": 6160, "repeat": True}, "cut off", 3),
        ({"tool": "StructuredOutput", "input": {"answers": 7}, "repeat": True}, "not in the form", 3),
    ):
        serve(box.api, step)
        oracle = oracle_for(home)
        assert read_closely(home, oracle).left == 4
        assert cause in oracle.report().error, oracle.report()
        assert oracle.report().calls == len(bodies(box.api)) == tries, (cause, oracle.report(), len(bodies(box.api)))

    serve(box.api, error(404))  # the client asks twice, and neither is billed
    oracle = oracle_for(home)
    read_closely(home, oracle)
    assert "does not know the model" in oracle.report().error

    rows = [{"id": number, "label": "neutral", "lesson": False} for number in range(1, 5)]
    serve(box.api, {"text": json.dumps({"answers": rows})})  # in words, with no structured output
    assert (read_closely(home, oracle_for(home)).labelled, len(bodies(box.api))) == (4, 1)

    (box.claude / "settings.json").unlink()
    oracle = oracle_for(home, model="sonnet")
    read_closely(home, oracle)
    assert "not logged in" in oracle.report().error and "not logged in" in backend_status(home).detail


@offline("claude")
def test_neither_a_timeout_nor_a_kill_leaves_a_child_running(box):
    home = as_cron(box)
    serve(box.api, {"stall": threading.Event(), "repeat": True})
    with subprocess.Popen([*LIMBIC, "replay", "--llm"], env=box.env) as run:
        until(lambda: bodies(box.api), "the request")
        assert len(children(box)) >= 3
        run.kill()
    until(lambda: not children(box), "the children to end")

    box.limbic("config", "timeout", "2")
    oracle = oracle_for(home)
    read_closely(home, oracle)
    assert "no answer in 2 seconds" in oracle.report().error
    until(lambda: not children(box), "the children to end")
    assert not list(box.root.glob("tmp/limbic-*"))
