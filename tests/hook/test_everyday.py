"""Ordinary steps against the guards of everyday sentences, through the hook's own handler, in real folders."""

import json
from pathlib import Path

import pytest
import yaml

from limbic_tui.core.agent_table import TABLE
from limbic_tui.propose.derive import check_from
from tests.hook.driver import Agent, accepted, decision, repository


def loaded(name):
    return yaml.load((Path(__file__).parent / name).read_text(), yaml.CSafeLoader)


STEPS = loaded("everyday_steps.yaml")
WORLD = "/work"  # in the table; a temporary folder takes its place


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    top = tmp_path_factory.mktemp("world")
    for name, told in STEPS["world"]["folders"].items():
        folder = top / Path(name).relative_to(WORLD)
        if told["repository"]:
            (repository(folder) / ".git/HEAD").write_text(f"ref: refs/heads/{told['branch']}\n")
        for file in told["files"]:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).touch()
    return top


def is_denied(home, world, step, session):
    told = {"agent": "claude", "tool": "Bash", "input": {"command": step}} if isinstance(step, str) else step
    told = json.loads(
        json.dumps({"cwd": STEPS["world"]["project"], **told}).replace(f"{WORLD}/", f"{world.as_posix()}/")
    )
    event = next((own for own, name in TABLE[told["agent"]].event_names.items() if name == "PreToolUse"), "PreToolUse")
    agent = Agent(home, told["cwd"], session, told["agent"])
    answer = agent.send(event, tool_name=told["tool"], tool_input=told["input"]) or {}
    return "deny" in (decision(answer)[0], answer.get("decision"))


@pytest.mark.parametrize("rule", STEPS["rules"], ids=lambda rule: rule["sentence"])
def test_a_guard_stops_what_its_sentence_forbids_and_nothing_else(home, world, rule):
    scope = str(world / Path(STEPS["world"]["project"]).relative_to(WORLD))
    accepted(home, rule["sentence"], level="guard", check=check_from(rule["sentence"]), scope=scope)
    denied = [step for at, step in enumerate(rule["harmless"]) if is_denied(home, world, step, f"harmless-{at}")]
    passed = [step for at, step in enumerate(rule["forbidden"]) if not is_denied(home, world, step, f"forbidden-{at}")]
    assert (denied, passed) == ([], [])


def test_a_guard_that_can_only_remind_is_named(home, limbic):
    accepted(home, "Mind the migrations.", level="guard", check={"kind": "trigger", "path": "migrations/"})
    assert "only reminds" in limbic("rules").err
