import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.oracle import cache, calls
from limbic_tui.oracle.backends.base import DECLINED, Failure, Reply
from limbic_tui.oracle.backends.prices import UNKNOWN, price_of, tokens_in
from limbic_tui.oracle.question import Item, Question
from limbic_tui.oracle.setup import forget, oracle_for, spend
from limbic_tui.store.config import write_setting
from limbic_tui.store.home import Home
from tests.oracle.fake import FakeModel, items_in
from tests.systems import WINDOWS


class Length(Struct, frozen=True):
    letters: int


QUESTION = Question("lengths", "Count the letters.", Length, batch=4, tokens=10)
ITEMS = [Item(f"i{n}", {"word": "zq" * n}, events=(f"e{n}",)) for n in range(1, 13)]
RIGHT = {item.id: Length(len(item.data["word"])) for item in ITEMS}


def counting(item, request):
    return {"letters": len(item["word"])}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(calls, "PAUSES", (0.0, 0.0))


def run(home, answer=counting, items=ITEMS, question=QUESTION, **options):
    model = FakeModel(answer)
    oracle = oracle_for(home, backend=model, **options)
    return oracle.ask(question, items), oracle.report(), model


def test_a_second_run_costs_nothing(home):
    answers, report, _ = run(home)
    assert answers == RIGHT
    assert (report.calls, report.cache_hits, report.tokens_in, report.tokens_out) == (3, 0, 3000, 300)
    assert report.cost == pytest.approx(0.00045)
    answers, report, model = run(home, items=ITEMS[::-1])
    assert (answers, model.requests, report.cache_hits, report.cost) == (RIGHT, [], 12, 0)
    assert spend(home).total.calls == 3


def test_the_cache_goes_by_item_wording_and_model(home):
    run(home)
    assert run(home, model="haiku")[1].calls == 0
    assert run(home, model="sonnet")[1].calls == 3
    assert run(home, question=Question("lengths", "Count them.", Length, batch=4))[1].calls == 3
    assert run(home, items=[Item("i1", {"word": "other"}), *ITEMS[1:]])[1].cache_hits == 11


def test_the_cache_is_versioned_private_and_holds_no_request(home):
    run(home)
    file = home.path / "oracle" / "answers" / "lengths.json"
    assert json.loads(file.read_text())["version"] == 2
    assert WINDOWS or file.stat().st_mode & 0o077 == 0
    assert not any("zqzq" in path.read_text() for path in home.path.rglob("*") if path.is_file())


def test_a_damaged_cache_is_set_aside_and_a_newer_one_refused(home):
    run(home)
    file = home.path / "oracle" / "answers" / "lengths.json"
    file.write_text("{")
    assert run(home)[0] == RIGHT and len(home.damaged()) == 1
    file.write_text('{"version": 99}')
    with pytest.raises(LimbicError, match="newer limbic"):
        run(home)


def test_forgetting_removes_only_the_answers_of_those_events(home):
    forget(home, ["e1"])
    assert not home.path.exists()
    run(home)
    forget(home, ["e1", "e2", "unknown"])
    assert run(home)[1].cache_hits == 10


def test_a_capped_run_goes_on_where_it_stopped(home):
    first, report, _ = run(home, max_calls=2)
    assert (len(first), report.left, report.stopped, report.error) == (8, 4, "max-calls", "")
    assert "The rest is left for the next run (stopped at --max-calls)" in report.summary()
    answers, report, _ = run(home, max_calls=2)
    assert (answers, report.calls, report.left, report.stopped) == (RIGHT, 1, 0, "")


@pytest.mark.parametrize("cap", [{"max_calls": 0}, {"max_cost": 0}])
def test_a_cap_of_nothing_makes_no_call(home, cap):
    _, report, model = run(home, **cap)
    assert (model.requests, report.left) == ([], 12)


@pytest.mark.parametrize("cap", [{"max_calls": -1}, {"max_cost": float("nan")}])
def test_a_senseless_cap_is_refused(home, cap):
    with pytest.raises(LimbicError, match="zero or more"):
        run(home, **cap)


class Spendthrift(FakeModel):
    """Uses every token that it may."""

    def call(self, request, stop):
        text = super().call(request, stop).text
        return Reply(text, len((request.system + request.message).encode()), request.max_tokens)


@settings(max_examples=25)
@given(st.floats(0, 0.3), st.integers(0, 5), st.sampled_from(["haiku", "sonnet", "unheard-of"]))
def test_the_caps_hold_whatever_the_model_does(tmp_path_factory, max_cost, max_calls, name):
    home = Home({"LIMBIC_HOME": str(tmp_path_factory.mktemp("home"))})
    model = Spendthrift(lambda item, request: counting(item, request) if item["id"] % 2 else None)
    oracle = oracle_for(home, max_calls, max_cost, name, backend=model)
    oracle.ask(QUESTION, ITEMS)
    assert oracle.report().cost <= max_cost + 1e-9
    assert oracle.report().calls == len(model.requests) <= max_calls


def test_an_unknown_price_is_assumed_high_until_the_person_gives_one(home):
    assert "at an assumed price" in run(home, model="local-a")[1].summary()
    write_setting(home.config_file, "price", "0")
    answers, report, _ = run(home, model="local-b", max_cost=0)
    assert (answers, report.cost, report.price_assumed) == (RIGHT, 0, False)
    assert price_of("x", "3/15").of(1_000_000, 1_000_000) == 18
    assert price_of("claude-haiku-4-5-20251001", "0") == price_of("claude-haiku-4-5") != UNKNOWN


def test_a_missing_answer_is_tried_once_more_and_never_cached(home):
    answers, report, _ = run(home, lambda item, request: None if item["word"] == "zq" else counting(item, request))
    assert answers.keys() == RIGHT.keys() - {"i1"}
    assert (report.calls, report.unusable, report.left, report.error) == (4, 1, 1, "")
    assert run(home)[0] == RIGHT


def test_an_answer_that_the_caller_refuses_is_not_cached(home):
    oracle = oracle_for(home, backend=FakeModel(counting))
    assert "i1" not in oracle.ask(QUESTION, ITEMS, valid=lambda item, answer: answer.letters > 2)
    assert len(oracle.known(QUESTION, ITEMS)) == 11


def test_a_model_that_only_talks_nonsense_is_given_up_on(home):
    many = [Item(str(n), {"word": "x"}) for n in range(200)]
    answers, report, _ = run(home, lambda item, request: {"letters": "many"}, many)
    assert answers == {} and "nothing usable" in report.error and report.calls < 10


def test_retries_count_as_calls(home):
    def busy(item, request):
        raise Failure("Overloaded.", "Wait.", passing=True)

    assert run(home, busy, ITEMS[:1])[1].calls == 3
    _, report, model = run(home, busy, ITEMS[:1], max_calls=2)
    assert (len(model.requests), report.error) == (2, "Overloaded.")


def test_a_failure_is_reported_when_the_cap_leaves_no_room_to_retry(home):
    def busy(item, request):
        raise Failure("Overloaded.", "Wait.", passing=True)

    assert run(home, busy, max_calls=4)[1].error == "Overloaded."


def test_a_failure_keeps_what_came_and_ends_the_whole_run(home):
    def failing(item, request):
        if item["word"] == "zq":
            raise Failure("No credit.", "Pay.")
        return counting(item, request)

    model = FakeModel(failing)
    oracle = oracle_for(home, backend=model)
    assert len(oracle.ask(QUESTION, ITEMS)) == len(oracle.ask(QUESTION, ITEMS)) == 8
    assert len(model.requests) == 3
    with pytest.raises(LimbicError, match="No credit"):
        oracle.check()


def test_a_dry_run_sends_and_writes_nothing(home):
    answers, report, model = run(home, dry_run=True, max_calls=2)
    assert (answers, model.requests, report.calls, report.left) == ({}, [], 2, 4)
    assert report.cost > 0 and report.summary().startswith("Would make 2 calls")
    assert not home.path.exists()


def test_calls_run_a_few_at_a_time_and_leave_the_ledger_unlocked(home):
    write_setting(home.config_file, "concurrency", 2)
    together, flying, most = threading.Barrier(2, timeout=20), set(), []

    def answer(item, request):
        flying.add(item["word"])
        together.wait()
        most.append(len(flying))
        with Home().lock():
            flying.discard(item["word"])
        return counting(item, request)

    assert run(home, answer, question=Question("lengths", "Count.", Length, batch=1))[0] == RIGHT
    assert max(most) == 2


def test_overlapping_runs_do_not_pay_twice(home):
    started, waiting = threading.Event(), threading.Event()

    def slow(item, request):
        started.set()
        assert waiting.wait(20)
        return counting(item, request)

    with ThreadPoolExecutor() as pool:
        first = pool.submit(run, home, slow)
        assert started.wait(20)
        answers, report, _ = run(Home(), progress=Progress(lambda *_: waiting.set()))
    assert (answers, report.calls, report.cache_hits, first.result()[1].calls) == (RIGHT, 0, 12, 3)


def test_a_run_does_not_wait_for_ever(home, monkeypatch):
    monkeypatch.setattr(cache, "MAX_WAIT", 0.1)
    with cache.AnswerFolder(home).turn("lengths", Progress()), pytest.raises(LimbicError, match="Another limbic"):
        run(Home())


def test_cancelling_keeps_what_came_and_does_not_wait_for_the_rest(home):
    progress = Progress(lambda stage, done, total: done and progress.cancel())

    class Stalling(FakeModel):
        def call(self, request, stop):
            if items_in(request.message)[0]["word"] != "zq":
                stop.wait(60)
            return super().call(request, stop)

    oracle = oracle_for(home, progress=progress, backend=Stalling(counting))
    assert len(oracle.ask(QUESTION, ITEMS)) == 4
    assert (oracle.report().stopped, oracle.report().left, oracle.report().calls) == ("cancelled", 8, 3)
    assert run(home)[1].cache_hits == 4


def test_items_that_a_model_declines_are_found_and_not_sent_again(home):
    class Prudish(FakeModel):
        def call(self, request, stop):
            reply = super().call(request, stop)
            return Reply("", 1000, 1, flaw=DECLINED) if "rude" in request.message else reply

    items = [Item(str(n), {"word": "rude" if n in (3, 17) else "fine"}) for n in range(20)]
    for paid in (True, False):
        oracle = oracle_for(home, backend=Prudish(counting))
        assert set(oracle.ask(QUESTION, items)) == {item.id for item in items} - {"3", "17"}
        assert (oracle.report().error, oracle.report().calls > 0) == ("", paid)


@pytest.mark.parametrize(
    ("model", "stands_for", "read", "assumed"),
    [
        ("us.anthropic.claude-haiku-4-5-20251001-v1:0", "", 1, False),
        ("claude-sonnet-4-6@20260101", "", 3, False),
        ("anthropic/claude-haiku-5-5", "", 0.1, False),
        ("claude-sonnet-4-5", "", 3, True),
        ("claude-opus-4-7", "", 5, True),
        ("claude-opus-4-1", "", 15, True),
        ("gemini-3.1-pro", "", 15, True),
        ("the-gateways-own-name", "haiku", 1, True),
    ],
)
def test_a_price_is_found_by_the_name_inside_an_id_or_by_family(model, stands_for, read, assumed):
    price = price_of(model, "", stands_for)
    assert (price.read, price.assumed) == (read, assumed)


def test_no_call_is_longer_than_the_input_limit(home):
    write_setting(home.config_file, "input_limit", "2000")
    items = [Item(f"i{n}", {"word": f"{n} tidy shop " * 200}) for n in range(4)]
    answers, _, model = run(home, items=items)
    assert len(answers) == 4 and [tokens_in(request) <= 2000 for request in model.requests] == [True, True]
