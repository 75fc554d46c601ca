from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.insight.stats import stats
from limbic_tui.measure.retrodict import retrodict
from limbic_tui.model.exposure import Exposure
from limbic_tui.propose.mining.recurrence import repeated
from limbic_tui.store.cursors import advance
from limbic_tui.text.remarks import remark
from tests.oracle.fake import fake_model
from tests.propose.said import keep, said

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


@given(st.lists(st.tuples(st.sampled_from([PNPM, SQL]), st.sampled_from("abc")), max_size=12))
def test_repeats_agree_with_counting_every_pair(prompts):
    events = sorted((said(text, session) for text, session in prompts), key=lambda event: event.ts)
    expected = {
        event.id
        for at, event in enumerate(events)
        if any(old.text == event.text and old.session != event.session for old in events[:at])
    }
    assert repeated([remark(event) for event in events]) == expected


def test_clean_accepts_corrections_and_tokens(home, limbic):
    labels = ["neutral", "accept", "fix_request", "accept", "accept"]
    home.ledger.put(said("words", "a", label=label, p=0.0, order=n) for n, label in enumerate(labels))
    home.ledger.put([Exposure(id="x", ts="2026-03-01", rule="r", revision="1", arm="given", share=0.2, chars=400)])
    found = stats(home)
    assert (found.clean_accepts, found.accepts, found.correction_rate, found.tokens_injected) == (2, 3, 0.2, 100)
    assert (found.repeat_rate, found.labellers) == (None, {"local": 5})
    assert "67% (2 of 3)" in limbic("stats").out


def test_fault_numbers_not_reproducible(home, limbic):
    keep(home, said(PNPM), said(PNPM))
    advance(home, {}, unfinished=True)
    assert limbic("stats", "--json").json["partial"]
    assert limbic("stats").out.startswith("Partial")
    advance(home, {}, unfinished=False)
    assert limbic("stats", "--json").json == limbic("stats", "--json").json
    assert "Partial" not in limbic("stats").out


def test_retrodiction_never_looks_ahead(home, limbic):
    events = keep(home, *(said(text, day=day) for day, text in enumerate([PNPM, SQL, PNPM, SQL, PNPM, SQL], 1)))
    halves, online = retrodict(home), retrodict(home, online=True)
    assert (halves.corrections, [match.event for match in halves.matches]) == (3, [events[4].id])
    assert (online.corrections, [match.event for match in online.matches]) == (6, [events[4].id, events[5].id])
    assert retrodict(home, online=True, minimum=3).covered == 0
    assert "33% (2 of 6)" in limbic("retrodict", "--online").out


def test_a_rule_cannot_cover_the_session_that_gave_it(home):
    keep(home, said(PNPM, "a", day=1), said(PNPM, "b", day=2), said(PNPM, "b", day=3))
    assert retrodict(home, online=True).covered == 0


def test_both_reports_work_on_an_empty_home(limbic):
    assert limbic("retrodict", "--json").json["rate"] is None
    assert "No prompts yet" in limbic("stats").out


def test_a_dry_run_with_the_model_sends_nothing(home, limbic, monkeypatch):
    model = fake_model(monkeypatch, lambda item, request: {})
    keep(home, said(PNPM))
    for name in ("stats", "retrodict"):
        assert limbic(name, "--llm", "--dry-run", "--json").json["llm"]["requests"]
    assert model.requests == []
