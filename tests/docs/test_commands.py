"""Runs each page's commands in order on the demo, as a reader who answers yes would."""

import subprocess
from functools import partial
from types import SimpleNamespace

import pytest

from limbic_tui.agents import opencode
from limbic_tui.demo.home import variables
from tests.agents import histories
from tests.builders import Chat
from tests.docs.pages import FENCE, PAGES, ROOT, commands, name
from tests.oracle.fake import fake_model, plainest

TERMINAL = SimpleNamespace(isatty=lambda: True)
INSTRUCTIONS = "# Shop\n\n## Commits\n\nKeep them small.\n\n## Deploys\n\nStaging first.\n"


@pytest.fixture
def demo(demo_folder, monkeypatch):
    for variable, value in variables(demo_folder).items():
        monkeypatch.setenv(variable, value)
    return demo_folder


@pytest.fixture
def reader(demo, mock, monkeypatch):
    """Stands in a repository, has a model and says yes. Gives what the pages' placeholders stand for."""
    shop = demo / "shop"
    subprocess.run(["git", "init", "-q", "-b", "main", shop], check=True)
    (shop / "CLAUDE.md").write_text(INSTRUCTIONS)
    monkeypatch.chdir(shop)
    monkeypatch.setattr("limbic_tui.cli.terminal.sys", SimpleNamespace(stdin=TERMINAL, stderr=TERMINAL))
    monkeypatch.setattr("click.confirm", lambda *args, **more: True)
    monkeypatch.setattr("click.getchar", partial(next, iter("cyacn"), "q"))
    fake_model(monkeypatch, plainest)
    database = histories.install(opencode) / "opencode.db"
    return {
        "ID": "run-the-tests",
        "http://127.0.0.1:8888": mock.url,
        "SESSION": next((demo / ".claude").glob("projects/*/*.jsonl")).stem,
        "FILE": Chat(cwd=shop).prompt("add a cart").save(),
        "opencode.db#SESSION": f"{database}#{histories.typed_session(opencode).session}",
    }


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name)
def test_the_commands_of_a_page_run(page, reader, limbic):
    for args in commands(page):
        ran = limbic(*(reader.get(word, word) for word in args))
        assert ran.code == 0, f"limbic {' '.join(args)}\n{ran.err}"


@pytest.mark.parametrize("page", ["docs/scripting.md", "docs/review.md"])
def test_the_python_of_a_page_runs(page, reader, limbic):
    subprocess.run(["git", "commit", "-q", "--allow-empty", "-m", "start"], check=True)
    (code,) = [body for language, body in FENCE.findall((ROOT / page).read_text("utf-8")) if language == "python"]
    names = {}
    exec(code, names)
    for test in [value for key, value in names.items() if key.startswith("test_")]:
        test()
    assert "Limbic" in names
