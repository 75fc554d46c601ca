"""`replay --llm` through the real SDK, against a stand-in on loopback."""

import json
import os
import signal
import subprocess
import sys
import threading

import pytest

from limbic_tui.oracle import calls
from limbic_tui.oracle.setup import backend_status, spend
from limbic_tui.store.home import Home
from tests.builders import Chat
from tests.offline.sandbox import ROOT, until
from tests.offline.standin import StandIn
from tests.oracle.fake import items_in
from tests.oracle.served import bodies, error, message_of, serve, two_corrections
from tests.systems import needs_posix


@pytest.fixture
def api(monkeypatch):
    server = serve(StandIn())
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(calls, "PAUSES", (0.0, 0.0))
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def stall():
    event = threading.Event()
    yield {"stall": event, "repeat": True}
    event.set()


def labellers(limbic):
    return [event["labeller"] for event in limbic("events", "--json").json]


def test_one_command_labels_and_proposes_and_the_second_run_is_free(api, limbic):
    two_corrections()
    first = limbic("replay", "--llm")
    assert (first.code, first.err, first.out.count("\n")) == (0, "", 1)
    assert "Made 3 calls to claude-haiku-5-5, 0 cache hits, 3,000 tokens in and 300 out, $0.000" in first.out
    assert labellers(limbic) == ["oracle"] * 4
    (rule,) = limbic("rules", "--json").json
    assert (rule["text"], rule["status"], len(rule["evidence"])) == (
        "Add packages with pnpm in this shop.",
        "proposed",
        2,
    )

    body = bodies(api)[2]
    assert body.keys() == {"model", "max_tokens", "system", "messages", "output_config"}
    assert body["output_config"]["format"]["type"] == "json_schema"
    assert "Added it." in message_of(body) and "npm install dayjs" in message_of(body)

    second = limbic("replay", "--llm", "--json").json
    assert {"sessions", "prompts", "damaged_lines"} <= second.keys()
    assert (second["llm"]["calls"], second["llm"]["cache_hits"], len(bodies(api))) == (0, 5, 3)
    assert limbic("replay", "--llm", "--quiet") == (0, "", "")


@pytest.mark.parametrize(
    ("step", "cause", "tries"),
    [
        (error(429, headers={"retry-after": "0"}), "rate limit", 3),
        (error(429, headers={"retry-after": "3600"}), "rate limit", 1),
        (error(529), "overloaded", 3),
        (error(500), "failed (500", 3),
        (error(400, "Your credit balance is too low"), "no credit", 1),
        (error(402), "no credit", 1),
        (error(401), "refused the key", 1),
        (error(404), "does not know the model", 1),
        ({"drop": True, "repeat": True}, "Cannot reach", 3),
        ({"raw": ["not", "a", "message"], "repeat": True}, "not one of the Messages API", 1),
        ({"text": '{"answers": [{"id": 1, "la', "stop": "max_tokens", "repeat": True}, "cut off", 3),
        ({"text": "", "stop": "refusal", "repeat": True}, "declined", 8),
        ({"text": '{"answers": []}', "stop": "schema_enforcement_failed", "repeat": True}, "schema_enforcement", 3),
        ({"text": "I think they are all fine.", "repeat": True}, "not in the form", 3),
    ],
)
def test_a_failure_names_its_cause_and_keeps_the_local_work(api, limbic, step, cause, tries):
    two_corrections()
    serve(api, step)
    failed = limbic("replay", "--llm", "--quiet")
    assert (failed.code, failed.out, len(bodies(api))) == (1, "", tries)
    assert cause in failed.err
    assert labellers(limbic) == ["local"] * 4
    serve(api)
    assert limbic("replay", "--llm", "--json").json["reading"]["labelled"] == 4


def test_a_passing_failure_is_got_over(api, limbic):
    two_corrections()
    serve(api, {"status": 529}, {"text": "{", "stop": "max_tokens"})
    report = limbic("replay", "--llm", "--no-dream", "--json").json["llm"]
    assert (report["calls"], report["left"], len(bodies(api))) == (4, 0, 4)


def test_a_request_that_is_too_long_is_split(api, limbic):
    two_corrections()
    serve(api, error(400, "the request exceeds the available context size", repeat=False))
    assert limbic("replay", "--llm", "--no-dream", "--json").json["reading"]["labelled"] == 4
    assert [len(items_in(message_of(body))) for body in bodies(api)] == [4, 2, 2]


def test_a_reading_that_is_too_long_is_never_sent_twice_and_the_setting_is_named(api, limbic):
    chat = Chat()
    for number in range(120):
        chat.prompt(f"task {number}")
    chat.save()
    serve(api, error(400, "the request exceeds the available context size"))
    failed = limbic("replay", "--llm", "--quiet")
    assert failed.code == 1 and "limbic config input_limit" in failed.err
    assert [len(items_in(message_of(body))[0]["prompts"]) for body in bodies(api)] == [120, 30, 24]


@pytest.mark.parametrize("tokens_read", [2048, 2500])
def test_an_answer_to_a_request_whose_front_was_dropped_is_never_kept(api, limbic, tokens_read):
    chat = Chat()
    for number in range(60):
        chat.prompt(f"task {number}: " + "move the basket into the shop and tidy it " * 9)
    chat.save()
    rows = [{"id": number, "label": "correction", "lesson": False} for number in range(1, 61)]
    content = [{"type": "text", "text": json.dumps({"answers": rows})}]
    serve(api, {"raw": {"content": content, "usage": {"input_tokens": tokens_read}}})
    assert limbic("replay", "--llm", "--no-dream", "--json").json["reading"]["labelled"] == 60
    assert [len(items_in(message_of(body))) for body in bodies(api)] == [60, 30, 30]
    assert "correction" not in {event["label"] for event in limbic("events", "--json").json}


def test_a_gateway_gets_its_token_and_its_own_name_for_the_small_model(api, limbic, monkeypatch):
    two_corrections()
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "made-up-token")
    monkeypatch.setenv("ANTHROPIC_DEFAULT_HAIKU_MODEL", "quick")
    assert limbic("replay", "--llm", "--no-dream").code == 0
    (request,) = api.requests
    headers = {name.lower(): value for name, value in request["headers"].items()}
    assert (headers["authorization"], request["body"]["model"]) == ("Bearer made-up-token", "quick")
    assert "x-api-key" not in headers


def test_a_run_that_can_afford_no_call_fails_with_its_cause(api, limbic):
    two_corrections()
    failed = limbic("replay", "--llm", "--quiet", "--model", "unheard-of", "--max-cost", "0.1")
    assert (failed.code, bodies(api)) == (1, [])
    assert "No call was made" in failed.err and "limbic config price" in failed.err
    assert limbic("replay", "--llm", "--quiet", "--max-cost", "0") == (0, "", "")


def test_a_timeout_counts_at_its_worst(api, limbic, stall):
    two_corrections()
    serve(api, stall)
    limbic("config", "timeout", "0.3")
    failed = limbic("replay", "--llm", "--json")
    assert failed.code == 1 and "no answer in 0.3 seconds" in failed.err
    assert json.loads(failed.out)["llm"]["cost"] > 0.003


def test_a_server_that_is_down_costs_nothing(api, limbic):
    two_corrections()
    api.shutdown()
    api.server_close()
    failed = limbic("replay", "--llm")
    assert failed.code == 1 and f"Cannot reach the model service at 127.0.0.1:{api.server_port}" in failed.err
    assert spend(Home()).total.cost == 0


@pytest.mark.parametrize(("name", "value"), [("ANTHROPIC_BASE_URL", "no scheme"), ("ANTHROPIC_API_KEY", "made-up…")])
def test_a_bad_variable_is_named(api, limbic, monkeypatch, name, value):
    two_corrections()
    monkeypatch.setenv(name, value)
    failed = limbic("replay", "--llm")
    assert failed.code == 1 and name in failed.err and not backend_status(Home()).ready
    assert "Made 0 calls" in failed.out


def test_a_local_server_may_ignore_the_schema_count_no_tokens_and_want_no_key(api, limbic, monkeypatch):
    Chat().prompt("add a cart").save()
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    limbic("config", "backend", "sdk")
    text = 'Sure!\n```json\n{"answers": [{"id": 1, "label": "neutral", "lesson": false}]}\n```'
    serve(api, {"raw": {"content": [{"type": "text", "text": text}]}})
    assert limbic("replay", "--llm", "--no-dream", "--model", "small-7b", "--json").json["llm"]["tokens_in"] > 0
    assert labellers(limbic) == ["oracle"]


def test_with_no_key_and_no_claude_the_remedy_is_given(limbic):
    two_corrections()
    failed = limbic("replay", "--llm")
    assert failed.code == 1 and "ANTHROPIC_API_KEY is not set" in failed.err and "Made 0 calls" in failed.out
    assert backend_status(Home()).name == "none"
    assert limbic("replay", "--llm", "--dry-run").code == 0


def test_a_dry_run_shows_the_very_request_and_sends_nothing(api, limbic):
    key = "ghp_" + "a1B2" * 9
    two_corrections(f"with {key}")
    shown = limbic("replay", "--llm", "--dry-run")
    assert shown.code == 0 and "Would make" in shown.out and key not in shown.out
    assert f"Requests go to the server at 127.0.0.1:{api.server_port}" in shown.out
    assert bodies(api) == [] and limbic("rules", "--json").json == []
    limbic("replay", "--llm")
    assert message_of(bodies(api)[0]) in shown.out and key not in json.dumps(bodies(api))


@pytest.mark.slow
@needs_posix
@pytest.mark.parametrize(("kill", "code"), [("SIGTERM", 130), ("SIGKILL", -9)])
def test_a_kill_in_mid_run_loses_only_the_calls_in_flight(api, limbic, home, stall, kill, code):
    chat = Chat()
    for number in range(120):
        chat.prompt(f"task {number}")
    chat.save()
    serve(api, stall | {"repeat": False})
    command = [sys.executable, "-m", "limbic_tui", "replay", "--llm", "--no-dream"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
        until(lambda: len(bodies(api)) == 2 and list(home.path.glob("oracle/answers/*.json")), "one answer")
        run.send_signal(signal.Signals[kill])
        assert (run.wait(60), run.stderr.read()) == (code, b"")
    report = limbic("replay", "--llm", "--no-dream", "--json").json["llm"]
    assert (report["calls"], report["cache_hits"]) == (1, 60)
    assert set(labellers(limbic)) == {"oracle"}


def test_the_sdk_is_imported_only_to_make_a_call(api):
    two_corrections()
    code = "import sys; from limbic_tui.cli.main import run; run(['replay', '--llm', '--dry-run', '-q']); "
    subprocess.run([sys.executable, "-c", code + "assert 'anthropic' not in sys.modules"], cwd=ROOT, check=True)
