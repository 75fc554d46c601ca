"""Four times the rules take about four times the work, counted in function calls and not in time."""

import cProfile
import pstats
import random
import subprocess

import pytest

from limbic_tui.history.projects import register
from limbic_tui.model.rule import Rule
from limbic_tui.store.team import file_of, folder_of
from tests.systems import slow_except

FEW, RULES_A_PROJECT = 20, 4
MOST_GROWTH = 5


def add_rules(home, user, numbers):
    """Each rule is accepted for one of several projects, and shared in the repository that the command runs in."""
    for number in numbers:
        folder, chance = user / f"project-{number // RULES_A_PROJECT}", random.Random(number)
        folder.mkdir(exist_ok=True)
        first, second = ("".join(chance.choices("bdfgklmnprstvz", k=7)) for _ in range(2))
        rule = Rule(id=f"rule-{number}", text=f"Never put {first} in {second}.")
        (folder_of(user / "team") / f"{rule.id}.md").write_bytes(file_of(rule))
        home.rules.write(Rule(id=rule.id, text=rule.text, status="accepted", scope=register(home, str(folder))))


def calls_of(limbic, command):
    limbic(command)  # imports, and takes the shared rules in
    with cProfile.Profile() as profile:
        assert limbic(command, "--json").out
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("command", slow_except(["rules", "status", "doctor"], "status"))
def test_the_work_grows_in_step_with_the_rules(home, user, limbic, monkeypatch, command):
    subprocess.run(["git", "init", "-q", user / "team"], check=True)
    folder_of(user / "team").mkdir(parents=True)
    monkeypatch.chdir(user / "team")
    add_rules(home, user, range(FEW))
    few = calls_of(limbic, command)
    add_rules(home, user, range(FEW, 4 * FEW))
    assert calls_of(limbic, command) < MOST_GROWTH * few
