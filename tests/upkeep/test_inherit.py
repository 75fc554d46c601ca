"""A home as the Node limbic leaves it, all invented."""

import json

import pytest

from limbic_tui.core.repo import slug
from limbic_tui.deliver.publish import preview
from limbic_tui.model.exposure import Exposure
from tests.builders import Chat, write_rows
from tests.model.secrets import SECRETS

RULE = """---
status: {status}
date: 2026-02-01
size: 3
labels: correction, challenge
signature: pnpm: not-npm #1
{more}---

## Proposed rule

{text}

## Evidence (2 events)

- (shop) no, use pnpm, not npm
- (shop) a prompt that no ledger has
"""


@pytest.fixture
def old(home, user):
    shop = user / "my.shop"
    shop.mkdir()
    chat = Chat(cwd=shop).prompt("add dates").reply("Added.").prompt("no, use pnpm, not npm").reply("Sorry.")
    typed = [row["timestamp"] for row in chat.rows if row.get("uuid") in chat.prompt_ids]

    def row(session, ts, label, text=None, **more):
        return {
            "ts": ts,
            "project": slug(str(shop)),
            "sessionId": session,
            "label": label,
            "cue": None,
            "text": text,
        } | more

    write_rows(
        home.path / "ledger.jsonl",
        [
            row(chat.id, typed[0], "neutral", "add dates"),
            row(chat.id, typed[1], "correction", "no, use pnpm, not npm"),
            row("gone", "2026-01-05T10:00:00.000Z", "challenge", "why log " + SECRETS["github"][0]),
            row("gone", "2026-01-05T10:01:00.000Z", "interrupt"),
            row("gone", "2026-01-05T10:02:00.000Z", "rephrase", "remove the logging"),
        ],
    )
    live = write_rows(
        home.path / "live-ledger.jsonl",
        [
            row("gone", "2026-01-05T10:02:00.350Z", "rephrase", "remove the logging"),
            row("late", "2026-02-05T10:00:00.000Z", "injected", given=["pnpm.md"], held=[], model="m1", doctrine="d"),
            row("late", "2026-02-05T10:01:00.000Z", "neutral", "tidy the footer"),
            row("gone", "2026-01-05T09:59:00.000Z", "injected", given=[], held=["pnpm.md"], model=None),
        ],
    )
    live.write_text(live.read_text() + '{"ts": "2026-')
    said = [("add dates", "challenge"), ("a prompt from nowhere", "correction"), ("tidy the footer", None)]
    write_rows(home.path / "corpus" / "labels.jsonl", [{"text": t, "human": h, "cascade": "neutral"} for t, h in said])
    home.rules.folder.mkdir()
    more = f"accepted: 2026-01-02\nproject: {slug(str(shop))}\n"
    home.rules.path("pnpm").write_text(RULE.format(status="accepted", text="Use pnpm, not npm.", more=more))
    for status in ("proposed", "rejected", "covered", "graduated"):
        home.rules.path(status).write_text(RULE.format(status=status, text=f"A {status} rule.", more=""))
    home.rules.path("by-hand").write_text("---\nstatus: accepted\nsize: 1\nsignature: by-hand\n---\nBe brief.\n")
    return chat


def test_the_home_opens_whole_on_first_use(home, limbic, old):
    ledgers = {path: path.read_bytes() for path in home.path.rglob("*.jsonl")}
    events = limbic("events", "--json").json
    assert [(e["label"], e["chain"], e["labeller"]) for e in events if e["session"] == "gone"] == [
        ("challenge", 1, "local"),
        ("rephrase", 2, "local"),
    ]
    assert [e["label"] for e in events if e["labeller"] == "person"] == ["challenge"]
    assert len(events) == 5
    rules = {rule["id"]: rule["status"] for rule in limbic("rules", "--all", "--json").json}
    assert rules == {s: s for s in ("proposed", "rejected", "covered", "graduated")} | {
        "pnpm": "accepted",
        "by-hand": "accepted",
    }
    assert {path: path.read_bytes() for path in ledgers} == ledgers
    assert len(list((home.path / "backups").iterdir())) == 6
    assert SECRETS["github"][1] not in json.dumps(events)


def test_its_accepted_rules_are_delivered_in_their_scope(home, limbic, old):
    limbic("status")
    assert {rule.id for rule in preview(home, old.cwd).given} == {"pnpm", "by-hand"}
    assert [rule.id for rule in preview(home).given] == ["by-hand"]


def test_its_exposures_count(home, limbic, old):
    [rule] = [rule for rule in limbic("efficacy", "--json").json["rules"] if rule["id"] == "pnpm"]
    assert (rule["given"]["sessions"], rule["held"]["sessions"]) == (1, 1)
    assert {exposure.model for exposure in home.ledger.all(Exposure)} == {"m1", ""}


def test_nothing_is_counted_twice_when_the_transcript_is_read(home, limbic, old):
    old.save()
    limbic("replay")
    with (home.path / "live-ledger.jsonl").open("a") as live:
        live.write("\n")
    events = [event for event in limbic("events", "--json").json if event["session"] == old.id]
    assert [(event["id"], event["labeller"]) for event in events] == list(
        zip(old.prompt_ids, ("person", "local"), strict=True)
    )
    assert home.rules.get("pnpm").evidence_ids[0] == old.prompt_ids[1]
    assert len(limbic("events", "--json").json) == 5


def test_what_was_forgotten_is_not_taken_over_again(home, limbic, old):
    limbic("forget", "--session", "gone")
    with (home.path / "live-ledger.jsonl").open("a") as live:
        live.write("\n")
    assert "gone" not in {event["session"] for event in limbic("events", "--all", "--json").json}


def test_a_project_that_is_gone_is_found_through_its_transcripts(home, limbic):
    home.rules.folder.mkdir(parents=True)
    home.rules.path("pnpm").write_text(RULE.format(status="accepted", text="Use pnpm.", more="project: -w-my-shop\n"))
    Chat(cwd="/w/my.shop").prompt("add dates").save()
    limbic("replay")
    assert home.rules.get("pnpm").scope == "/w/my.shop"


def test_a_forgotten_prompt_comes_back_neither_from_the_corpus_nor_from_the_transcript(home, limbic, old):
    [copy] = [event for event in limbic("events", "--json").json if event["text"] == "add dates"]
    limbic("forget", copy["id"])
    (home.path / "ledger.jsonl").unlink()
    old.save()
    limbic("replay")
    texts = [event["text"] for event in limbic("events", "--all", "--json").json]
    assert "add dates" not in texts and "no, use pnpm, not npm" in texts


def test_the_first_command_says_what_it_converted_and_what_reaches_nobody(home, limbic, old):
    home.rules.path("lost").write_text(RULE.format(status="accepted", text="Use uv.", more="project: -w-lost\n"))
    first = limbic("status")
    assert "Converted 7 rule files" in first.err and "projects --merge -w-lost DIR" in first.err
    assert "nothing yet" not in first.out
    assert limbic("projects", "--merge", "-w-lost", old.cwd, "--yes").err == ""
    assert home.rules.get("lost").scope == old.cwd
