from msgspec.structs import replace

from limbic_tui.decide import rules
from limbic_tui.insight.stats import stats
from limbic_tui.model.exposure import Exposure
from limbic_tui.store.cursors import advance
from tests.oracle.fake import fake_model
from tests.propose.said import asked, keep, said

PNPM, SQL = "no, use pnpm, not npm", "don't put sql in the handlers"


def test_a_repeat_needs_another_session_within_sixty_days(home):
    home.ledger.put(
        [
            said(PNPM, "a", month=1),
            said(PNPM, "a", month=1),
            said(PNPM, month=2),
            said(SQL, month=2),
            said(PNPM, month=6),
        ]
    )
    rates = [(month.month, month.repeats, month.lessons) for month in stats(home).months]
    assert rates == [("2026-01", 0, 2), ("2026-02", 1, 2), ("2026-06", 0, 1)]


def test_an_accepted_rule_at_the_end_of_a_task_is_retyping_but_its_opposite_and_steering_are_not(home, limbic):
    rule = rules.add(home, "Update the changelog.")
    home.rules.write(replace(rule, decided="2026-01-01T00:00:00.000Z"))
    again = asked("add a date picker to the order form, and update the changelog")
    home.ledger.put([again, asked("rename the cart. don't update the changelog"), asked("continue"), asked("continue")])
    found = limbic("stats", "--json").json
    assert (found["retyped"], found["retyped_rate"], found["repeats"]) == (1, 0.25, 0)
    assert found["retyping"] == [{"text": rule.text, "events": [again.id]}]
    assert stats(home).months[0].behind["retyped"] == [again.id]


def test_clean_accepts_corrections_and_tokens(home, limbic):
    labels = ["neutral", "accept", "fix_request", "accept", "accept"]
    home.ledger.put(said("words", "a", label=label, p=0.0, order=n) for n, label in enumerate(labels))
    home.ledger.put([Exposure(id="x", ts="2026-03-01", rule="r", revision="1", arm="given", share=0.2, chars=400)])
    found = stats(home)
    assert (found.clean_accepts, found.accepts, found.correction_rate, found.tokens_injected) == (2, 3, 0.2, 100)
    assert (found.repeat_rate, found.labellers) == (None, {"local": 5})
    assert "2 of 3" in limbic("stats").out and "%" not in limbic("stats").out


def test_stats_say_when_a_replay_is_unfinished(home, limbic):
    keep(home, said(PNPM), said(PNPM))
    advance(home, {}, unfinished=True)
    assert limbic("stats", "--json").json["partial"]
    assert limbic("stats").out.startswith("Partial")
    advance(home, {}, unfinished=False)
    assert limbic("stats", "--json").json == limbic("stats", "--json").json
    assert "Partial" not in limbic("stats").out


def test_an_empty_home_has_no_prompts_yet(limbic):
    assert "No prompts yet" in limbic("stats").out


def test_a_dry_run_with_the_model_sends_nothing(home, limbic, monkeypatch):
    model = fake_model(monkeypatch, lambda item, request: {})
    keep(home, said(PNPM))
    assert limbic("stats", "--llm", "--dry-run", "--json").json["llm"]["requests"]
    assert model.requests == []
