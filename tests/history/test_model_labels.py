import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.detect.labelling.by_model import shown
from limbic_tui.dream.offer import estimate
from limbic_tui.history.events import events
from limbic_tui.history.model_labels import opinions, read_closely
from limbic_tui.model.event import Event, Label
from limbic_tui.model.transcript import Prompt, Transcript, Turn
from limbic_tui.oracle.setup import oracle_for
from limbic_tui.store.home import Home
from limbic_tui.upkeep.forget import forget
from tests.builders import Chat
from tests.oracle.fake import fake_model, items_in
from tests.oracle.served import sensible, two_corrections

KEY = "ghp_" + "a1B2" * 9


@pytest.fixture
def model(monkeypatch):
    return fake_model(monkeypatch, sensible)


def sent(model):
    return [item for request in model.requests for item in items_in(request.message) if "prompt" in item]


def backlog(home, size, likely=()):
    """Prompts whose transcripts are gone, twenty a session and an hour apart."""
    home.ledger.put(
        Event(
            id=f"e{n}",
            ts=f"2026-{1 + n // 672:02}-{1 + n // 24 % 28:02}T{n % 24:02}:00:00.000Z",
            session=f"s{n // 20}",
            order=n,
            text=f"task {n}" + " with pnpm" * (n % 12 == 0),
            local=Label("neutral", p_corrective=0.9 * (n in likely)),
        )
        for n in range(size)
    )


def seen(prompt, reply=""):
    turns = [Turn("t0", "", reply=reply), Turn("t1", "", Prompt("p", "", prompt))]
    return dict(shown(Transcript("s", "claude", turns)))["p"]


def test_a_prompt_is_shown_with_the_turn_before(model, limbic):
    chat = Chat().prompt("add a cart").edit("/w/shop/src/cart.py", "x").command("make test").reply("Added the cart.")
    chat.prompt("the total is wrong").command("make fix").interrupt().prompt("leave the tax alone").save()
    limbic("replay", "--llm", "--no-dream")
    first, second, third = sent(model)
    assert first == {"id": 1, "session": 1, "note": "first prompt", "prompt": "add a cart"}
    assert (second["agent_did"], second["agent_said"]) == ("edited cart.py; ran make test", "Added the cart.")
    assert "interrupted" in third["note"]


@given(st.integers(0, 700), st.integers(0, 400))
def test_only_redacted_ends_are_shown_wherever_the_cut_falls(before, after):
    text = f"{'a ' * before}{KEY} {'z' * after}"
    fields = seen(text, text)
    assert "a1B2" not in json.dumps(fields)
    # docs/llm.md promises these limits. The marks of a cut are not the person's text.
    assert len(fields["prompt"].replace(" … ", "")) <= 500
    assert len(fields["agent_said"].removeprefix("…")) <= 280


def test_a_long_prompt_keeps_both_ends():
    prompt = seen("look: " + "at line 7 " * 500 + "and never do that")["prompt"]
    assert prompt.startswith("look:") and prompt.endswith("never do that") and " … " in prompt


def test_the_excerpt_serves_when_the_transcript_is_gone(model, limbic):
    path = Chat().prompt("add a cart").reply("Added the cart.").prompt("use pnpm").save()
    limbic("replay")
    path.unlink()
    limbic("replay", "--llm", "--no-dream")
    assert [(item["prompt"], item["note"]) for item in sent(model)][1] == ("use pnpm", "context unknown")


def test_labels_change_chains_and_never_beat_the_person(model, limbic, home):
    chat = Chat().prompt("add a cart").reply("Done.").prompt("pnpm").reply("Done.").prompt("pnpm, thanks")
    chat.reply("Done.").prompt("pnpm is fine").save()
    limbic("replay")
    assert limbic("relabel", chat.prompt_ids[3], "accept").code == 0
    limbic("replay", "--llm", "--no-dream")
    assert [(e.label, e.chain, e.labeller) for e in events(home)[1:]] == [
        ("correction", 1, "oracle"),
        ("correction", 2, "oracle"),
        ("accept", 0, "person"),
    ]


def test_a_session_that_grows_keeps_its_labels_and_pays_only_for_the_new(model, limbic, home):
    chat = two_corrections()[0]
    limbic("replay", "--llm", "--no-dream")
    chat.reply("Done.").prompt("now the footer").save()
    limbic("replay")
    assert sum(event.labeller == "oracle" for event in events(home)) == 4
    limbic("replay", "--llm", "--no-dream")
    assert [item["prompt"] for item in sent(model)[4:]] == ["now the footer"]


def test_only_a_label_that_can_teach_is_a_lesson(monkeypatch, home):
    fake_model(monkeypatch, lambda item, request: {"label": "accept", "lesson": True})
    backlog(home, 1)
    read_closely(home, oracle_for(home))
    assert [(event.label, event.lesson) for event in events(home)] == [("accept", False)]


def test_under_a_cap_the_newest_and_the_likeliest_go_first(model, home):
    backlog(home, 300, likely={3})
    assert read_closely(home, oracle_for(home, max_calls=1)).left == 200
    assert {event.id for event in events(home) if event.oracle} == {"e3", *(f"e{n}" for n in range(201, 300))}


def test_no_model_is_called_unless_asked_for(model, limbic, home):
    backlog(home, 20)
    for command in (["replay"], ["replay", "--dream", "--max-calls", "5"], ["dream"], ["status"]):
        assert limbic(*command).code == 0
    assert estimate(home).report.calls and model.requests == []


@pytest.mark.slow
def test_a_long_backlog_is_read_within_the_cap_and_then_to_its_end(model, limbic, home):
    backlog(home, 5000)
    expected = estimate(home).report
    assert model.requests == [] and expected.calls >= 50 and 0 < expected.cost < 1

    capped = limbic("replay", "--llm", "--max-calls", "15")  # seven read for repeats, and one writes a check
    assert (capped.code, len(model.requests)) == (0, 15)
    assert "700 of 5,000 prompts" in capped.out and "The rest is left" in capped.out
    assert limbic("replay", "--llm", "--json").json["llm"]["left"] == 0
    assert len(model.requests) <= 60
    assert [rule["text"] for rule in limbic("rules", "--json").json] == ["Add packages with pnpm in this shop."]


def test_nothing_is_sent_from_outside_the_project_or_the_transcript(model, limbic):
    two_corrections()
    Chat(cwd="/w/blog").prompt("add a feed").reply("Done.").prompt("pnpm there too").save()
    path = Chat(cwd="/w/wiki").prompt("add a page").save()
    limbic("replay")
    assert (
        limbic("replay", "--llm", "--project", "-w-blog").code
        == limbic("replay", "--llm", "--transcript", path).code
        == 0
    )
    assert [item["prompt"] for item in sent(model)] == ["add a feed", "pnpm there too", "add a page"]
    assert len(model.requests) == 2


def test_each_repeat_is_asked_anew_and_stores_nothing(model, home):
    backlog(home, 2)
    for repeat in (1, 2, 2):
        assert opinions(home, oracle_for(home), events(home), repeat).keys() == {"e0", "e1"}
    assert len(model.requests) == 2 and not any(event.oracle for event in events(home))


@pytest.mark.parametrize("during", [False, True])
def test_forgetting_reaches_the_cache(monkeypatch, limbic, home, during):
    doomed = two_corrections("QUOKKA")[1].prompt_ids[1]

    def quoting(item, request):
        if "QUOKKA" in item.get("prompt", ""):
            if during:
                forget(Home(), doomed)
            return sensible(item) | {"rule": item["prompt"]}
        return sensible(item)

    fake_model(monkeypatch, quoting)
    assert limbic("replay", "--llm").code == 0
    if not during:
        assert "QUOKKA" in (home.path / "oracle/answers/labels.json").read_text()
        forget(home, doomed)
    kept = [path.read_text() for path in (home.path / "oracle").rglob("*.json")]
    assert kept and not any("QUOKKA" in text or doomed in text for text in kept)
    assert doomed not in {event.id for event in events(home)}
