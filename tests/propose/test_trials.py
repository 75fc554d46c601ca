"""A check is tried before it is offered, whoever wrote it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.checks.samples import fires
from limbic_tui.decide.doubts import doubts
from limbic_tui.decide.rules import accept, edit
from limbic_tui.dream.local import dream
from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.rule import Rule
from limbic_tui.oracle.setup import oracle_for
from limbic_tui.propose.derive.by_model import Said, with_checks, write_checks
from limbic_tui.propose.derive.steps import VERBS, steps_of
from limbic_tui.propose.derive.trials import refusal
from limbic_tui.replay.run import replay
from tests.builders import Chat
from tests.oracle.fake import fake_model, items_in

SENTENCE = "Leave releases to me; use `make stage`."
RELEASE = {"kind": "command", "never": ["make release"]}


def writing(check=RELEASE, must_fire=("run make release",), must_pass=("run make test",)):
    return lambda item, request: {"check": json.dumps(check), "must_fire": must_fire, "must_pass": must_pass}


def test_a_model_is_asked_only_where_the_reader_gives_no_check(home, monkeypatch):
    model = fake_model(monkeypatch, writing())
    read, unread = Said("Never run `npm`."), Said(SENTENCE, ("Shipping",))
    found = write_checks(oracle_for(home), [read, unread])
    assert found[read].check["never"] == ["npm"]
    assert found[unread] == (RELEASE, ("run make release",), ("run make test",))
    assert items_in(model.requests[0].message) == [{"id": 1, "sentence": SENTENCE, "under": ["Shipping"]}]


@pytest.mark.parametrize(
    "answer",
    [
        writing(must_fire=["run make publish"]),
        writing(must_pass=["run cd web && make release"]),
        writing(must_pass=[]),
        writing(must_fire=["make release"]),
        writing({"kind": "command", "never": ["make"]}, must_pass=["run ls"]),
        writing({"kind": "trigger", "command": ["make"]}),
        writing(["make release"]),
    ],
    ids=["misses", "too wide", "untried", "not a step", "stops what is recommended", "trigger", "no check"],
)
def test_a_models_check_that_fails_a_trial_is_thrown_away(home, monkeypatch, answer):
    fake_model(monkeypatch, answer)
    assert write_checks(oracle_for(home), [Said(SENTENCE)]) == {}


def test_the_steps_of_a_models_check_reach_the_proposal(home, monkeypatch):
    fake_model(monkeypatch, writing())
    checked = with_checks(oracle_for(home), [Candidate(text=SENTENCE, evidence=(), rank=0.5, origin="oracle")])
    dream(home, mined=[Mined("oracle", checked)])
    (rule,) = home.rules.all()
    assert (rule.check, rule.must_fire, rule.must_pass) == (RELEASE, ("run make release",), ("run make test",))


def test_add_with_a_model_keeps_the_steps_and_shows_one_of_each(home, limbic, monkeypatch):
    model = fake_model(monkeypatch, writing())
    assert SENTENCE in limbic("add", SENTENCE, "--dry-run").out
    assert (home.rules.all(), model.requests) == ([], [])
    shown = limbic("add", SENTENCE, "--llm", "--level", "guard").out
    assert "Fires on  run make release" in shown and "Passes    run make test" in shown
    assert home.rules.all()[0].must_pass == ("run make test",)


def test_a_step_added_by_hand_is_tried_and_the_check_keeps_running(home, limbic):
    limbic("add", "Never run `make`.", "--level", "guard")
    (rule,) = home.rules.all()
    path = home.rules.path(rule.id)
    path.write_text(path.read_text().replace("check:", "must_pass: run make test\ncheck:"))
    assert "would be refused today: it must pass `run make test`, and fires" in " ".join(limbic("doctor").out.split())
    assert (home.rules.get(rule.id).status, home.rules.get(rule.id).check) == ("accepted", rule.check)


def test_a_guard_that_stops_its_own_advice_is_refused_when_new_and_named_when_in_force(home):
    check, cause = {"kind": "command", "never": ["bun"]}, "`bun dbg test`, which its sentence recommends"
    fields = {"text": "Never run `bun <script>`; use `bun dbg test`.", "check": check, "level": "guard"}
    with pytest.raises(LimbicError, match=cause):
        edit(home, None, Rule(id="", **fields))
    assert cause in doubts(home, Rule(id="old", status="accepted", **fields))[0].message


def corrected_after(home, *commands):
    for day, command in enumerate(commands):
        Chat(day=day).prompt("tidy up").command(command).reply("Done.").prompt("no, never discard my work").save()
    replay(home)
    return [event for event in home.ledger.all(Event) if "discard" in event.text]


def test_a_learned_guard_stops_the_steps_that_drew_its_corrections(home):
    causes = ("git restore .", "git checkout -- a.py", "git restore .")
    corrected_after(home, *causes)
    dream(home)
    rule = accept(home, home.rules.all()[0], level="guard")
    assert all(fires(rule.check, steps_of(f"run {cause}")) for cause in causes)
    assert not fires(rule.check, steps_of("run git checkout topic"))


def test_a_check_that_misses_its_causes_is_not_offered(home):
    events = tuple(corrected_after(home, "git restore .", "git checkout -- a.py"))
    missing, fitting = ({"kind": "command", "never": [never]} for never in ("git reset --hard", "git checkout --"))
    assert refusal(fitting, "Keep my work.", corrections=events) == ""
    candidate = Candidate(text="Keep my work.", evidence=events, rank=0.9, origin="oracle", check=missing)
    dream(home, mined=[Mined("oracle", (candidate,))])
    assert [rule.check for rule in home.rules.all() if rule.origin == "oracle"] == [None]


@given(st.lists(st.sampled_from([*VERBS, "->", "with", "a.py"]) | st.text(max_size=4), max_size=8))
def test_any_line_is_tried_or_named_as_not_a_step(words):
    reason = refusal(RELEASE, "", must_pass=[" ".join(words)])
    assert reason == "" or "is not a step" in reason
