"""A project is its repository, whatever becomes of its folder and its remote."""

import shutil
import subprocess

import pytest

from limbic_tui.decide import rules
from limbic_tui.history import projects
from limbic_tui.memory.hindsight import banks
from limbic_tui.memory.retain import retain
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.memory import Memory
from limbic_tui.sharing.merge import merge
from limbic_tui.upkeep.forget import forget, resume
from tests.builders import Chat
from tests.hook.driver import Agent
from tests.sharing.test_merge import exchange, homes, packed, said

RULE = "Keep the API stable."


def git(folder, *words):
    subprocess.run(["git", "-C", folder, *words], check=True, capture_output=True)


def new_repository(folder, remote=""):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    git(folder, "init")
    git(folder, "commit", "--allow-empty", "-m", f"start {remote or folder}")
    if remote:
        git(folder, "remote", "add", "origin", f"git@example.com:{remote}.git")
    return str(folder)


def clone(source, folder, remote=""):
    git(source, "clone", source, folder)
    if remote:
        git(folder, "remote", "set-url", "origin", f"git@example.com:{remote}.git")
    return str(folder)


def remembered(home):
    return [memory.text for memory in home.ledger.all(Memory)]


@pytest.mark.parametrize("remote", ["corp/work", "corp/toy"])
def test_another_repository_at_an_old_path_gets_neither_its_rules_nor_its_bank(home, user, limbic, remote):
    folder = new_repository(user / "app", "me/toy")
    elsewhere = clone(folder, user / "elsewhere", "me/toy")
    rules.add(home, RULE, folder, holdout=0.2)
    assert RULE in Agent(home, user / "app", "before").start()
    bank = banks.banks(home)[folder]

    new_repository(user / "app", remote)
    assert Agent(home, user / "app", "after").start() == ""
    assert retain(home, "The client pays yearly.", folder).project == folder
    assert banks.banks(home)[folder] != bank
    assert RULE in Agent(home, user / "elsewhere", "later").start()
    Chat("later", cwd=elsewhere).prompt("add dates").save()
    limbic("replay")
    [rule] = home.rules.all()
    assert (rule.scope, banks.banks(home)[elsewhere]) == (elsewhere, bank)
    assert [exposure.revision for exposure in home.ledger.all(Exposure)] == [rule.revision] * 2


@pytest.mark.parametrize("remote", ["me/renamed", "fork/toy"])
def test_a_renamed_or_forked_remote_is_the_same_project(home, user, remote):
    folder = new_repository(user / "app", "me/toy")
    rules.add(home, RULE, folder, holdout=0)
    before = banks.banks(home)
    git(folder, "remote", "set-url", "origin", f"git@example.com:{remote}.git")
    assert RULE in Agent(home, user / "app").start()
    assert projects.register(home, folder) == folder and banks.banks(home) == before


def test_a_fork_elsewhere_is_the_same_project_and_a_copy_of_a_template_is_not(home, user):
    folder = projects.register(home, new_repository(user / "app", "me/toy"))
    assert projects.register(home, clone(folder, user / "fork", "you/toy")) == folder
    assert projects.register(home, clone(folder, user / "copy", "you/bank")) != folder


@pytest.mark.parametrize("first", ["hook", "command"])
@pytest.mark.parametrize("remote", ["", "me/toy"])
def test_a_checkout_met_after_the_merge_becomes_the_projects_folder(home, user, limbic, monkeypatch, remote, first):
    [old] = homes(user, ["old-laptop"])
    there = new_repository(user / "there", remote)
    rules.add(old, RULE, there, holdout=0)
    here, file = clone(there, user / "here", remote), packed(old)
    shutil.rmtree(there)
    limbic("merge", file)
    if first == "hook":
        assert RULE in Agent(home, user / "here").start()
    monkeypatch.chdir(here)
    assert [(p["id"], p["exists"], p["rules"]) for p in limbic("projects", "--json").json] == [(here, True, 1)]
    assert limbic("learn").code == 0
    assert limbic("merge", file, "--json").json["rules"] == []
    limbic("undo")
    assert RULE not in [rule.text for rule in home.rules.all()]


def test_decisions_can_be_undone_after_projects_are_joined(home, user, limbic):
    one, other = new_repository(user / "one"), new_repository(user / "other", "me/toy")
    rules.reject(home, rules.add(home, RULE, one))
    limbic("projects", "--merge", one, other, "--yes")
    Chat(cwd=one).prompt("add dates").save()
    limbic("replay")
    limbic("undo")
    assert [(rule.status, rule.scope) for rule in home.rules.all()] == [("accepted", other)]
    assert projects.resolve(home, one) == other


def test_forgetting_spares_another_machines_repository_at_that_path(tmp_path):
    a, b = homes(tmp_path)
    folder = new_repository(tmp_path / "app", "me/toy")
    retain(a, "A toy fact.", folder)
    forget(a, folder, "project")
    file = packed(a)
    rules.add(b, RULE, new_repository(tmp_path / "app", "corp/work"))
    retain(b, "A work fact.", folder)
    merge(b, file, ask=pytest.fail)
    assert (said(b), remembered(b)) == ([(RULE, "accepted")], ["A work fact."])


def test_forgetting_a_project_with_no_remote_travels_and_asks_first(home, user, limbic):
    [other] = homes(user, ["other"])
    there = new_repository(user / "there")
    here = clone(there, user / "here")
    rules.add(home, RULE, here)
    retain(home, "A private fact.", here)
    retain(other, "A fact.", there)
    forget(other, there, "project")
    refused = limbic("merge", packed(other))
    assert (refused.code, "keep-the-api-stable" in refused.err, remembered(home)) == (1, True, ["A private fact."])
    assert limbic("merge", packed(other), "--yes", "--json").json["out_of_force"] == ["keep-the-api-stable"]
    assert said(home) == remembered(home) == projects.known(home) == []


def test_work_since_a_resume_outlives_the_other_machines_pack(tmp_path):
    a, b = homes(tmp_path)
    folder = new_repository(tmp_path / "app", "me/toy")
    rules.add(b, "An old rule.", folder)
    stale = packed(b)
    forget(a, projects.register(a, folder), "project")
    merge(b, packed(a))
    resume(a, folder)
    retain(a, "A new fact.", folder, when="2020-01-01")
    rules.add(a, RULE, folder)
    exchange(a, b)
    for home in (a, b):
        merge(home, stale, ask=pytest.fail)
        assert (said(home), remembered(home)) == ([(RULE, "accepted")], ["A new fact."])


@pytest.mark.parametrize("name", ["client", "/w/client"])
def test_a_project_whose_folder_is_gone_can_be_resumed(home, limbic, name):
    Chat(cwd="/w/client").prompt("first").save()
    limbic("replay")
    forget(home, name, "project")
    resume(home, name)
    Chat(cwd="/w/client", day=40_000).prompt("second").save()
    limbic("replay")
    assert [event["text"] for event in limbic("events", "--json").json] == ["second"]
    with pytest.raises(LimbicError, match="was not forgotten"):
        resume(home, name)
