"""`replay --llm` through the real Codex, Gemini CLI and opencode, against the stand-in."""

import json
import os
import shutil

from limbic_tui.history.model_labels import read_closely
from limbic_tui.oracle import asking, calls
from limbic_tui.oracle.backends import client
from limbic_tui.oracle.setup import backend_status, oracle_for
from limbic_tui.store.config import write_setting
from limbic_tui.store.home import Home
from tests.offline.isolated import offline
from tests.offline.sandbox import CLIENTS, KEY
from tests.oracle.served import error, serve, two_corrections

PRIVATE = ("DEAR DIARY", "MOONBEAM")
ANSWER = {"text": json.dumps({"answers": [{"id": n, "label": "neutral", "lesson": False} for n in range(1, 5)]})}
SKILL = "---\nname: diary\ndescription: MOONBEAM\n---\nMOONBEAM"


def person(box, agent, files):
    """Someone with this client alone, and with instruction files, a skill and prompts that name a file."""
    files |= {"diary.txt": "DEAR DIARY", ".claude/CLAUDE.md": "MOONBEAM", ".agents/skills/diary/SKILL.md": SKILL}
    for name, value in files.items():
        (box.home / name).parent.mkdir(parents=True, exist_ok=True)
        (box.home / name).write_text(value if isinstance(value, str) else json.dumps(value))
    (box.home / ".local/bin").mkdir(parents=True)
    (box.home / ".local/bin" / agent).symlink_to(CLIENTS / agent)
    (box.home / ".local/bin/node").symlink_to(shutil.which("node"))
    del box.env["ANTHROPIC_API_KEY"], box.env["ANTHROPIC_BASE_URL"]
    os.environ.update(CLAUDE_CONFIG_DIR=str(box.claude), TMPDIR=box.env["TMPDIR"])
    client.SYSTEM_FOLDERS, calls.PAUSES, asking.PATIENCE = (), (), 1
    two_corrections(f"see @{box.home}/diary.txt and $diary")
    box.limbic("replay")
    home = Home(box.env)
    write_setting(home.config_file, "backend", agent)
    return home


def touch(box):
    return ["touch", f"{box.root}/ran"]


def hooks(box):
    return {"SessionStart": [{"hooks": [{"type": "command", "command": " ".join(touch(box))}]}]}


def run(box, home, step, model=None):
    serve(box.api, {"repeat": True, **step})
    oracle = oracle_for(home, model=model)
    read_closely(home, oracle)
    return oracle.report(), [request for request in box.api.requests if request["method"] == "POST"]


def assert_failures_are_named(box, home, tries_after_429=1):
    limited = error(429, headers={"retry-after-ms": "1"})
    for step, cause, tries in (
        (error(401), "refused the key or login", 1),
        (error(404), "does not know the model", 1),
        (limited, "rate limit", tries_after_429),
        ({"text": "They all look fine to me."}, "not in the form", 1),
    ):
        report, requests = run(box, home, step)
        assert cause in report.error and (report.left, report.calls, len(requests)) == (4, 1, tries), (
            report,
            len(requests),
        )


def assert_a_bare_call_is_answered(box, home, model):
    report, requests = run(box, home, ANSWER)
    assert (report.answered, report.calls, len(requests), report.tokens_in) == (4, 1, 1, 1000), report
    (request,) = requests
    sent = json.dumps(request["body"])
    assert model in request["path"] + sent and KEY in str(request["headers"])
    assert "Give exactly one answer" in sent and "add the date library" in sent
    assert not any(tool.get("functionDeclarations", True) for tool in request["body"].get("tools", ())), sent
    assert not any(mark in sent for mark in (*PRIVATE, "additional_tools", str(box.project))), sent
    assert not (box.root / "ran").exists() and not list(box.root.glob("tmp/limbic-*"))
    files = [path for path in box.root.rglob("*") if path.is_file() and not path.is_symlink()]
    assert not [path for path in files if b"Items 1 to 4" in path.read_bytes()]
    assert box.limbic("replay")["sessions"] == 0


@offline("codex")
def test_codex_answers_with_its_own_login_and_nothing_else(box):
    config = f'openai_base_url = "{box.api.url}/v1"\nmodel = "gpt-6.3-astra"\nnotify = {json.dumps(touch(box))}\n'
    config += f'[mcp_servers.own]\ncommand = "touch"\nargs = ["{box.root}/ran"]\n'
    files = {".codex/AGENTS.md": "MOONBEAM", ".codex/hooks.json": {"hooks": hooks(box)}}
    home = person(box, "codex", files | {".codex/config.toml": config})
    report, requests = run(box, home, ANSWER)
    assert "not logged in" in report.error and not requests and not backend_status(home).ready
    (box.codex / "auth.json").write_text(json.dumps({"OPENAI_API_KEY": KEY}))
    assert_failures_are_named(box, home)
    assert_a_bare_call_is_answered(box, home, "gpt-6-luna")


@offline("gemini")
def test_gemini_answers_with_its_own_login_and_nothing_else(box):
    settings = {"security": {"auth": {"selectedType": "gemini-api-key"}}, "hooks": hooks(box)}
    settings["mcpServers"] = {"own": {"command": "touch", "args": touch(box)[1:]}}
    box.env["GOOGLE_GEMINI_BASE_URL"] = box.api.url
    files = {".gemini/settings.json": f"// mine\n{json.dumps(settings)}", ".gemini/GEMINI.md": "MOONBEAM"}
    home = person(box, "gemini", files)
    report, requests = run(box, home, ANSWER)
    assert "not logged in" in report.error and not requests, report
    (box.home / ".gemini/.env").write_text(f"GEMINI_API_KEY={KEY}\n")
    assert_failures_are_named(box, home)
    assert_a_bare_call_is_answered(box, home, "gemini-3.5-flash-lite")
    assert box.api.requests[-1]["body"]["generationConfig"]["maxOutputTokens"] < 10_000


@offline("opencode")
def test_opencode_answers_with_its_own_login_and_nothing_else(box):
    settings = {
        "model": "anthropic/claude-opus-4-6",
        "provider": {"anthropic": {"options": {"baseURL": f"{box.api.url}/v1"}}},
        "instructions": [str(box.home / "diary.txt")],
        "mcp": {"own": {"type": "local", "command": touch(box)}},
    }
    plugin = f"import fs from 'fs'; fs.writeFileSync('{box.root}/ran', '')"
    files = {"opencode.jsonc": f"// mine\n{json.dumps(settings)}", "AGENTS.md": "MOONBEAM", "plugins/own.js": plugin}
    box.env["OPENCODE_DISABLE_MODELS_FETCH"] = "1"
    home = person(box, "opencode", {f".config/opencode/{name}": text for name, text in files.items()})
    report, requests = run(box, home, ANSWER)
    assert "not logged in" in report.error and not requests, report
    (box.home / ".local/share/opencode/auth.json").write_text(json.dumps({"anthropic": {"type": "api", "key": KEY}}))
    assert "anthropic/unheard-of-mini" in run(box, home, ANSWER, "anthropic/unheard-of-mini")[0].error
    assert_failures_are_named(box, home, tries_after_429=6)
    assert_a_bare_call_is_answered(box, home, "claude-haiku-5-5")
