import json

import pytest

from limbic_tui.decide.rules import rules
from limbic_tui.dream.with_model import dream_with
from limbic_tui.model.event import Event, Label
from limbic_tui.model.session import Session
from limbic_tui.oracle.setup import oracle_for
from limbic_tui.propose.by_model.groups import LESSONS_A_CALL, MAYBES_A_CALL, readings
from limbic_tui.propose.by_model.vocabulary import INSTRUCTION_CHARS, vocabulary
from tests.oracle.fake import context_in, fake_model, items_in

RULES = {
    "teal": "Paint every banner teal.",
    "haiku": "Sign each report with a haiku.",
    "otter": "Name servers for otters.",
}


def said(number, text, label="correction", lesson=True, session=None, project="/w/shop"):
    ts = f"2026-03-01T{number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}.000Z"
    return Event(
        id=f"e{number}", ts=ts, session=session or f"s{number}", project=project, text=text, oracle=Label(label, lesson)
    )


def by_word(reviews=None, groups=None):
    """A model that groups notes by the word of RULES in them. `reviews` changes its verdict on a word's group."""

    def answer(item, request):
        if "rule" in item:
            word = next((word for word in RULES if word in item["rule"]), "")
            review = (reviews or {}).get(word, {})
            return {"strays": [], "verdict": "strong"} | (review(item, request) if callable(review) else review)
        found = [{"notes": [n["n"] for n in item["notes"] if w in n["said"]], "rule": r} for w, r in RULES.items()]
        return {"groups": found if groups is None else groups}

    return answer


def same_as_first(kind):
    return lambda item, request: {"same_as": next((row["name"] for row in context_in(request.message)[kind]), "")}


@pytest.fixture
def lessons(home):
    texts = ["teal please", "teal, not grey", "why is it not teal", "where is my haiku", "you left the haiku out"]
    home.ledger.put(said(number, text) for number, text in enumerate(texts))


def dreamt(home, monkeypatch, answer, **options):
    fake_model(monkeypatch, answer)
    dream_with(home, oracle_for(home, **options))
    return [(rule.text, rule.evidence_ids) for rule in rules(home) if rule.origin == "oracle"]


def test_groups_become_proposals_and_never_more(home, lessons, monkeypatch, limbic):
    found = dreamt(home, monkeypatch, by_word({"teal": {"status": "accepted", "level": "guard"}}))
    assert found == [(RULES["teal"], ["e0", "e1", "e2"]), (RULES["haiku"], ["e3", "e4"])]
    assert {(rule.status, rule.level, rule.scope) for rule in rules(home)} == {("proposed", "note", "/w/shop")}
    before = rules(home)
    assert limbic("dream").code == 0 and rules(home) == before


def test_the_second_pass_drops_weak_groups_and_strays(home, lessons, monkeypatch):
    found = dreamt(home, monkeypatch, by_word({"teal": {"strays": [1]}, "haiku": {"verdict": "weak"}}))
    assert found == [(RULES["teal"], ["e1", "e2"])]


def test_a_strong_group_outranks_a_larger_fair_one(home, lessons, monkeypatch):
    assert dreamt(home, monkeypatch, by_word({"teal": {"verdict": "fair"}}))[0][0] == RULES["haiku"]


def test_a_fair_group_needs_a_third_note(home, lessons, monkeypatch):
    found = dreamt(home, monkeypatch, by_word({"teal": {"verdict": "fair"}, "haiku": {"verdict": "fair"}}))
    assert [text for text, _ in found] == [RULES["teal"]]


def test_twins_are_merged(home, lessons, monkeypatch):
    found = dreamt(home, monkeypatch, by_word({"haiku": same_as_first("groups")}))
    assert found == [(RULES["teal"], ["e0", "e1", "e2", "e3", "e4"])]


def test_min_counts_sessions_and_a_fork_is_its_parent(home, lessons, monkeypatch, limbic):
    fake_model(monkeypatch, by_word())
    assert limbic("dream", "--llm", "--min", "3", "--json").json["proposed"] == 1
    home.ledger.put([Session(id="s4", session="s4", ts="2026-03-01", agent="claude", parent="s3")])
    assert [text for text, _ in dreamt(home, monkeypatch, by_word())] == [RULES["teal"]]


@pytest.mark.parametrize(
    ("label", "verdict", "proposed"),
    [("directive", "strong", 1), ("directive", "fair", 0), ("correction", "strong", 0)],
)
def test_only_a_plain_standing_instruction_stands_alone(home, monkeypatch, label, verdict, proposed):
    home.ledger.put([said(0, "otter names from now on", label)])
    assert len(dreamt(home, monkeypatch, by_word({"otter": {"verdict": verdict}}))) == proposed


def test_a_prompt_not_taken_for_a_lesson_can_join_a_group_but_not_found_one(home, monkeypatch):
    home.ledger.put(
        [said(0, "teal"), *(said(n, t, lesson=False) for n, t in enumerate(["teal!", "otter", "otter!"], 1))]
    )
    assert dreamt(home, monkeypatch, by_word()) == [(RULES["teal"], ["e0", "e1"])]


@pytest.mark.parametrize(("scope", "proposed"), [([], 1), (["--project", "."], 2)])
def test_a_rule_in_force_settles_its_lesson_within_its_scope(home, lessons, monkeypatch, limbic, scope, proposed):
    assert limbic("add", "Close with a short poem.", *scope).code == 0
    assert len(dreamt(home, monkeypatch, by_word({"haiku": same_as_first("rules")}))) == proposed


@pytest.mark.parametrize(
    ("offered", "kept"),
    [
        ('{"kind": "content", "never": ["grey"]}', True),
        ('{"kind": "content", "never": ["/(/"]}', False),
        ('{"kind": "command", "never": ["make"], "except": ["make"]}', False),
        ('{"kind": "shell", "run": "make"}', False),
        ('["content"]', False),
        ("kind: content", False),
    ],
)
def test_an_offered_check_is_vetted(home, lessons, monkeypatch, offered, kept):
    dreamt(home, monkeypatch, by_word({"teal": {"check": offered}}))
    assert rules(home)[0].check == (json.loads(offered) if kept else None)


def test_a_check_that_follows_from_the_sentence_comes_first(home, lessons, monkeypatch):
    groups = [{"notes": [1, 2], "rule": "Never run `make clean`."}]
    dreamt(home, monkeypatch, by_word({"": {"check": '{"kind": "path", "never": ["gen/"]}'}}, groups))
    assert rules(home)[0].check["kind"] == "command"


def test_made_up_note_numbers_are_not_believed(home, lessons, monkeypatch):
    assert dreamt(home, monkeypatch, by_word(groups=[{"notes": [1, 2, 77], "rule": "Do it."}])) == []
    assert len(dreamt(home, monkeypatch, by_word())) == 2


def test_a_capped_run_changes_no_proposal_and_the_next_finishes(home, lessons, monkeypatch):
    before = dreamt(home, monkeypatch, by_word())
    home.ledger.put([said(8, "an otter name"), said(9, "otter, I said")])
    assert dreamt(home, monkeypatch, by_word(), max_calls=1) == before
    assert len(dreamt(home, monkeypatch, by_word(), max_calls=1)) == 3


def test_the_wording_is_given_excerpts_of_the_instruction_files(home, lessons, monkeypatch, limbic, user):
    (user / ".claude").mkdir()
    (user / ".claude/CLAUDE.md").write_text("Banners are called ribbons.\npassword=hunter2abc\n")
    (user / "extra.md").write_text("Reports are called dispatches.")
    model = fake_model(monkeypatch, by_word())
    assert limbic("dream", "--llm", "--claude-md", user / "extra.md").code == 0
    lines = [row["line"] for row in items_in(model.requests[0].message)[0]["instructions"]]
    assert lines == ["Reports are called dispatches.", "Banners are called ribbons.", "password=[redacted]"]
    assert limbic("dream", "--llm", "--claude-md", user / "missing.md").code == 2


def test_of_a_long_file_the_lines_near_the_lessons_are_chosen():
    text = "\n".join([*(f"Filler line number {n}." for n in range(2000)), "Our teal comes from the palette."])
    lines = [row["line"] for row in vocabulary([said(0, "teal please")], [text], [])["instructions"]]
    assert lines[-1].startswith("Our teal") and sum(map(len, lines)) <= INSTRUCTION_CHARS


def test_a_big_history_is_read_in_parts_and_new_lessons_change_only_the_last():
    events = [said(number, "teal", lesson=number % 2 == 0) for number in range(6 * LESSONS_A_CALL + 100)]
    parts = readings(events)
    assert [sum(event.lesson for event in part) for part in parts] == [200, 200, 250]
    assert all(sum(not event.lesson for event in part) == MAYBES_A_CALL for part in parts)
    assert readings([*events, said(5000, "teal")])[:2] == parts[:2]


def test_a_lesson_is_joined_across_parts(home, monkeypatch):
    home.ledger.put(said(n, "teal" if n in (0, 399) else f"other {n}") for n in range(2 * LESSONS_A_CALL))
    assert dreamt(home, monkeypatch, by_word({"teal": same_as_first("groups")})) == [(RULES["teal"], ["e0", "e399"])]
