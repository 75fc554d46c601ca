import os
import re
import subprocess
import sys

import click
import pytest

from limbic_tui import __version__
from limbic_tui.cli.main import limbic as group

NAMES = group.list_commands(click.Context(group))


@pytest.mark.parametrize("name", NAMES)
def test_every_command_has_examples_and_json(limbic, name):
    ran = limbic(name, "--help")
    assert ran.code == 0
    assert f"limbic {name}" in ran.out.partition("Examples:")[2]
    assert "--json" in ran.out


def test_help_lists_the_daily_commands_and_the_rest_on_request(limbic):
    short, whole = limbic("--help").out, limbic("help", "--all").out
    daily, every = (re.findall(r"^  (\w+)  ", text.partition("Examples:")[0], re.M) for text in (short, whole))
    assert daily[:3] == ["replay", "dream", "rules"] and len(daily) <= 12 and "limbic help --all" in short
    assert every[: len(daily)] == daily and set(every) == set(NAMES) - {"answer"}
    assert "...\n" not in whole.partition("Options:")[2]


def test_exit_codes(limbic, monkeypatch, home):
    assert limbic("--version").out == f"limbic {__version__}\n"
    assert (limbic("nonesuch").code, limbic("accept").code, limbic("accept", "nonesuch").code) == (2, 2, 1)
    monkeypatch.setattr("limbic_tui.store.rules.RuleFolder.load", lambda self: 1 / 0)
    crashed = limbic("rules")
    assert (crashed.code, "crash.log" in crashed.err) == (3, True)
    assert "ZeroDivisionError" in (home.path / "crash.log").read_text()


def test_without_a_terminal_it_prints_a_summary_and_writes_nothing(limbic, home):
    ran = limbic()
    assert (ran.code, "needs a terminal" in ran.out, home.path.exists()) == (0, True, False)


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("limbic acc", "accept"),
        ("limbic reject be", "be-brief"),
        ("limbic config hold", "holdout"),
        ("limbic install --agent ge", "gemini"),
    ],
)
def test_the_shell_completes_commands_and_rules(limbic, words, offered):
    limbic("add", "Be brief.")
    asked = {"_LIMBIC_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    done = subprocess.run([sys.executable, "-m", "limbic_tui"], env=os.environ | asked, capture_output=True, text=True)
    assert done.stdout == f"plain,{offered}\n"


def test_a_narrow_encoding_does_not_break_the_output(limbic):
    limbic("add", "Écris → 日本語")
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, "-m", "limbic_tui", "rules"], env=narrow, capture_output=True)
    assert "Écris → 日本語" in done.stdout.decode()


def test_help_is_a_word_too_and_a_slip_gets_a_suggestion(limbic):
    assert limbic("help") == limbic("--help")
    assert limbic("help", "accept") == limbic("accept", "--help")
    for ran in (limbic("acept"), limbic("help", "acept")):
        assert ran.code == 2 and "Did you mean accept?" in ran.err
