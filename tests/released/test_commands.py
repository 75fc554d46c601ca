"""The commands, options and exit codes of release 0.1.0. Later releases may add to them."""

import io
import signal

import pytest

from tests.released import signatures
from tests.released.driver import printed, recorded, repository, run, write


def accepts_as_much(now, then):
    return (
        now["values"] == then["values"]
        and now.get("required", False) <= then.get("required", False)
        and now.get("repeats", False) >= then.get("repeats", False)
        and ("choices" not in now or ("choices" in then and set(then["choices"]) <= set(now["choices"])))
    )


@pytest.mark.parametrize("name", recorded("commands"))
def test_a_command_accepts_what_it_accepted(name):
    then, now = recorded("commands")[name], signatures.commands()[name]
    for flag, option in then["options"].items():
        assert accepts_as_much(now["options"][flag], option), flag
    kept, added = now["arguments"][: len(then["arguments"])], now["arguments"][len(then["arguments"]) :]
    assert all(accepts_as_much(*pair) for pair in zip(kept, then["arguments"], strict=True))
    added += [option for flag, option in now["options"].items() if flag not in then["options"]]
    assert not any(each.get("required") for each in added)


@pytest.mark.parametrize("line", ["status", "--help", "--version", "help rules"])
def test_success_exits_0(line):
    ran = run(*line.split())
    assert ran.code == 0 and ran.out


def test_an_expected_failure_exits_1_with_its_cause_on_stderr():
    ran = run("accept", "no-such-rule", "--json")
    assert (ran.code, ran.out) == (1, "") and "no-such-rule" in ran.err


def test_a_finding_exits_1(user, monkeypatch):
    monkeypatch.chdir(shop := repository(user / "shop"))
    printed("add", "No console.log in src/")
    assert run("review").code == 0
    write(shop / "src/cart.js", "console.log(total)\n")
    assert run("review").code == 1
    assert run("install", "--check").code == 1


@pytest.mark.parametrize("line", ["no-such-command", "rules --no-such-option", "accept", "add x --level loud"])
def test_wrong_usage_exits_2(line):
    ran = run(*line.split())
    assert (ran.code, ran.out) == (2, "") and ran.err


def test_an_unforeseen_error_exits_3_and_is_logged(user):
    class Faulty(io.StringIO):
        def write(self, text):
            if text:
                raise RuntimeError("nobody foresaw this")
            return super().write(text)

    assert run("status", "--json", stdout=Faulty()).code == 3
    assert "RuntimeError" in (user / ".limbic/crash.log").read_text()


def test_an_interrupted_command_exits_130():
    class Interrupted(io.StringIO):
        def write(self, text):
            if text:
                signal.raise_signal(signal.SIGINT)
            return super().write(text)

    # A test run in the background inherits an ignored SIGINT.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert run("status", stdout=Interrupted()).code == 130
    finally:
        signal.signal(signal.SIGINT, before)
