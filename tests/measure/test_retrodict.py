from limbic_tui.measure.retrodict import retrodict
from tests.oracle.fake import fake_model
from tests.propose.said import keep, said

PNPM, SQL = "no, use pnpm, not npm", "don't put sql in the handlers"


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


def test_an_empty_home_has_no_rate(limbic):
    assert limbic("retrodict", "--json").json["rate"] is None


def test_a_dry_run_with_the_model_sends_nothing(home, limbic, monkeypatch):
    model = fake_model(monkeypatch, lambda item, request: {})
    keep(home, said(PNPM))
    assert limbic("retrodict", "--llm", "--dry-run", "--json").json["llm"]["requests"]
    assert model.requests == []
