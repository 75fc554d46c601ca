"""The limits that docs/rules.md and docs/checks.md state: what is within one works, and what is beyond it is named."""

import json

import pytest

from limbic_tui.checks import texts
from limbic_tui.core.shell.commands import split


def command(*never):
    return {"kind": "command", "never": list(never)}


def content(pattern):
    return {"kind": "content", "never": [pattern]}


def tools(number):
    return command(*(f"tool{n}" for n in range(number)))


def nested(depth):
    return content(f"/{'(' * depth}a{')' * depth}/")


def write(home, check, notes=""):
    path = home.rules.path("big")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"---\nstatus: accepted\ncheck: {json.dumps(check)}\n---\nBe big.\n\n## Notes\n\n{notes}\n")


@pytest.mark.parametrize(
    ("within", "beyond", "cause"),
    [
        (tools(100), tools(101), "100"),
        (command("x" * 1000), command("x" * 1001), "1,000"),
        (nested(20), nested(21), "20"),
        (content("/a{300}b{300}/"), content("/a{800}b{800}/"), "1,500"),
    ],
    ids=["entries", "characters", "groups", "steps"],
)
def test_a_check_beyond_a_limit_is_not_run_and_the_limit_is_named(home, limbic, within, beyond, cause):
    write(home, within)
    assert limbic("rules").err == ""
    write(home, beyond)
    warning = limbic("rules").err
    assert "The check of big cannot run" in warning and cause in warning


def test_a_rule_file_may_have_a_million_bytes(home):
    write(home, tools(1), "x" * 999_000)
    assert [rule.id for rule in home.rules.all()] == ["big"]
    write(home, tools(1), "x" * 1_000_000)
    (broken,) = home.rules.load().broken
    assert "1,000,000" in broken.reason


def test_the_longest_rule_reaches_a_session_whole(limbic):
    text = "Be brief, " * 399 + "and smile."
    assert limbic("add", text).code == 0
    assert text in limbic("brief", "--text").out
    refused = limbic("add", text + ".")
    assert (refused.code, "4,000" in refused.err) == (1, True)


def test_a_step_is_read_up_to_its_limit():
    assert split(f"echo {'x' * 199_000}; make clean")[-1].words == ["make", "clean"]
    assert texts.find(["debugger"], "x\n" * 199_000 + "debugger") == "debugger"


def test_rules_beyond_the_limit_are_refused(home, limbic, monkeypatch):
    monkeypatch.setattr("limbic_tui.store.rules.MOST_RULES", 1)
    assert limbic("add", "Be brief.").code == 0
    assert "the limit is 1" in limbic("add", "Be kind.").err
    assert [rule.id for rule in home.rules.all()] == ["be-brief"]
    write(home, tools(1))
    refused = limbic("rules")
    assert (refused.code, "the limit is 1" in refused.err) == (1, True)
