import json

import pytest

from limbic_tui.history.events import taught
from limbic_tui.replay.calibrate import sample
from limbic_tui.replay.run import replay
from tests.builders import Chat
from tests.oracle.fake import fake_model

KEYS = {"add a cart": "n", "no, use uv, not pip": "cy", "works, thanks": "a", "still broken": "n"}


@pytest.fixture
def cards(home):
    chat = Chat()
    for text in KEYS:
        chat.prompt(text).reply("I used password=hunter22 for it.")
    chat.save()
    replay(home)
    return sample(home)


@pytest.fixture
def press(monkeypatch):
    def at_a_terminal(keys):
        monkeypatch.setattr("limbic_tui.cli.commands.calibrate.interactive", lambda: True)
        monkeypatch.setattr("click.getchar", iter(keys).__next__)

    return at_a_terminal


def test_the_person_labels_a_sample_and_gets_kappa(home, limbic, cards, press):
    press("".join("?" + KEYS[card.event.text] for card in cards))
    ran = limbic("calibrate", "--sample")
    assert "agrees with you on 3 of 4 prompts: κ 0.67" in ran.out
    assert "I used password=" in ran.err and "hunter22" not in ran.err
    found = limbic("calibrate", "--json").json
    scores = {score["name"]: (score["precision"], score["recall"]) for score in found["local"]["labels"]}
    assert (found["sampled"], scores["neutral"], scores["fix_request"]) == (4, (1, 0.5), (0, None))
    assert "no prompt left" in limbic("calibrate", "--sample").err


def test_skip_back_and_stop_lose_nothing(home, limbic, cards, press):
    press("sabxq")
    assert limbic("calibrate", "--sample").code == 0
    assert [(event.id, event.label) for event in taught(home)] == [(cards[1].event.id, "not_typed")]
    assert len(sample(home)) == 3


def test_without_a_terminal_nothing_is_asked(home, limbic, cards):
    assert len(limbic("calibrate", "--sample", "--size", 2, "--json").json["sample"]) == 2
    assert not taught(home)
    assert "No prompt has your label yet" in limbic("calibrate").out


def test_a_corpus_is_written_filled_in_and_compared(home, limbic, cards, user):
    corpus = user / "corpus.jsonl"
    for _ in range(2):
        limbic("calibrate", "--sample", "--corpus", corpus)
    rows = [json.loads(line) | {"human": "Accept"} for line in corpus.read_text().splitlines()]
    corpus.write_text("\r\n".join([*map(json.dumps, rows), "{broken", '{"text": "x", "human": "denial"}']))
    found = limbic("calibrate", "--corpus", corpus, "--json").json
    assert (found["prompts"], found["local"]["agreed"]) == (4, 1)
    assert "Skipped 2 lines" in found["notes"][0]
    assert not taught(home)


def test_a_missing_corpus_is_named(limbic):
    ran = limbic("calibrate", "--corpus", "nowhere.jsonl")
    assert ran.code == 1 and "nowhere.jsonl" in ran.err


def test_a_model_is_compared_and_asked_again_for_each_repeat(home, limbic, cards, press, monkeypatch):
    model = fake_model(
        monkeypatch, lambda item, request: {"label": ("neutral", "accept")[len(model.requests) % 2], "lesson": False}
    )
    press("nnnn")
    limbic("calibrate", "--sample")
    assert not model.requests
    found = limbic("calibrate", "--llm", "--repeats", 2, "--json").json
    assert [run["agreed"] for run in found["model"]] == [0, 4]
    assert found["steady"] == 0
    assert not any(event.oracle for event in taught(home))
