"""All that limbic knows of an agent is in its package and its row."""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import limbic_tui
from limbic_tui.agents import instructions
from limbic_tui.core.agent_table import TABLE, Agent
from limbic_tui.hook.run import handle
from limbic_tui.install import hooks, memory_server
from limbic_tui.model.errors import LimbicError

PACKAGE = Path(limbic_tui.__file__).parent
# In oracle/, "claude" names a way to reach a model, not an agent. In vocabulary.py it is a word in a rule.
MAY_NAME_AGENTS = ("agents/", "core/agent_table.py", "oracle/", "propose/derive/vocabulary.py")

ROW = """
    Agent(
        name="wren", title="Wren", base=".wren", base_variable="WREN_HOME", shell_variable="WREN",
        transcript_pattern=r"\\.wren", instruction_file="WREN.md", user_files=("WREN.md",),
        project_files=(("WREN.md",),), event_names={"BeforeStep": "PreToolUse"}, refusal="refuse",
        tools={"command": ("peck",)}, arguments={"command": ("line",)},
    ),
"""
READER = """
from pathlib import Path
from limbic_tui.agents.conversation import Conversation
from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.transcript import Reading, Source

NAME = "wren"
def history_folder(env): return Path(TABLE[NAME].folder(env))
def sources(folder): return [Source(NAME, str(path)) for path in folder.glob("*.chat")]
def source_of(path): return Source(NAME, str(path)) if path.suffix == ".chat" else None
def read(source):
    reading = Reading()
    conversation = Conversation(reading, NAME, "wren-1")
    conversation.at("2026-03-02T09:00:00.000Z")
    conversation.hear("p1", Path(source.path).read_text("utf-8"))
    reading.transcripts.append(conversation.finish())
    return reading
"""
SETTINGS = """
from limbic_tui.agents.registration import HookSettings, ServerSettings
HOOKS = HookSettings(file="hooks.json", events=("SessionStart", "BeforeStep"))
SERVER = ServerSettings(file=lambda folder, env: folder / "servers.json")
"""
GUARD = """---
status: accepted
scope: global
level: guard
holdout: 0
check: {kind: command, never: [npm]}
---
Never run npm.
"""
USE = """
import os
from limbic_tui.install import hooks, memory_server
from limbic_tui.measure import graduate
from limbic_tui.deliver.publish import publish
from limbic_tui.replay.run import replay
from limbic_tui.store.home import Home

home = Home(os.environ)
hooks.apply(home, hooks.plan(home, "wren"))
memory_server.apply(home, "wren")
replay(home)
publish(home)
print(graduate.plan(home, "no-npm").path)
"""


def branches_on_agents(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare | ast.MatchValue):
            parts = ast.walk(node)
        elif isinstance(node, ast.Dict):
            parts = node.keys
        else:
            continue
        for part in parts:
            if isinstance(part, ast.Constant) and part.value in TABLE:
                yield part.lineno


def test_no_code_outside_the_agents_compares_with_an_agents_name():
    sources = {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
    found = [
        f"{name}:{line}"
        for name, source in sources.items()
        if not name.startswith(MAY_NAME_AGENTS) and any(agent in source for agent in TABLE)
        for line in branches_on_agents(ast.parse(source))
    ]
    assert found == []
    assert list(branches_on_agents(ast.parse('a == "codex"\na in ("claude", "x")\n{"gemini": 1}'))) == [1, 2, 3]


def test_each_row_has_a_package_and_every_fact_that_has_no_default():
    assert {path.parent.name for path in PACKAGE.glob("agents/*/__init__.py")} == set(TABLE)
    facts = set(Agent.__annotations__)
    for agent in TABLE.values():
        assert set(vars(agent)) <= facts
        assert [fact for fact in facts if not hasattr(agent, fact)] == []


def test_an_unknown_name_is_an_error(home):
    for ask in (hooks.plan, memory_server.plan, lambda home, name: instructions.find("", home.env, name)):
        with pytest.raises(LimbicError, match="'wren'"):
            ask(home, "wren")


def test_a_hook_with_an_unknown_name_logs_it_and_exits_0(home):
    event = {"hook_event_name": "SessionStart", "session_id": "s"}
    assert handle(event, str(home.path), agent="wren") is None
    command = [sys.executable, "-I", "-S", str(PACKAGE / "hook" / "entry.py"), str(home.path), "lark"]
    done = subprocess.run(command, input=json.dumps(event).encode(), capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert "unknown agent, 'lark'" in (home.path / "hook" / "trouble.log").read_text("utf-8")


def test_a_package_and_a_row_add_an_agent(home, user, tmp_path):
    copy = Path(shutil.copytree(PACKAGE, tmp_path / "copy" / "limbic_tui"))
    for name in ("rules", "ledger"):
        shutil.copytree(PACKAGE.parent / name, copy.parent / name)
    table = copy / "core" / "agent_table.py"
    table.write_text(table.read_text("utf-8").replace("_ROWS = (", f"_ROWS = ({ROW}"), "utf-8")
    written = {
        copy / "agents/wren/__init__.py": READER,
        copy / "agents/wren/settings.py": SETTINGS,
        user / ".wren/one.chat": "Please add a search box.",
        home.rules.folder / "no-npm.md": GUARD,
    }
    for path, text in written.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

    env = os.environ | {"PYTHONPATH": str(copy.parent)}
    used = subprocess.run([sys.executable, "-c", USE], cwd=copy.parent, env=env, capture_output=True, text=True)
    assert used.stdout.strip() == str(user / ".wren" / "WREN.md"), used.stderr  # so its history was read
    assert "limbic" in json.loads((user / ".wren/servers.json").read_bytes())["mcpServers"]

    [group] = json.loads((user / ".wren/hooks.json").read_bytes())["hooks"]["BeforeStep"]
    event = {"hook_event_name": "BeforeStep", "session_id": "s", "tool_name": "peck", "tool_input": {"line": "npm i"}}
    done = subprocess.run(
        group["hooks"][0]["command"], shell=True, input=json.dumps(event).encode(), capture_output=True
    )
    assert json.loads(done.stdout)["decision"] == "refuse"
