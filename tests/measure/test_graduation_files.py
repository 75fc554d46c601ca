"""Graduating switches none of the person's files off, and a rule whose file is not loaded is still injected."""

import pytest

from limbic_tui.measure import graduate
from limbic_tui.model.errors import LimbicError
from tests.hook.driver import Agent, accepted, repository

RULE = "Write dates as ISO 8601."
OPENCODE = ".config/opencode/opencode.json"


def lay_out(home, user, files, scope="work/shop"):
    repository(user / "work/shop")
    for name, text in files.items():
        (user / name).parent.mkdir(parents=True, exist_ok=True)
        (user / name).write_text(text)
    accepted(home, RULE, scope=scope if scope == "global" else str(user / scope), holdout=0.0)


def injected(home, user, agent):
    return RULE in Agent(home, user / "work/shop", name=agent).start()


@pytest.mark.parametrize(
    ("agent", "scope", "there", "chosen"),
    [
        ("opencode", "global", ".claude/CLAUDE.md", ".claude/CLAUDE.md"),
        ("opencode", "global", OPENCODE, ".config/opencode/AGENTS.md"),
        ("codex", "global", ".codex/AGENTS.override.md", ".codex/AGENTS.override.md"),
        ("opencode", "work/shop", "work/shop/CLAUDE.md", "work/shop/CLAUDE.md"),
        ("opencode", "work/shop", "work/shop/api/CLAUDE.md", "work/shop/CLAUDE.md"),
        ("codex", "work/shop", "work/shop/CLAUDE.md", "work/shop/AGENTS.md"),
        ("claude", "work/shop", "work/AGENTS.md", "work/shop/AGENTS.md"),
        ("claude", "work/shop", "work/shop/api/AGENTS.md", "work/shop/AGENTS.md"),
        ("claude", "work/shop", "work/CLAUDE.md work/shop/AGENTS.md", "work/shop/CLAUDE.md"),
    ],
)
def test_the_rule_goes_where_it_is_loaded_and_switches_nothing_off(home, user, agent, scope, there, chosen):
    lay_out(home, user, dict.fromkeys(there.split(), "Be kind.\n"), scope)
    plan = graduate.plan(home, "rule", agent=agent)
    assert plan.path == user / chosen
    graduate.apply(home, plan)
    assert not injected(home, user, agent)


@pytest.mark.parametrize(
    ("agent", "there", "named"),
    [
        ("codex", "work/shop/CLAUDE.md", None),
        ("opencode", ".claude/CLAUDE.md", ".config/opencode/AGENTS.md"),
        ("codex", "work/shop/AGENTS.md", "work/shop/AGENTS.override.md"),
        ("claude", "work/shop/api/AGENTS.md", "work/shop/CLAUDE.md"),
    ],
)
def test_a_file_that_would_switch_another_off_is_not_made(home, user, agent, there, named):
    lay_out(home, user, {there: "Be kind.\n", OPENCODE: "{}"})
    with pytest.raises(LimbicError, match="would stop") as refused:
        graduate.plan(home, "rule", named and user / named, agent)
    assert refused.value.message.endswith(f"from reading {user / there}.")


@pytest.mark.parametrize(
    ("agent", "file", "files"),
    [
        ("claude", "AGENTS.md", {"work/CLAUDE.md": "Be kind.\n"}),
        ("claude", "CLAUDE.md", {".claude/settings.json": '{"claudeMdExcludes": ["**/shop/CLAUDE.md"]}'}),
        ("claude", ".claude/rules/a.md", {"work/shop/.claude/rules/a.md": "---\npaths: [src/**]\n---\nBe kind.\n"}),
        ("codex", "AGENTS.md", {"work/shop/AGENTS.md": "Be kind.\n" * 4000}),
    ],
)
def test_a_rule_whose_file_is_not_loaded_is_still_injected_and_the_plan_says_so(home, user, agent, file, files):
    lay_out(home, user, files)
    plan = graduate.plan(home, "rule", user / "work/shop" / file, agent)
    assert any("does not read the rule" in note for note in plan.notes)
    graduate.apply(home, plan)
    assert injected(home, user, agent)


def test_a_rule_that_is_commented_out_of_its_file_is_injected_again(home, user):
    lay_out(home, user, {})
    graduate.apply(home, graduate.plan(home, "rule"))
    (user / "work/shop/CLAUDE.md").write_text(f"<!--\n- {RULE}\n-->\n")
    assert injected(home, user, "claude")
