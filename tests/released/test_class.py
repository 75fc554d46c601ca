"""`Limbic` and `LimbicError` as release 0.1.0 had them."""

import re
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from limbic_tui import Limbic, LimbicError
from tests.released import signatures
from tests.released.driver import corrected_session, printed, proposal, recorded, repository, run, write
from tests.released.shapes import still

TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")


@pytest.mark.parametrize("name", recorded("methods"))
def test_a_method_takes_what_it_took(name):
    then, now = recorded("methods")[name], signatures.methods()[name]
    positional = [each for each in then if each["kind"] != "KEYWORD_ONLY"]
    assert now[: len(positional)] == positional
    assert [each for each in then if each not in now] == []
    assert all("default" in each or each["kind"].startswith("VAR") for each in now if each not in then)


def timeless(value):
    """Two runs differ in their times, and in strengths that fade by the second."""
    if isinstance(value, dict):
        return {key: timeless(each) for key, each in value.items()}
    if isinstance(value, list):
        return [timeless(each) for each in value]
    if isinstance(value, float):
        return round(value, 2)
    return TIME.sub("a time", value) if isinstance(value, str) else value


def test_each_method_returns_what_its_command_prints(user, monkeypatch):
    monkeypatch.chdir(shop := repository(user / "shop"))
    for day in (3, 2, 1):
        corrected_session(f"shop-{day}", shop, datetime.now(UTC) - timedelta(days=day)).save()
    write(shop / "src/cart.js", "console.log(total)\n")
    proposal("label-charts", "Label both axes of a chart.")
    home, compared = user / ".limbic", set()

    def same(command, method, *args, **options):
        """The command and the method start from the same home."""
        before = shutil.copytree(home, user / "before")
        expected = printed(*command, codes=(0, 1))
        shutil.rmtree(home)
        before.rename(home)
        returned = getattr(Limbic(), method)(*args, **options)
        if method == "replay" and "notice" not in returned:
            del expected["notice"]  # a line for the terminal, which only the command had
        if method == "used":  # the method gives whole memories, and the command a few of their fields
            returned = still(expected, returned)
        assert returned and timeless(returned) == timeless(expected["findings"] if method == "review" else expected)
        compared.add(method)
        return returned

    same(["replay"], "replay")
    same(["dream"], "dream")
    events = same(["events", "--all", "--project", shop], "events", project=shop, all=True)
    rule = "No console.log in src/"
    same(["add", rule, "--level", "remind", "--holdout", "never"], "add", rule, level="remind", holdout="never")
    same(["accept", "label-charts", "--holdout", "0.3"], "accept", "label-charts", holdout=0.3)
    printed("efficacy")  # the command first brings the counts up to date, and the method does not
    same(["efficacy"], "efficacy")
    same(["reject", "label-charts"], "reject", "label-charts")
    same(["rules", "--all"], "rules", all=True)
    same(["review", "HEAD"], "review", "HEAD", folder=shop)
    fact = "Staging deploys need the VPN"
    kept = same(["retain", fact, "--why", "audits", "--who", "Ada"], "retain", fact, why="audits", who="Ada")
    same(["recall", "staging", "-n", "1"], "recall", "staging", limit=1)
    same(["recall", "--used", kept["id"]], "used", kept["id"])
    same(["reflect", "staging deploys"], "reflect", "staging deploys")
    same(["learn", "--depth", "full"], "learn", depth="full")
    same(["forget", events[0]["id"], "--yes"], "forget", events[0]["id"])
    assert compared == set(recorded("methods")) - {"__init__"}


def test_a_home_that_is_named_is_used_in_place_of_the_usual_one(user):
    rule = Limbic(home=user / "other").add("Label both axes of a chart.")
    assert (Limbic(user / "other").rules(), Limbic().rules()) == ([rule], [])


def test_a_failure_raises_the_cause_and_remedy_that_the_command_prints():
    with pytest.raises(LimbicError) as raised:
        Limbic().accept("no-such-rule")
    said = run("accept", "no-such-rule").err
    assert raised.value.message and raised.value.message in said and raised.value.hint in said


def test_an_error_is_made_of_a_message_and_an_optional_hint():
    error = LimbicError(message="It failed.", hint="Try again.")
    assert (error.message, error.hint, str(error)) == ("It failed.", "Try again.", "It failed. Try again.")
    assert isinstance(error, Exception) and LimbicError("It failed.").hint == ""
