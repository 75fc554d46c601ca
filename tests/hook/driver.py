"""Plays an agent's side of the hook, in this process or through the registered command."""

import json
import subprocess

from msgspec.structs import replace

from limbic_tui.deliver.building.command import as_agents_run
from limbic_tui.deliver.publish import publish
from limbic_tui.history.exposures import fold
from limbic_tui.hook.run import handle
from limbic_tui.install.hooks import block
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.rule import Rule

GIVEN, HELD = 0.99, 0.0
NO_PIP = {"kind": "command", "never": ["pip install"], "instead": "uv add"}
TEST_FIRST = {"kind": "sequence", "after": ["src/"], "run": ["pytest"]}


def repository(folder, remote=""):
    (folder / ".git").mkdir(parents=True)
    (folder / ".git/HEAD").write_text("ref: refs/heads/main\n")
    (folder / ".git/config").write_text(f'[remote "origin"]\n\turl = {remote}\n' if remote else "")
    return folder


def accepted(home, text, id="rule", **fields):
    rule = Rule(id=id, text=text, **{"status": "accepted", **fields})
    home.rules.write(rule)
    publish(home)
    return rule


def changed(home, rule, **fields):
    home.rules.write(rule := replace(rule, **fields))
    publish(home)
    return rule


def exposures(home):
    fold(home)
    return home.ledger.all(Exposure)


def context(answer):
    return (answer or {}).get("hookSpecificOutput", {}).get("additionalContext", "")


def decision(answer):
    specific = (answer or {}).get("hookSpecificOutput", {})
    return specific.get("permissionDecision"), specific.get("permissionDecisionReason", "")


def registered(home):
    return as_agents_run(block(home)["SessionStart"][0]["hooks"][0])


def run(command, payload, env=None):
    data = payload if isinstance(payload, bytes) else json.dumps(payload, ensure_ascii=False).encode()
    return subprocess.run(command, shell=isinstance(command, str), input=data, env=env, capture_output=True, timeout=60)


class Agent:
    """`coin` is what every draw gives, or None for the hook's own."""

    def __init__(self, home, folder, session="s1", name="claude", coin=GIVEN):
        self.home, self.folder, self.session, self.name, self.coin = home, folder, session, name, coin
        self.now = 1_800_000_000.0
        self.spawned = []

    def payload(self, event, **fields):
        return {"session_id": self.session, "cwd": str(self.folder), "hook_event_name": event, **fields}

    def send(self, event, **fields):
        self.now += 1
        draw = None if self.coin is None else lambda session, rule: self.coin
        given = {"agent": self.name, "env": self.home.env, "now": self.now, "draw": draw, "spawn": self.spawned.append}
        answer = handle(self.payload(event, **fields), str(self.home.path), **given)
        log = self.home.path / "hook/trouble.log"
        assert not log.exists(), log.read_text()
        return answer

    def start(self, source="startup", **fields):
        return context(self.send("SessionStart", source=source, **fields))

    def subagent(self):
        return context(self.send("SubagentStart", agent_id="a1", agent_type="Explore"))

    def bash(self, command, event="PreToolUse", **fields):
        return self.send(event, tool_name="Bash", tool_input={"command": command}, tool_use_id="t1", **fields)

    def edit(self, path, event="PostToolUse", **fields):
        given = {"file_path": str(self.folder / path), "old_string": "a", "new_string": "b"}
        return self.send(event, tool_name="Edit", tool_input=given, **fields)

    def stop(self, active=False, event="Stop", reply="Done.", **fields):
        return self.send(event, stop_hook_active=active, last_assistant_message=reply, **fields)
