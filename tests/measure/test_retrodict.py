from limbic_tui.measure.retrodict import retrodict
from tests.oracle.fake import fake_model
from tests.propose.said import asked, keep, said

PNPM, SQL = "no, use pnpm, not npm", "don't put sql in the handlers"


def test_retrodiction_never_looks_ahead(home, limbic):
    events = [said(text, day=day) for day, text in enumerate([PNPM, SQL, PNPM, SQL, PNPM, SQL], 1)]
    home.ledger.put(events)
    halves, online = retrodict(home), retrodict(home, online=True)
    assert (halves.corrections, [match.event for match in halves.matches]) == (3, [events[4].id])
    assert (online.corrections, [match.event for match in online.matches]) == (6, [events[4].id, events[5].id])
    assert retrodict(home, online=True, minimum=3).covered == 0
    assert "covered 2 of 6 of your later prompts" in " ".join(limbic("retrodict", "--online").out.split())


def test_a_plain_request_is_covered_and_the_opposite_is_not(home):
    again, opposite = asked("add a date picker. use pnpm, not npm", day=3), said("use npm, not pnpm", day=4)
    home.ledger.put([said(PNPM, day=1), said(PNPM, day=2), again, opposite])
    found = retrodict(home)
    assert (found.prompts, found.prompts_covered, found.corrections, found.covered) == (2, 1, 1, 0)
    assert [match.event for match in found.other_matches] == [again.id]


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
