import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tinydb import TinyDB

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.session import Session
from limbic_tui.store.home import Home
from limbic_tui.store.salvage import salvage
from tests.systems import needs_posix


def event(id, month="2026-03", text=""):
    return Event(id=id, ts=f"{month}-01T00:00:00.000Z", text=text)


def test_records_are_sharded_by_month_and_replaced_by_id(home):
    home.ledger.put([event("b", "2026-04"), event("a"), Event(id="undated", ts="")])
    home.ledger.put([event("a", text="again")])
    assert home.ledger.months() == ["0000-00", "2026-03", "2026-04"]
    assert [(e.id, e.text) for e in Home().ledger.all(Event)] == [("undated", ""), ("a", "again"), ("b", "")]


def test_a_table_is_decoded_again_only_when_it_changes(home):
    home.ledger.put([event("a")])
    [before] = home.ledger.all(Event)
    Home().ledger.put([Session(id="s", ts=before.ts, agent="claude")])
    assert home.ledger.all(Event)[0] is before
    Home().ledger.put([event("a", text="changed"), event("b", "2026-04")])
    assert home.ledger.ids(Event) == {"a", "b"}
    assert [e.text for e in home.ledger.each(Event)] == [e.text for e in home.ledger.all(Event)] == ["changed", ""]


def test_moving_a_project_changes_nothing_else(home):
    rows = [Event(id=name, ts="2026-03-01T00:00:00.000Z", project=name, text="é") for name in "ab"]
    home.ledger.put([*rows, Session(id="s", ts="2026-04-01T00:00:00.000Z", agent="claude", project="a")])
    home.ledger.move({"a": "c"})
    assert home.ledger.all(Event) == [msgspec.structs.replace(rows[0], project="c"), rows[1]]
    assert [session.project for session in home.ledger.all(Session)] == ["c"]


def test_any_tinydb_opens_a_shard(home):
    home.ledger.put([event("a")])
    with TinyDB(home.ledger.folder / "2026-03.json", access_mode="r") as db:
        assert [row["id"] for row in db.table("events")] == ["a"]
        assert db.table("_format").all() == [{"version": 2}]


@needs_posix
def test_only_the_owner_can_read_a_home(home):
    home.path.mkdir(mode=0o755)
    home.ledger.put([event("a")])
    assert [path for path in (home.path, *home.path.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_reading_creates_nothing(home):
    assert (home.ledger.all(Event), home.rules.all(), home.config().holdout) == ([], [], 0.2)
    assert not home.path.exists()


def test_writers_side_by_side_lose_nothing(home):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: Home().ledger.put([event(str(n))]), range(24)))
    assert len(home.ledger.all(Event)) == 24


@pytest.mark.parametrize("damage", [b"", b'{"events": {"1": {"id"', b"[]", b"\xff\xfe", b'{"events": {}}'])
def test_a_damaged_shard_is_set_aside_and_the_rest_still_read(home, damage):
    home.ledger.put([event("a"), event("b", "2026-04")])
    (home.ledger.folder / "2026-03.json").write_bytes(damage)
    assert [e.id for e in home.ledger.all(Event)] == ["b"]
    [kept] = (home.path / "damaged").iterdir()
    assert kept.read_bytes() == damage


def test_a_shard_from_a_newer_limbic_is_refused_untouched(home):
    home.ledger.put([event("a")])
    shard = home.ledger.folder / "2026-03.json"
    shard.write_text(json.dumps({"_format": {"1": {"version": 99}}, "events": ["another layout"]}))
    before = shard.read_bytes()
    with pytest.raises(LimbicError, match="newer limbic"):
        home.ledger.put([event("b")])
    assert shard.read_bytes() == before


def test_one_bad_field_costs_one_record_and_is_reported_at_once(home, limbic):
    home.ledger.put([event("a"), event("b"), event("c"), Session(id="s", ts="2026-03-01", agent="claude")])
    shard = home.ledger.folder / "2026-03.json"
    shard.write_text(shard.read_text().replace('"id":"b"', '"id":"b","order":"1"'))
    ran = limbic("events", "--json")
    assert ([row["id"] for row in ran.json], "set aside" in ran.err) == (["a", "c"], True)
    assert [session.id for session in home.ledger.all(Session)] == ["s"]


@given(st.lists(st.text(max_size=30), min_size=1, max_size=6), st.data())
def test_salvage_keeps_every_record_that_the_damage_missed(texts, data):
    rows = {str(n): {"id": f"e{n}", "ts": "2026", "text": text} for n, text in enumerate(texts, 1)}
    whole = msgspec.json.encode({"events": rows})
    start = data.draw(st.integers(len(b'{"events":{"1":{'), len(whole)))
    end = data.draw(st.integers(start, len(whole)))
    damaged = whole[:start] + b"\0" * (end - start) + whole[end:]
    expected = {n: row for n, row in rows.items() if f'"{n}":'.encode() + msgspec.json.encode(row) in damaged}
    assert {n: msgspec.json.decode(row) for n, row in salvage(damaged, {})["events"].items()} == expected


def test_salvage_puts_no_record_into_the_table_before_its_own():
    damaged = b'{"events":{"1":{"id":"e","ts":""},"2":{"i\0\0\0{"1":{"id":"s1","ts":""},"2":{"id":"s2","ts":""}}}'
    assert list(salvage(damaged, {})["events"]) == ["1"]
