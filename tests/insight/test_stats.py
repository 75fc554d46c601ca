from msgspec.structs import replace

from limbic_tui.decide import rules
from limbic_tui.dream.local import dream
from limbic_tui.insight.stats import stats
from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.exposure import Exposure
from limbic_tui.propose.repeats import repeats_with_rules
from limbic_tui.store.cursors import advance
from tests.oracle.fake import fake_model
from tests.propose.said import asked, inbox, keep, said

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
    assert found["retyping"] == [{"text": rule.text, "events": [again.id], "said": [again.id]}]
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


def test_retyping_has_the_sentences_and_numbers_of_the_cards_whoever_found_them(home, limbic):
    pnpm = keep(home, said(PNPM), said(PNPM))
    teal = keep(home, asked("teal please"), asked("that grey is dull"), asked("wrong colour on top"))
    found = {"Paint every banner teal.": teal, "Install with pnpm.": pnpm}
    cards = (Candidate(text=text, evidence=tuple(events), rank=0.8, origin="oracle") for text, events in found.items())
    dream(home, mined=[Mined("oracle", tuple(cards))])
    shown = {each.text: len(each.said) for each in stats(home).retyping}
    assert shown == {"Paint every banner teal.": 3, "Install with pnpm.": 2}
    assert shown == {rule.text: len(rule.evidence) for rule in inbox(home)}
    assert shown == {rule.text: len(events) for rule, events in repeats_with_rules(home)}
    assert stats(home).retyped == 3 and "3  Paint every banner teal." in limbic("stats").out


def test_prompts_that_were_read_since_the_last_dream_count_too(home):
    keep(home, said(PNPM), said(PNPM))
    dream(home)
    keep(home, said(PNPM), said(SQL), said(SQL))
    assert [len(each.said) for each in stats(home).retyping] == [3, 2]


def test_accepting_a_card_does_not_change_its_number(home):
    *cited, _ = keep(home, said(PNPM), said(PNPM), said(PNPM))
    card = Candidate(text="Use pnpm, not npm.", evidence=tuple(cited), rank=0.8, origin="oracle")
    dream(home, mined=[Mined("oracle", (card,))])
    before = stats(home).retyping
    home.rules.write(replace(inbox(home)[0], status="accepted", decided="2026-04-01T00:00:00.000Z"))
    assert stats(home).retyping == before and len(before[0].said) == 2
    keep(home, said(PNPM, month=4, day=2))
    assert len(stats(home).retyping[0].said) == 3
