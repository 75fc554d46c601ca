import json

import pytest

from limbic_tui.decide.rules import rules
from limbic_tui.dream.after_replay import read_and_dream
from limbic_tui.dream.local import dream
from limbic_tui.dream.with_model import dream_with
from limbic_tui.model.event import Event, Label
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import miner_of
from limbic_tui.model.session import Session
from limbic_tui.oracle.setup import oracle_for
from limbic_tui.propose.by_model.findings import findings_of
from limbic_tui.propose.by_model.reading import read_for_repeats
from limbic_tui.replay.run import replay
from tests.builders import Chat
from tests.oracle.fake import fake_model, items_in, plainest
from tests.propose.said import keep
from tests.propose.said import said as corrected

TEAL, HAIKU, OTTER = "Paint every banner teal.", "Sign each report with a haiku.", "Name each server for an otter."
SENTENCES = {"teal": TEAL, "haiku": HAIKU, "otter": OTTER}


def said(number, text, session=None):
    ts = f"2026-03-{1 + number // 144 % 28:02}T{number // 6 % 24:02}:{number % 6}0:{number // 4032:02}.000Z"
    return Event(
        id=f"e{number}", ts=ts, session=session or f"s{number}", project="/w/shop", text=text, local=Label("neutral")
    )


def listed(sentence, prompts, **more):
    return {"known": "", "kind": "rule", "sentence": sentence, "prompts": prompts, "insists": False} | more


def by_word(item, request):
    """A model that takes each word of SENTENCES for a repeat, and names the known one that has the word."""
    if "prompts" not in item:
        return plainest(item, request)
    repeats = []
    for word, sentence in SENTENCES.items():
        name = next((known["name"] for known in item.get("known", ()) if word in known["sentence"]), "")
        if numbers := [prompt["n"] for prompt in item["prompts"] if word in prompt["text"]]:
            repeats.append(listed("" if name else sentence, numbers, known=name))
    return {"repeats": repeats}


def answering(*repeats):
    return lambda item, request: {"repeats": list(repeats)} if "prompts" in item else plainest(item, request)


def cards(home):
    return [(rule.text, rule.evidence_ids) for rule in rules(home, "proposed") if miner_of(rule) == "oracle"]


def readings(model):
    return [item for request in model.requests for item in items_in(request.message) if "prompts" in item]


@pytest.fixture
def dreamt(home, monkeypatch):
    """Dreams with a scripted model, and returns that model."""

    def run(answer=by_word, **options):
        model = fake_model(monkeypatch, answer)
        dream_with(home, oracle_for(home, **options))
        return model

    return run


@pytest.fixture
def history(home):
    texts = ["teal please", "teal, not grey", "why is it not teal", "where is my haiku", "you left the haiku out"]
    home.ledger.put(said(number, text) for number, text in enumerate(texts))


def test_repeats_become_proposals_that_a_local_dream_leaves_alone(home, history, dreamt, limbic):
    dreamt()
    assert cards(home) == [(TEAL, ["e0", "e1", "e2"]), (HAIKU, ["e3", "e4"])]
    assert {(rule.status, rule.level, rule.scope) for rule in rules(home)} == {("proposed", "note", "/w/shop")}
    before = rules(home)
    assert limbic("dream").code == 0 and rules(home) == before


@pytest.mark.parametrize(("insists", "weak"), [(False, True), (True, False)])
def test_a_plain_request_of_two_sessions_is_shown_as_weaker(home, history, dreamt, insists, weak):
    dreamt(answering(listed(HAIKU, [4, 5], insists=insists)))
    assert [rule.weak for rule in rules(home) if rule.text == HAIKU] == [weak]


def test_a_chore_is_a_shortcut(home, history, dreamt):
    dreamt(answering(listed(TEAL, [1, 2, 3], kind="shortcut")))
    assert [rule.kind for rule in rules(home) if rule.origin == "oracle"] == ["shortcut"]


def test_min_counts_sessions_and_a_fork_is_its_parent(home, history, dreamt, limbic):
    dreamt()
    assert limbic("dream", "--llm", "--min", "3").code == 0 and [text for text, _ in cards(home)] == [TEAL]
    home.ledger.put([Session(id="s4", session="s4", ts="2026-03-01", agent="claude", parent="s3")])
    dreamt()
    assert [text for text, _ in cards(home)] == [TEAL]


def test_a_later_run_sends_only_what_is_new_and_keeps_the_cards(home, history, dreamt):
    dreamt()
    ids = [rule.id for rule in rules(home)]
    assert not readings(dreamt())
    home.ledger.put([said(8, "and in teal"), said(9, "an otter name for it")])
    [item] = readings(dreamt())
    assert [prompt["text"] for prompt in item["prompts"]] == ["and in teal", "an otter name for it"]
    assert [known["sentence"] for known in item["known"]] == [TEAL, HAIKU]
    assert cards(home)[0] == (TEAL, ["e0", "e1", "e2", "e8"]) and [rule.id for rule in rules(home)] == ids


def test_what_is_said_once_in_each_of_two_runs_becomes_a_card(home, history, dreamt):
    for number, text in ((8, "an otter name for it"), (9, "otter, I said")):
        assert OTTER not in dict(cards(home))
        home.ledger.put([said(number, text)])
        dreamt()
    assert dict(cards(home))[OTTER] == ["e8", "e9"]


@pytest.mark.parametrize("decision", ["accept", "reject"])
def test_a_decided_card_does_not_come_back(home, history, dreamt, limbic, decision):
    dreamt()
    assert limbic(decision, rules(home)[0].id).code == 0
    home.ledger.put(said(number, f"teal here too, {number}") for number in range(10, 20))
    dreamt()
    assert [text for text, _ in cards(home)] == [HAIKU]


def test_a_rule_that_the_person_wrote_is_not_proposed_in_other_words(home, history, dreamt, limbic):
    assert limbic("add", "Close with a haiku.").code == 0
    dreamt()
    assert [text for text, _ in cards(home)] == [TEAL]


def test_5000_prompts_take_seven_calls_and_the_parts_are_joined(home, monkeypatch):
    home.ledger.put(said(n, f"teal for banner {n}" if n % 1000 == 0 else f"task {n}") for n in range(5000))
    model = fake_model(monkeypatch, by_word)
    oracle = oracle_for(home)
    assert len(list(read_for_repeats(home, oracle))) == len(model.requests) == 7
    [repeat] = findings_of(home, oracle.model).repeats
    assert sorted(repeat.prompts) == ["e0", "e1000", "e2000", "e3000", "e4000"]


def test_cards_are_in_the_inbox_before_any_label_is_asked_for(home, history, monkeypatch):
    seen = []

    def answer(item, request):
        if "prompt" in item:
            seen.append(len(cards(home)))
        return by_word(item, request)

    fake_model(monkeypatch, answer)
    read_and_dream(home, oracle_for(home))
    assert seen == [2] * 5


def test_a_cancelled_run_keeps_its_cards_and_the_next_reads_the_rest(home, history, monkeypatch, dreamt):
    monkeypatch.setattr("limbic_tui.propose.by_model.reading.PROMPTS_A_CALL", 3)
    progress, model = Progress(), fake_model(monkeypatch, by_word)
    read_and_dream(home, oracle_for(home, progress=progress), on_cards=progress.cancel)
    assert len(model.requests) == 1 and cards(home) == [(HAIKU, ["e3", "e4"])]
    assert [len(item["prompts"]) for item in readings(dreamt())] == [2]
    assert cards(home)[0] == (TEAL, ["e0", "e1", "e2"])


def test_a_prompt_that_spoils_every_answer_holds_up_only_its_neighbours(home, monkeypatch, dreamt):
    def spoilt(item, request):
        return None if "poison" in json.dumps(item) else by_word(item, request)

    monkeypatch.setattr("limbic_tui.propose.by_model.reading.PROMPTS_A_CALL", 30)
    home.ledger.put([*(said(number, f"teal {number}") for number in range(59)), said(59, "poison")])
    dreamt(spoilt)
    assert len(cards(home)[0][1]) == 40


def test_a_part_is_cut_down_to_what_the_cost_cap_allows(home, dreamt):
    home.ledger.put(said(number, f"teal {number} " + "and more words " * 15) for number in range(200))
    sizes = [len(item["prompts"]) for item in readings(dreamt(model="dear-model", max_cost=1.3))]
    assert 25 <= sizes[0] < 200 and cards(home)


@pytest.mark.parametrize(
    "repeat",
    [
        listed(TEAL, [1, 2, 77]),
        listed(TEAL, [1]),
        listed("Water the ferns daily.", [1, 2, 3]),
        listed("", [1, 2, 3], known="K9"),
    ],
    ids=["made-up number", "one session", "not what was said", "made-up known repeat"],
)
def test_an_answer_that_the_prompts_do_not_bear_out_makes_no_card(home, history, dreamt, repeat):
    dreamt(answering(repeat))
    assert cards(home) == []


@pytest.mark.parametrize("name", ["`paintctl apply`", "--glossy", "palette.toml", "tealShade", "300"])
def test_a_sentence_with_an_invented_name_gives_way_to_the_persons_words(home, history, dreamt, name):
    dreamt(answering(listed(f"Paint it teal with {name}.", [1, 2, 3])))
    assert cards(home) == [("teal please", ["e0", "e1", "e2"])]


def test_a_command_that_the_project_runs_may_be_named(home, history, dreamt):
    home.ledger.put([Session(id="s0", session="s0", ts="2026-03-01", agent="claude", commands={"paintctl apply": 1})])
    dreamt(answering(listed("Paint it teal with `paintctl apply`.", [1, 2, 3])))
    assert cards(home)[0][0] == "Paint it teal with `paintctl apply`."


def test_a_poor_model_takes_no_card_away_and_an_unusable_answer_is_asked_again(home, history, dreamt):
    assert readings(dreamt(answering(listed(TEAL, [70, 80])))) and not cards(home)
    dreamt()
    before = cards(home)
    dreamt(answering(), model="poor-model")
    assert len(before) == 2 and cards(home) == before


@pytest.fixture
def local_card(home):
    """Has the local miner propose a sound card from the first three prompts, and returns its sentence."""
    for day, task in enumerate(("add a cart", "rename the orders", "sort the list")):
        Chat(day=day).prompt(task).reply("Done.").prompt("no, always use pnpm, never npm").reply("Switched.").save()
    replay(home)
    dream(home)
    [card] = rules(home)
    assert not card.weak
    return card.text


def test_a_models_card_takes_the_place_of_the_local_one_even_as_another_kind(home, local_card, dreamt):
    dreamt(answering(listed("Install with pnpm.", [2], kind="shortcut")))
    assert [(rule.id, rule.text) for rule in rules(home)] == [("install-with-pnpm", "Install with pnpm.")]


@pytest.mark.parametrize("repeats", [[], [listed("Add a cart.", [1])], [listed("Use `pnpm --turbo`.", [2])]])
def test_a_poor_answer_leaves_the_local_card_as_it_was(home, local_card, dreamt, repeats):
    before = rules(home)
    dreamt(answering(*repeats))
    assert rules(home) == before


def test_a_local_card_that_a_capable_model_passed_over_is_shown_as_weaker_unless_it_is_a_standing_wish(home, dreamt):
    wishes = ["never deploy on fridays!!", *["never squash the migrations"] * 2]
    keep(home, *map(corrected, [*["no, use pnpm, not npm"] * 3, *wishes]))
    dream(home)
    assert [rule.weak for rule in rules(home)] == [False] * 3
    home.ledger.put(said(number, f"{word} {number}") for number, word in enumerate([*SENTENCES] * 3))
    dreamt()
    local = {rule.text: rule.weak for rule in rules(home) if miner_of(rule) != "oracle"}
    assert local == {
        "Use pnpm, not npm.": True,
        "Never deploy on fridays.": False,
        "Never squash the migrations.": False,
    }
    assert len(cards(home)) == 3


def test_the_whole_prompt_is_sent_redacted_with_its_end_and_its_notes(home, dreamt):
    end = "When you are done, " + "and not before, " * 10 + "paint the banner teal."
    Chat().prompt("password=hunter2abc. " + "Here is a long account. " * 200 + end).reply("Done.").save()
    resent = Chat(day=1).prompt("make it teal").interrupt().prompt("make it teal").reply("Done.")
    resent.prompt("[Image #1] not teal").reply("Fixed.").save()
    replay(home)
    long, *short = readings(dreamt())[0]["prompts"]
    assert long["text"].startswith("password=[redacted]") and long["text"].endswith(end) and len(long["text"]) < 1600
    assert [prompt.get("note") for prompt in short] == [None, "resend", "screenshot"]
    assert len(cards(home)[0][1]) == 3


def test_forget_removes_all_that_came_from_a_prompt_and_the_rest_is_read_again(home, history, dreamt, limbic):
    reading, check = answering(listed("Use teal, not grey.", [1, 2, 3])), {"check": "grey", "must_fire": []}
    dreamt(lambda item, request: reading(item, request) | (check if "sentence" in item else {}))
    assert limbic("forget", "e1", "--yes").code == 0
    stored = [path for path in home.path.rglob("*") if path.is_file()]
    assert not [path for path in stored if b"grey" in path.read_bytes()]
    assert "grey" not in json.dumps(readings(dreamt()))
    assert cards(home) == [(TEAL, ["e0", "e2"])]


@pytest.mark.parametrize(
    ("sentence", "prompt"),
    [
        ("Explain why the job is failing.", "why did this fail https://ci.example/acme/shop/runs/{}"),
        ("Sum up the discussion.", "thoughts on https://forge.example/acme/shop/discussions/{}"),
    ],
)
def test_small_words_and_the_kind_of_a_link_bear_a_sentence_out(home, dreamt, sentence, prompt):
    home.ledger.put(said(number, prompt.format(4100 + number)) for number in range(4))
    dreamt(answering(listed(sentence, [1, 2, 3, 4], kind="shortcut")))
    assert [(len(rule.evidence), rule.weak) for rule in rules(home) if rule.text == sentence] == [(4, False)]


@pytest.mark.parametrize("others", [["dull colour", "so grey", "brighter"], ["don't paint the banner teal"]])
def test_a_repeat_that_limbic_cuts_down_to_one_prompt_is_still_a_weaker_card(home, dreamt, others):
    texts = ["paint the banner teal", *others]
    home.ledger.put(said(number, text) for number, text in enumerate(texts))
    dreamt(answering(listed(TEAL, list(range(1, len(texts) + 1)), insists=True)))
    assert [(rule.evidence_ids, rule.weak) for rule in rules(home) if rule.text == TEAL] == [(["e0"], True)]
