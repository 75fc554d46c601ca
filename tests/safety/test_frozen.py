"""What an earlier release stored opens whole."""

import json
import shutil

import msgspec
import pytest

from limbic_tui.model.exposure import Exposure
from limbic_tui.oracle.setup import spend
from limbic_tui.store.documents import FORMAT
from limbic_tui.store.home import Home
from limbic_tui.store.tables import TABLES
from tests.hook.driver import Agent, decision
from tests.oracle.fake import fake_model, plainest
from tests.safety.frozen import HOMES, SHOP, thaw


@pytest.fixture(params=range(1, FORMAT + 1), autouse=True)
def shown(request, user):
    """What the commands printed when the home was frozen."""
    thaw(HOMES / f"format-{request.param}", user)
    return json.loads((user / "shown.json").read_text())


def still(then, now):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return {key: still(value, now[key]) for key, value in then.items()}
    return [still(*pair) for pair in zip(then, now, strict=True)] if isinstance(then, list) else now


def test_the_commands_show_what_they_showed(shown, limbic):
    del shown["config"]["model"]  # a default, which the home does not store and which follows the back end
    for command, then in shown.items():
        assert still(then, limbic(*command.split(), "--json").json) == then
    assert limbic("recall", "staging", "--all", "--json").json[0]["text"] == "Staging deploys need the VPN"
    assert Home().damaged() == []


def test_every_record_is_read_with_all_its_fields(home):
    rows = list(home.ledger.rows())
    assert {"events", "sessions", "exposures", "attempts", "outcomes", "memories"} <= {table for table, _ in rows}
    for table, row in rows:
        assert json.loads(msgspec.json.encode(msgspec.convert(row, TABLES[table]))) == row


def test_a_replay_doubles_nothing_pays_nothing_and_keeps_the_forgotten_out(shown, home, user, limbic, monkeypatch):
    shutil.copytree(user / "transcripts", user / ".claude/projects/-w-shop")
    model, paid = fake_model(monkeypatch, plainest), spend(home)
    assert paid.total.calls > 0
    assert limbic("replay", "--llm", "--no-dream", "--json").json["prompts"] == 0
    now = limbic("events", "--all", "--json").json
    assert [(e["id"], e["label"]) for e in now] == [(e["id"], e["label"]) for e in shown["events --all"]]
    assert (model.requests, spend(home), home.damaged()) == ([], paid, [])


def test_sessions_keep_their_arms_and_decisions_can_be_undone(home, limbic):
    assert limbic("undo", "--json").json["rules"] == ["keep-commits-small"]
    told = {name: decision(Agent(home, SHOP, name, coin=None).bash("make clean"))[0] for name in ("given", "held")}
    assert told == {"given": "deny", "held": None}


def test_its_pack_merges_into_an_empty_home(shown, home, limbic):
    exposures = home.ledger.all(Exposure)
    shutil.rmtree(home.path)
    assert limbic("merge", "home.limbic").code == 0
    assert still(shown["events --all"], limbic("events", "--all", "--json").json) == shown["events --all"]
    # The merge dreams, so today's miners may add proposals.
    assert {rule.id for rule in home.rules.all()} >= {rule["id"] for rule in shown["rules --all"]}
    assert home.ledger.all(Exposure) == exposures
