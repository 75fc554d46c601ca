import pytest

from limbic_tui.api import sql
from limbic_tui.api.views.tables import TABLES
from limbic_tui.memory.retain import retain
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.rule import Quote, Rule, fingerprint
from tests.memory.stories import read, said

NO_PIP = {"kind": "command", "never": ["pip install"]}
ENDLESS = "with recursive n(i) as (select 1 union all select i + 1 from n) "


@pytest.fixture
def filled(home, user, limbic):
    """Every table has something of a rule under test, and something of a rule that is not."""
    read(home, said(user, "add a cart", "no, use uv and never pip", "keep replies brief"))
    cart, pip, _ = limbic("events", "--json").json
    tested = Rule(id="no-pip", text="Use uv, never pip.", status="accepted", holdout=0.5, check=NO_PIP)
    safe = Rule(id="no-sudo", text="Never sudo.", status="accepted", holdout=0, check=NO_PIP | {"never": ["sudo"]})
    twin = Rule(id="again", text="Always uv, not pip.", evidence=(Quote(pip["id"], "2026-01-01", pip["text"]),))
    for rule in (tested, safe, twin):
        home.rules.write(rule)
    for rule in (tested, safe):
        place = {"id": rule.id, "ts": cart["ts"], "session": cart["session"]}
        home.ledger.put([Exposure(**place, rule=rule.id, revision=rule.revision, arm="given", share=0.5)])
        home.ledger.put([Outcome(**place, check=fingerprint(rule.check), applied=True, broken=2)])
    retain(home, "Packages are added with uv; pip is never used.")
    retain(home, "The queue is SQS.")


def test_with_no_query_it_lists_the_tables_and_their_columns(limbic):
    listed = {row["table"]: row["columns"] for row in limbic("sql", "--json").json}
    assert list(listed) == ["sessions", "events", "rules", "exposures", "outcomes", "memories"]
    assert "surprise" in listed["events"] and "surprise" in limbic("sql").out


def test_events_are_those_of_the_command_and_tables_join(filled, limbic):
    shown = [{name: event[name] for name in TABLES["events"].columns} for event in limbic("events", "--json").json]
    assert limbic("sql", "SELECT * FROM Events", "--json").json == shown
    joined = "select r.id, agent, broken from rules r join outcomes on rule = r.id join sessions s on s.id = session"
    assert limbic("sql", f"{joined} order by 1", "--json").json[0] == {"id": "no-pip", "agent": "claude", "broken": 2}
    quoted = "select e.text from rules r, json_each(r.evidence) q join events e on e.id = q.value"
    assert limbic("sql", quoted).out == "text\nno, use uv and never pip\n\n1 row.\n"


def test_odd_columns_and_values_stay_whole(limbic):
    row = limbic("sql", "select 1 a, 2 a, x'00ff' b, null c, cast(x'ff' as text) d", "--json").json
    assert row == [{"a": 1, "a:2": 2, "b": "00ff", "c": None, "d": "\ufffd"}]
    assert "\x1b" not in limbic("sql", "select char(27) || '[2J'").out


@pytest.mark.parametrize("table", list(TABLES)[1:])
def test_an_agent_sees_nothing_of_a_rule_under_test(filled, limbic, monkeypatch, table):
    assert "pip" in limbic("sql", f"select * from {table}").out
    monkeypatch.setenv("CLAUDECODE", "1")
    rows = limbic("sql", f"select * from {table}", "--json").json
    assert rows and "pip" not in str([{**row, "project": ""} for row in rows])


def test_sql_and_the_export_hide_the_same_rules_from_an_agent(filled, home, limbic, monkeypatch):
    told = {"status": "accepted", "kind": "strategy"}
    home.rules.write(Rule(id="tested", text="When `a1` fails, look in `b2` first.", holdout=0.2, **told))
    home.rules.write(Rule(id="echo", text="Sessions changed `b2` beside `a1`, mostly on Fridays.", holdout=0.0, **told))
    monkeypatch.setenv("CLAUDECODE", "1")
    listed = {row["id"] for row in limbic("sql", "select id from rules where status = 'accepted'", "--json").json}
    assert listed == set(limbic("export", "-o", "-", "--json").json["rules"])
    assert listed.isdisjoint({"tested", "echo"})


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("delete from events", "only reads"),
        ("with x as (select 1) update rules set text = ''", "only reads"),
        ("create temp table x (a)", "only reads"),
        ("drop table events", "only reads"),
        ("attach 'made.db' as other", "only reads"),
        ("vacuum into 'made.db'", "only reads"),
        ("pragma temp_store = 1", "only reads"),
        ("begin", "only reads"),
        ("-- nothing", "only reads"),
        ("select 1; delete from events", "one statement"),
        ("select nonesuch from events", "no such column"),
        ("select zeroblob(1e9)", "too big"),
        (ENDLESS + "select zeroblob(200000) from n", "too large"),
    ],
)
def test_what_is_refused_says_why(limbic, user, monkeypatch, query, cause):
    monkeypatch.chdir(user)
    ran = limbic("sql", "--json", "--", query)
    assert (ran.code, ran.out) == (1, "") and cause in ran.err and not (user / "made.db").exists()


def test_an_endless_query_is_stopped(limbic, monkeypatch):
    monkeypatch.setattr(sql, "SECONDS", 0.2)
    assert "stopped after 0.2 seconds" in limbic("sql", ENDLESS + "select count(*) from n").err
