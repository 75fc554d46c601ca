"""A home that release 0.1.0 left behind still opens whole, and its unfinished business goes on."""

import json
import re
import shutil

import pytest

from tests.released import frozen
from tests.released.driver import HOOK_ENTRY, before_command, hook, printed, recorded, run
from tests.released.servers import Hindsight
from tests.released.shapes import still

GRADUATED_ID = "name-colours-after-birds"


@pytest.fixture
def server():
    with Hindsight() as server:
        server.away = True
        yield server


@pytest.fixture(autouse=True)
def then(user, server):
    """Thaws the home, and gives what the commands printed when it was frozen."""
    frozen.thaw(user, server.url)
    return json.loads(frozen.filled_in(json.dumps(recorded("home")), user, server.url))


def rule(id):
    return printed("rules", id)


def test_the_commands_show_what_they_showed(then, user):
    for line, shown in then["shown"].items():
        assert still(shown, printed(*line.split())) == shown, line
    assert not list(user.glob(".limbic/damaged/*"))


def test_sessions_stay_in_their_arms(then):
    now = {each["id"]: [each[arm]["sessions"] for arm in ("given", "held")] for each in printed("efficacy")["rules"]}
    assert still(then["arms"], now) == then["arms"]


def test_a_replay_doubles_nothing_and_keeps_the_persons_labels(then):
    assert printed("replay")["prompts"] == 0
    before, now = then["shown"]["events --all"], printed("events", "--all")
    assert [event["id"] for event in now] == [event["id"] for event in before]
    own = {(event["id"], event["label"]) for event in before if event["labeller"] == "person"}
    assert own and own <= {(event["id"], event["label"]) for event in now}


def test_a_rejected_proposal_is_not_proposed_again():
    printed("dream")
    assert rule("use-pnpm-not-npm")["status"] == "rejected"
    assert not [each for each in printed("rules") if re.search(r"\bnpm\b", each["text"])]


def test_waiting_writes_are_sent_once_the_server_is_back(then, server):
    assert run("sync").code == 1
    server.away = False
    assert run("sync").code == run("sync").code == 0
    assert sum(frozen.WAITING in text for text in server.texts) == 1
    assert not any(frozen.SENT in text or frozen.FORGOTTEN in text for text in server.texts)
    assert server.deleted == [then["deletion"]]


def test_the_hook_gives_the_rules_at_the_start_of_a_session():
    assert HOOK_ENTRY.is_file()
    context = hook("SessionStart", frozen.SHOP, "new", source="startup")["additionalContext"]
    assert "Never run `make clean`" in context
    assert frozen.GRADUATED not in context  # its instruction file says it


def test_the_hook_denies_a_guarded_command_and_no_other():
    assert before_command("make clean", frozen.SHOP, "new")["permissionDecision"] == "deny"
    assert "permissionDecision" not in before_command("make all", frozen.SHOP, "new")


def test_the_hook_hands_a_sessions_decisions_back_after_compaction():
    assert "whole cents" in hook("SessionStart", frozen.SHOP, frozen.COMPACTED, source="compact")["additionalContext"]


def test_the_hook_repeats_a_section_at_the_command_that_it_governs():
    assert "Say why in the body." in json.dumps(before_command("git commit -m 'Add a cart'", frozen.SHOP, "new"))


def test_decisions_are_undone_in_turn_with_the_file_that_one_wrote(then, user):
    instructions = user / ".claude/CLAUDE.md"
    printed("undo")
    assert rule(GRADUATED_ID)["status"] == "accepted"
    assert instructions.read_text() == "# Mine\n\n## Commits\n\nSay why in the body.\n"
    printed("undo")
    assert rule("use-pnpm-not-npm")["status"] == "proposed"
    before = printed("events")
    printed("undo")
    changed = [old for old, new in zip(before, printed("events"), strict=True) if old["labeller"] != new["labeller"]]
    assert [(event["text"], event["labeller"]) for event in changed] == [("thanks", "person")]
    for _ in range(3):
        printed("undo", "--redo")
    assert frozen.GRADUATED in instructions.read_text()


def test_a_graduated_rule_still_knows_its_file(user):
    printed("retest", GRADUATED_ID, "--write", "--yes")
    assert frozen.GRADUATED not in (user / ".claude/CLAUDE.md").read_text()


def test_a_shared_rule_is_not_taken_for_a_teammates_proposal(user, monkeypatch):
    monkeypatch.chdir(user / "team")
    printed("replay")
    assert [each["status"] for each in printed("rules") if "both axes" in each["text"]] == ["accepted"]


def test_its_pack_merges_into_an_empty_home(then, user):
    shutil.rmtree(user / ".limbic")
    printed("merge", "home.limbic", "--yes")
    events = then["shown"]["events --all"]
    assert still(events, printed("events", "--all")) == events

    def decided(rules):
        return {(each["id"], each["status"], each["text"]) for each in rules if each["status"] != "proposed"}

    assert decided(printed("rules", "--all")) == decided(then["shown"]["rules --all"])
    memories = {each["text"] for each in printed("recall", "--all", "--withheld", "-n", 100)}
    assert {frozen.SENT, frozen.WAITING} <= memories and frozen.FORGOTTEN not in memories
