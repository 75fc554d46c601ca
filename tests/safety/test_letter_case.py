"""On a file system that ignores case, two spellings of a name are one thing. Elsewhere they are two.

To try the first kind on Linux, give pytest a `--basetemp` on such a file system.
"""

import os
import unicodedata

import pytest

from limbic_tui.core.real_paths import listed_name, real_path
from tests.builders import Chat
from tests.hook.driver import Agent, accepted, repository


@pytest.fixture
def ignores_case(user):
    return user.with_name(user.name.upper()).exists()


@pytest.fixture
def spellings(user, ignores_case):
    """A repository's folder as it was made, and as someone types it."""
    if not ignores_case:
        pytest.skip("needs a file system that ignores case")
    return repository(user / "Code" / "Été"), user / "code" / "été"


def test_sessions_in_both_spellings_are_of_one_project(spellings, limbic):
    for day, folder in enumerate(spellings):
        Chat(cwd=folder, day=day).prompt("add a menu").reply("Done.").save()
    limbic("replay")
    assert [project["sessions"] for project in limbic("projects", "--json").json] == [2]


def test_a_rule_reaches_its_project_however_the_scope_or_the_folder_is_spelled(spellings, home):
    for number, folder in enumerate(spellings):
        accepted(home, f"Keep {number} lines.", f"rule-{number}", scope=str(folder), holdout=0.0)
    for number, folder in enumerate(spellings):
        given = Agent(home, folder, f"s{number}").start()
        assert "Keep 0 lines." in given and "Keep 1 lines." in given


def test_a_rule_named_in_capitals_keeps_its_id(home, limbic):
    accepted(home, "Never use tabs.", "no-tabs", status="proposed")
    assert limbic("accept", "NO-TABS", "--json").json["id"] == "no-tabs"
    assert os.listdir(home.rules.folder) == ["no-tabs.md"]


def test_where_case_counts_each_spelling_stays_itself(user, ignores_case):
    if ignores_case:
        pytest.skip("needs a file system on which case counts")
    for name in ("app", "APP"):
        (user / name).mkdir()
    for name in ("app", "APP", "App"):
        assert real_path(str(user / name)) == str(user.resolve() / name)


def test_a_name_is_found_in_another_case_and_form_of_accents(user, monkeypatch):
    decomposed = unicodedata.normalize("NFD", "Été")
    (user / decomposed).mkdir()
    monkeypatch.setattr(os.path, "lexists", lambda path: True)  # as on a Mac
    assert listed_name(str(user), "été") == decomposed
