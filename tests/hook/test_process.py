"""The registered command, run as an agent runs it."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.core import quick_json
from limbic_tui.core.hook_files import TOO_NEW, trouble
from limbic_tui.deliver.building import command
from limbic_tui.history.exposures import fold
from limbic_tui.history.session_files import forget_sessions
from limbic_tui.history.stops import stops
from limbic_tui.hook.run import HANDLERS
from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home
from tests.hook.driver import NO_PIP, Agent, accepted, context, decision, exposures, registered, repository, run
from tests.systems import needs_posix

ROOT = Path(__file__).parents[2]
PIP = {"tool_name": "Bash", "tool_input": {"command": "pip install x"}}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


def answer(home, payload):
    done = run(registered(home), payload)
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout or "null")


@given(st.dictionaries(st.text(), JSON))
def test_the_quick_json_agrees_with_the_standard_one(value):
    assert (
        json.loads(quick_json.dumps(value)) == quick_json.loads(json.dumps(value, ensure_ascii=False).encode()) == value
    )


def test_a_hand_edit_reaches_the_next_session(home, agent):
    accepted(home, "Use uv.", holdout=0.0)
    path = home.rules.path("rule")
    path.write_text(path.read_text().replace("Use uv.", "Use pdm."))
    assert "Use pdm." in context(answer(home, agent.payload("SessionStart")))


@pytest.mark.parametrize("damage", [b"", b'{"version":1,"ru', b"[]"])
def test_a_damaged_brief_is_rebuilt(home, agent, damage):
    accepted(home, "Never run pip.", level="guard", check=NO_PIP)
    (home.path / "hook/brief.json").write_bytes(damage)
    assert decision(answer(home, agent.payload("PreToolUse", **PIP)))[0] == "deny"


def test_when_no_rebuild_is_possible_only_unchanged_rules_are_given(home, agent):
    accepted(home, "Stays.", "stays", holdout=0.0)
    accepted(home, "Goes.", "goes", holdout=0.0)
    home.rules.write(Rule(id="goes", text="Goes.", status="retired"))
    (home.path / "hook/salt").unlink()
    (home.path / "hook/salt").mkdir()
    said = answer(home, agent.payload("SessionStart"))
    assert "Stays." in context(said) and "Goes." not in context(said) and "could not be read" in said["systemMessage"]
    assert "not rebuilt" in (home.path / "hook/trouble.log").read_text()


@pytest.mark.parametrize(
    "data", [b"", b"{", b"[1]", b"\xff\xfe", b'{"a":' * 50_000, b'{"hook_event_name":"New"}'], ids=len
)
def test_bad_input_is_met_with_silence(home, data):
    assert answer(home, data) is None


@pytest.mark.parametrize("odd", [None, 7, ["x"], {"command": 7}, "../\0\ud83e"], ids=ascii)
def test_fields_of_the_wrong_type_are_no_trouble(home, agent, odd):
    accepted(home, "Never run pip.", level="guard", check=NO_PIP)
    names = ("tool_name", "tool_input", "prompt", "source", "model", "agent_id", "transcript_path")
    agent.session = odd if isinstance(odd, str) else "s1"
    for event in HANDLERS:
        assert decision(agent.send(event, **dict.fromkeys(names, odd)))[0] is None
    assert [path.parent.name for path in home.path.parent.rglob("*.jsonl") if path.stem != "instructions"] == [
        "sessions"
    ]
    assert len(exposures(home)) == 1


def test_trouble_is_logged_within_bounds_and_without_the_input(home):
    for _ in range(1500):
        trouble.log(str(home.path), 0, "Stop", " " * 100, ValueError("sk-secret " + "x" * 100))
    logs = [path.read_text() for path in (home.path / "hook").iterdir()]
    assert len(logs) == 2 and all(len(log) < 1.1 * trouble.LOG_LIMIT and "secret" not in log for log in logs)


def test_rules_are_given_and_guarded_where_nothing_can_be_recorded(home, agent):
    accepted(home, "Never run pip.", level="guard", check=NO_PIP)
    accepted(home, "No npm.", "npm", level="remind", check={"kind": "command", "never": ["npm"]}, holdout=0.0)
    (home.path / "hook/sessions").write_text("not a folder")
    assert "Never run pip." in context(answer(home, agent.payload("SessionStart")))
    assert decision(answer(home, agent.payload("PreToolUse", **PIP)))[0] == "deny"
    assert answer(home, agent.payload("PreToolUse", tool_name="Bash", tool_input={"command": "npm i"})) is None


def test_a_home_from_a_newer_limbic_is_left_untouched(home, agent):
    accepted(home, "Use uv.", holdout=0.0)
    (home.path / "state").mkdir()
    (home.path / "state/home.json").write_text('{"version": 99}')
    before = sorted(home.path.rglob("*"))
    assert answer(home, agent.payload("SessionStart")) == {"systemMessage": f"limbic: {TOO_NEW}"}
    assert sorted(home.path.rglob("*")) == before


def test_the_hook_never_holds_the_agent_up(home, shop):
    accepted(home, "Never run pip.", level="guard", check=NO_PIP)
    agents = [Agent(home, shop, f"s{n}") for n in range(8)]
    events = [a.payload("SessionStart") for a in agents]
    events += [agents[0].payload("PreToolUse", tool_use_id=f"t{n}", **PIP) for n in range(16)]
    with home.lock(), ThreadPoolExecutor(16) as pool:  # a hook that wanted the lock would never answer
        running = [pool.submit(answer, home, event) for event in events]
        fold(home)
        assert all(done.result() for done in running)
    assert (len(exposures(home)), len(stops(home)), fold(home)) == (8, 16, 0)


def test_a_torn_line_spoils_only_itself_and_a_lost_shard_is_refilled(home, agent):
    accepted(home, "Never run pip.", level="guard", check=NO_PIP)
    agent.start()
    with (home.path / "hook/sessions/s1.jsonl").open("a") as file:
        file.write('{"v":1,"is":"st')
    agent.bash("pip install x")
    before = exposures(home), stops(home)
    assert [len(records) for records in before] == [1, 1]
    next((home.path / "ledger").iterdir()).write_text("{")
    home.ledger.all(type(before[0][0]))
    assert (exposures(home), stops(home)) == before
    forget_sessions(home, ["s1"])
    assert not list((home.path / "hook/sessions").iterdir())


def test_the_quick_path_imports_nothing_slow(home, agent):
    accepted(home, "Never run pip.", level="guard", check=NO_PIP)
    traced = [sys.executable, "-I", "-S", "-X", "importtime", command.ENTRY, str(home.path), "claude"]
    for payload in (agent.payload("SessionStart"), agent.payload("PreToolUse", **PIP)):
        done = run(traced, payload)
        names = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
        assert done.stdout and not names & {"re", "json", "typing", "pathlib", "subprocess", "hashlib", "enum"}
        unneeded = ("checks.sequence", "checks.writing", "checks.git", "shell.writes", "shell.cmdlets")
        assert not [name for name in names if name.endswith(unneeded)]


def test_the_windows_commands_deliver_rules(user):
    home = Home({**os.environ, "LIMBIC_HOME": str(user / "Mes données")})
    folder = repository(user / "Mes projets/été")
    accepted(home, "Write → as an arrow.", holdout=0.0, scope=str(folder))
    accepted(home, "On drive E.", "drive", holdout=0.0, scope="E:\\Mes projets\\été")
    env = {"PATH": "", "LC_ALL": "C", "PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
    with_args, with_shell = (command.hook_entry(a, str(home.path), windows=True) for a in ("claude", "codex"))
    for hook in (registered(home), [with_args["command"], *with_args["args"]], with_shell["command"]):
        for cwd, text in ((folder, "Write → as"), ("e:\\mes projets\\été\\src", "On drive E.")):
            done = run(hook, Agent(home, cwd, f"s{len(str(cwd))}").payload("SessionStart"), env)
            assert text in context(json.loads(done.stdout.decode("cp1252")))


@needs_posix
def test_the_hook_works_from_an_installed_wheel(home, agent, user, limbic):
    """The wheel goes into an environment of its own, which borrows only the libraries of this one."""
    wheel = pytest.importorskip("hatchling.builders.wheel")
    folder = user / "my tools" / "it's v1"
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": str(folder)}))
    shutil.unpack_archive(next(wheel.WheelBuilder(str(ROOT)).build(directory=str(user))), packages, "zip")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    installed = [folder / "bin/python", "-m", "limbic_tui", "install", "--write", "--yes", "--json"]
    hook = json.loads(subprocess.check_output(installed))["hooks"]["SessionStart"][0]["hooks"][0]["command"]
    assert shlex.split(hook)[3].startswith(str(packages))
    home.rules.write(Rule(id="rule", text="Use uv.", status="accepted", holdout=0.0))
    assert b"Use uv." in run(hook, agent.payload("SessionStart")).stdout

    folder.rename(user / "my tools" / "v2")
    done = run(hook, agent.payload("PreToolUse", **PIP))
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    report = limbic("doctor")
    assert report.code == 1 and "moved or removed" in report.out
    limbic("install", "--write", "--yes")
    assert limbic("doctor").code == 0
