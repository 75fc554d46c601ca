import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.checks.language import breakable, describe, normal, problems
from limbic_tui.checks.samples import flaw
from limbic_tui.checks.watch import Watch
from limbic_tui.core.step import Step
from tests.checks.stories import ROOT, broken, steps

TESTS = {"kind": "sequence", "after": "src/", "run": "pytest", "before": ["stop", "commit"]}
LOG = {"kind": "sequence", "after": "<code>", "change": "CHANGELOG.md", "before": "commit"}
CI = {"kind": "sequence", "after_run": "git push", "run": "gh pr checks"}
FETCH = {"kind": "sequence", "run": "git fetch", "before": "edit"}
UV = {"kind": "command", "never": "pytest", "instead": "uv run pytest"}
PLAIN_PUSH = {"kind": "command", "never": "git push --force", "instead": "git push"}
ASKED = {"kind": "command", "never": "git commit", "unless_asked": "commit"}
GEN = {"kind": "path", "never": "gen/", "except": "*.md"}
PRINT = {"kind": "content", "never": "print(", "in": "*.{py,pyi}"}
MAIN = {"kind": "branch", "never": "main"}
WIP = {"kind": "commit", "never": "wip", "files": "plans/", "of": ["commit", "pr"]}
TICKET = {"kind": "commit", "must": "/#\\d+/"}
SHORT = {"kind": "reply", "max_words": 3}
CHECKS = [TESTS, LOG, CI, FETCH, UV, PLAIN_PUSH, ASKED, GEN, PRINT, MAIN, WIP, TICKET, SHORT]
STORIES = [
    (TESTS, 1, "edit src/a.py >> say done"),
    (TESTS, 0, "edit src/a.py"),
    (TESTS, 0, "edit docs/a.md >> edit /tmp/src/a.py >> say done"),
    (TESTS, 1, "$ pytest >> edit src/a.py >> say done"),
    (TESTS, 1, "edit src/a.py >> $! cd x && pytest && echo ok >> say done"),
    (TESTS, 0, "edit src/a.py >> $! pytest | grep FAIL >> say done"),
    (TESTS, 0, "edit src/a.py >> $! pytest && mypy >> say done"),
    (TESTS, 1, "edit src/a.py >> $ echo pytest >> say done"),
    (TESTS, 1, "edit src/a.py >> say done >> prompt thanks >> say welcome"),
    (TESTS, 2, "edit src/a.py >> say done >> $ git commit -m x"),
    (TESTS, 0, "edit src/a.py >> $ pytest && git commit -m x >> say done"),
    (TESTS, 1, "edit src/a.py >> $ git commit -m x && pytest >> say done"),
    (TESTS, 1, "$ pytest && sed -i s/a/b/ src/a.py >> say done"),
    (TESTS, 1, "as helper >> edit src/a.py >> say done"),
    (TESTS, 0, "edit src/a.py >> as helper >> say done"),
    (TESTS, 0, "as helper >> edit src/a.py >> as - >> $ pytest >> say done"),
    (LOG, 0, "edit CHANGELOG.md >> edit a.py >> $ git commit -m x"),
    (LOG, 1, "edit CHANGELOG.md >> edit a.py >> $ git commit -m x >> edit a.py >> $ git commit -m y"),
    (LOG, 0, """edit a.py >> $ python3 -c 'open("CHANGELOG.md", "a").write("x")' >> $ git commit -m x"""),
    (CI, 1, "$ gh pr checks >> $ git push >> say done"),
    (CI, 0, "$ git push && gh pr checks >> say done"),
    (CI, 0, "$! git push >> say done"),
    (FETCH, 1, "edit a.py >> $ git fetch >> edit a.py"),
    (UV, 1, "$ uv run pytest >> $ python -m pytest"),
    (PLAIN_PUSH, 1, "$ git push >> $ git pu'sh' -f"),
    (ASKED, 1, "prompt now commit it >> $ git commit -m x >> prompt go on >> $ git commit -m y"),
    (ASKED, 1, "prompt fix it, but don't commit >> $ git commit -m x"),
    (GEN, 2, "edit gen/a.py >> edit gen/a.md >> $ cat gen/a.py >> read gen/a.py >> $ cd gen; echo x > b"),
    (PRINT, 2, "edit a.pyi: print(1) >> edit a.md: print(1) >> $ echo 'print(2)' >a.py >> $ echo 'print(3)'"),
    (MAIN, 1, "on main >> $ git checkout -b x && git commit -m x >> $ git commit -m x"),
    (MAIN, 0, "on main >> $ cd ../other && git commit -m x >> $ git -C .worktrees/a commit >> $ git push origin x"),
    (MAIN, 2, "on x >> $ git push origin HEAD:main >> $ git switch main && git commit >> $ git push -u origin HEAD"),
    (WIP, 1, """$ git commit -m "$(cat <<'EOF'\nFix (it's)\n\nWIP\nEOF\n)" >> $ git log --grep wip"""),
    (WIP, 3, "$ git commit -am wip >> $ git commit -F - <<E\nwip\nE >> $ gh pr create -t x --body=WIP"),
    (WIP, 2, "$ git add plans >> $ git add a plans/x.md >> $ git commit -m plans/x.md"),
    (
        TICKET,
        1,
        "$ git commit -m 'Fix #3' >> $ git commit -m Fix >> $ git commit --amend --no-edit >> $ git commit -F f",
    ),
    (SHORT, 1, "say a b c >> say a b c d >> as helper >> say a b c d"),
]


@pytest.mark.parametrize(("check", "times", "story"), STORIES, ids=[story for _, _, story in STORIES])
def test_stories(check, times, story):
    assert len(broken(check, story)) == times


TOLD = sorted({told for _, _, story in STORIES for told in story.split(" >> ")})


@settings(max_examples=200)
@given(st.sampled_from(CHECKS), st.lists(st.sampled_from(TOLD), min_size=1, max_size=10))
def test_a_hook_that_keeps_only_marks_agrees_with_the_backtest(check, told):
    """`broken` compares the two at every step."""
    assert len(broken(check, " >> ".join(told))) <= len(told)


def test_a_finding_says_what_was_owed_and_why():
    assert broken(TESTS, "edit src/a.py >> say done") == ["stopped without running `pytest`, after editing src/a.py"]


def test_marks_hold_no_text_and_torn_ones_are_passed_over():
    watch = Watch({"k": TESTS}, ROOT)
    assert [finding.state for finding in watch.after(*steps("edit src/secret.py: hunter2"))] == ["due"]
    assert watch.fresh == ["k owe -"]
    again = Watch({"k": TESTS}, ROOT, ["", "k", "k ra", "other ran 0", *watch.fresh, "\0\0"])
    assert [finding.state for finding in again.before(Step("stop"))] == ["broken"]


def test_lines_that_an_edit_only_repeats_are_not_the_agents():
    step = Step("edit", path="a.py", text="  print(1)\nx = 2", removed="print(1)\nx = 1")
    assert [finding.state for finding in Watch({"k": PRINT}).before(step)] == ["due"]


def test_a_trigger_is_due_and_never_broken():
    check = {"kind": "trigger", "prompt": "migration", "path": "db/", "command": ["alembic", "tool:Skill deploy"]}
    watch = Watch({"k": check}, ROOT)
    told = [*steps("read db/a >> $ uv run alembic up >> $ ls >> say x"), Step("other", tool="Skill", command="deploy")]
    assert [[finding.state for finding in watch.before(step)] for step in told] == [["due"], ["due"], [], [], ["due"]]
    assert watch.prompt("a Migration") and not watch.prompt("immigration") and not breakable(check)


def test_a_check_is_broken_only_by_what_it_forbids():
    watch = Watch({"k": {"kind": "reply", "never": "TODO"}})
    assert watch.before(Step("other", tool="mcp__notes__add", text="TODO")) == []
    assert watch.before(Step("stop", text="TODO"))[0].state == "broken"


@pytest.mark.parametrize("check", CHECKS)
def test_a_sound_check_has_no_flaw_and_a_description(check):
    assert problems(check) == [] and flaw(check) == "" and normal(normal(check)) == normal(check)
    assert describe(check).startswith(("After", "Before", "Fires"))


@pytest.mark.parametrize("pattern", [r"/^\s*assert\b.*\bsecret\b/", r"/old[^.]{0,9}\bnews/", r"/def [^\x00-\x7F]/"])
def test_a_pattern_that_can_match_is_not_called_dead(pattern):
    assert flaw({"kind": "content", "never": pattern}) == ""


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ("pip", "lines of"),
        ({"never": "x"}, "no kind"),
        ({"kind": "command"}, "needs never"),
        ({"kind": "command", "never": "a && b"}, "more than one command"),
        ({"kind": "command", "never": [{"a": 1}]}, "must be a text"),
        ({"kind": "path", "never": "<source>"}, "not a named set"),
        ({"kind": "branch", "never": "main", "at": "merge"}, "not one of"),
        ({"kind": "reply", "max_words": "few"}, "whole number"),
        ({"kind": "sequence", "after": "src/"}, "needs run or change"),
    ],
)
def test_a_malformed_check_names_its_cause(check, cause):
    assert cause in problems(check)[0]


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text("a*/|'\" =<>-~.{,}", max_size=5), st.lists, max_leaves=3
)


@settings(max_examples=400)
@given(st.sampled_from(CHECKS), st.data())
def test_any_value_is_refused_in_words_or_works(check, data):
    check = check | {data.draw(st.sampled_from(sorted(normal(check)))): data.draw(values)}
    assert describe(check)
    if not problems(check):
        assert isinstance(flaw(check), str) and len(broken(check, " >> ".join(TOLD[::4]))) < len(TOLD)


def test_the_evaluator_imports_nothing_slow(request):
    code = (
        f"import sys; sys.path.insert(0, {str(request.config.rootpath)!r})\n"
        "from limbic_tui.checks import wake, watch\n"
        "from limbic_tui.core import step\n"
        "check = {'kind': 'content', 'never': '/a+b/'}\n"
        "assert watch.Watch({'k': check}).before(step.Step('command', command='echo aab > x'))[0].state == 'broken'\n"
        "print(sorted({'re', 'json', 'typing', 'shlex', 'fnmatch', 'enum'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-I", "-S", "-c", code], capture_output=True, text=True).stdout == "[]\n"
