from datetime import UTC, datetime, timedelta

import pytest

from limbic_tui.dream.daily import read_if_due
from limbic_tui.dream.offer import is_due
from limbic_tui.oracle.backends.base import Failure
from limbic_tui.oracle.cache import AnswerFolder
from limbic_tui.oracle.last_run import last_run
from limbic_tui.oracle.report import Spend
from limbic_tui.store.home import Home
from tests.builders import Chat
from tests.oracle.fake import fake_model
from tests.oracle.served import sensible, two_corrections


@pytest.fixture
def model(monkeypatch):
    return fake_model(monkeypatch, sensible)


def home_at(day, hours=0):
    return Home(now=lambda: datetime(2026, 4, 1, tzinfo=UTC) + timedelta(days=day, hours=hours))


def test_a_sessions_end_sends_nothing_until_it_is_switched_on(model, limbic):
    ending = ("replay", "--transcript", two_corrections()[0].save(), "--quiet", "--dream", "--ended")
    assert limbic(*ending) == (0, "", "") and not model.requests
    limbic("config", "read_daily", "true")
    assert limbic(*ending) == (0, "", "") and len(model.requests) == 3
    assert limbic("rules", "--json").json[0]["text"] == "Add packages with pnpm in this shop."


def test_it_runs_at_most_once_a_day(model, limbic):
    limbic("config", "read_daily", "true")
    calls = []
    for hours in (0, 23, 24):
        Chat(day=hours).prompt(f"task {hours}").save()
        read_if_due(home_at(0, hours))
        calls.append(len(model.requests))
    assert calls == [2, 2, 4]


@pytest.mark.parametrize("spent", [2.0, 1.9999])
def test_it_stays_under_the_months_cap_and_goes_on_next_month(model, limbic, spent):
    two_corrections()
    limbic("config", "read_daily", "true")
    AnswerFolder(home_at(0)).record(Spend(1, cost=spent))
    read_if_due(home_at(1))
    assert not model.requests and not last_run(home_at(1)).failed
    read_if_due(home_at(31))
    assert len(model.requests) == 3


def test_a_failure_is_kept_for_the_overview(monkeypatch, limbic, home):
    def refuse(item, request):
        raise Failure("The login has expired.", "Log in again.")

    two_corrections()
    fake_model(monkeypatch, refuse)
    limbic("config", "read_daily", "true")
    read_if_due(home)
    assert (last_run(home).failed, last_run(home).outcome) == (True, "The login has expired. Log in again.")


def test_so_is_a_failure_that_is_not_the_models(model, limbic, home):
    two_corrections()
    limbic("config", "read_daily", "true")
    (home.path / "state" / "forgotten.json").write_text("{")
    read_if_due(home)
    assert last_run(home).failed and "forgotten.json is damaged" in last_run(home).outcome


def test_status_and_doctor_tell_of_a_failure_until_a_run_works(monkeypatch, limbic, home):
    def refuse(item, request):
        raise Failure("The login has expired.", "Log in again.")

    two_corrections()
    fake_model(monkeypatch, refuse)
    assert is_due(home)
    limbic("config", "read_daily", "true")
    read_if_due(home)
    assert not is_due(home)
    assert "The login has expired." in limbic("status").out
    findings = limbic("doctor").out
    assert "login has expired" in " ".join(findings.split()) and "For --llm" not in findings
    fake_model(monkeypatch, sensible)
    limbic("replay", "--llm")
    assert "failed" not in limbic("status").out and "For --llm" in limbic("doctor").out
