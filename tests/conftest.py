"""Every test runs in a temporary home, with none of this machine's agent settings or keys in reach."""

import json
import os
import shutil
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from limbic_tui.core.agent_table import TABLE
from limbic_tui.demo.home import demo_home
from limbic_tui.store.home import Home
from tests.memory.hindsight.mock import Mock

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

FOREIGN = ("ANTHROPIC", "CLAUDE", "CODEX", "GEMINI", "OPENAI", "OPENCODE", "LIMBIC_", "XDG_", "GIT_", "NO_COLOR")

TOUR = "released/test_output.py::test_every_command_prints_the_fields_that_it_printed"


def pytest_itemcollected(item):
    """The tour runs every released command. It is marked here because `tests/released` never changes."""
    if item.nodeid.endswith(TOUR):
        item.add_marker(pytest.mark.slow)


def _has_a_client(folder):
    return any(os.path.exists(os.path.join(folder, agent)) for agent in TABLE)


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """The person's home folder. Transcripts go in `.claude/projects` and `.codex/sessions` under it."""
    folder = tmp_path / "user"
    folder.mkdir()
    for name in [name for name in os.environ if name.startswith(FOREIGN) and not name.startswith("LIMBIC_TEST")]:
        monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("LIMBIC_HOME", str(folder / ".limbic"))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(folder / ".claude"))
    monkeypatch.setenv("CODEX_HOME", str(folder / ".codex"))
    # So that no test can find a client that is installed on this machine, and spend the person's money.
    safe = [p for p in os.environ["PATH"].split(os.pathsep) if not _has_a_client(p)]
    monkeypatch.setenv("PATH", os.pathsep.join(safe))
    monkeypatch.setattr("limbic_tui.oracle.backends.client.SYSTEM_FOLDERS", ())
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def home(user):
    return Home()


@pytest.fixture(scope="session")
def demo_and_copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared") / "demo"
    demo_home(folder)
    return folder, shutil.copytree(folder, folder.with_name("copy"))


@pytest.fixture
def demo_folder(demo_and_copy):
    """The demo as it was made. It is put back in the same folder, since its records name that."""
    folder, copy = demo_and_copy
    shutil.rmtree(folder)
    return shutil.copytree(copy, folder)


@pytest.fixture
def mock(monkeypatch):
    """A stand-in for the Hindsight server."""
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)  # the client would read every certificate for each request
    server = Mock()
    yield server
    server.stop()


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def limbic(capsys):
    """Runs the command line in this process: `limbic("rules", "--json").json`."""
    from limbic_tui.cli.main import run

    def call(*args):
        capsys.readouterr()
        code = run([str(arg) for arg in args])
        return Ran(code, *capsys.readouterr())

    return call
