import fnmatch
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.checks import texts
from limbic_tui.checks.commands import runs
from limbic_tui.checks.cues import cues
from limbic_tui.checks.globs import Place, fits
from limbic_tui.checks.language import problems
from limbic_tui.checks.wake import wakes
from limbic_tui.core.shell.commands import split
from limbic_tui.core.step import Step


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        (
            "git push --force",
            "git -C x push origin -f; git push --force=1; git push -uf",
            "git push --force-with-lease",
        ),
        (
            "git push",
            "git --no-pager push; /usr/bin/git push",
            "git stash push; git commit -m push; git push --dry-run",
        ),
        ("git -C api diff", "git -C api diff --stat", "git diff"),
        ("git commit -C", "git commit -C HEAD", "git -C x commit"),
        ("git commit --no-verify", "git commit -nm x", "git commit -m --no-verify; git commit -m '-n'"),
        ("rm -rf", "rm -fr a; rm -r -f a; rm -Rf a; rm --recursive --force a", "rm -r a; rm a-rf"),
        ("make clean", "make all clean; make -C x clean; make -j 4 clean", "make cleanup; make -C clean all"),
        ("npm test", "npm run test; npm t; npm -w a test", "npm run test:e2e; npm install test; pnpm test"),
        ("bun test", "bun test a.ts", "bun run test"),
        ("npm run lint", "npm run lint -- --fix", "npm run build"),
        ("npm run", "npm run build; npm -w a run lint", "npm install; npm install run; pnpm run build"),
        ("npm add|run", "npm i x; npm install; npm run build", "npm test"),
        ("npm install", "npm i x; npm add x", "npm info install"),
        ("pip install", "pip3.12 install x; python -m pip -q install x", "uv pip install x; pip list; pipx install x"),
        ("python3", "python3 x", "python x"),
        ("kubectl delete", "kubectl -n prod delete pod", "kubectl get delete"),
        ("git add .", "git add a .; git add ./", "git add ./a; git add .env"),
        ("./scripts/check.sh", "bash scripts/check.sh; /w/scripts/check.sh", "cat scripts/check.sh"),
        ("gh pr create --title=fix*", "gh pr create --title 'fix: x'", "gh pr create --title 'feat: fix'"),
        ("CI=1 pytest", "CI=1 pytest; env CI=1 pytest", "pytest"),
        (
            "<tests>",
            "go test ./...; mise run test:ci; npx vitest; uv run pytest; nix develop -c cargo test",
            "go build; pytest --version; test -f x",
        ),
    ],
)
def test_command_patterns(pattern, matching, other):
    assert [command for command in split(matching) if not runs([pattern], command)] == []
    assert [command for command in split(other) if runs([pattern], command)] == []
    listed = cues({"kind": "command", "never": pattern}, guard=True)
    assert all(wakes(listed, Step("command", command=line)) for line in matching.split("; "))


@pytest.mark.parametrize(
    ("pattern", "matching", "other"),
    [
        ("gen/", "gen/a src/gen/b/c /gen/app/src/../gen/a .claude/worktrees/x/gen/a", "gen regen/a src/a /tmp/gen/a"),
        ("/gen/", "gen/a .claude/worktrees/x/gen/a", "src/gen/a"),
        ("src/**/*.ts", "src/a.ts web/src/a/b/c.ts", "src/a.tsx a.ts"),
        ("*.lock", "uv.lock a/Cargo.LOCK", "lock a.lock.md"),
        ("~/notes/", "/home/a/notes/x ~/notes/x", "notes/x"),
        ("~$*.docx", "docs/~$plan.docx", "docs/plan.docx /tmp/a"),
        ("/etc/", "/etc/hosts", "a/etc/b"),
        ("<tests>", "a_test.go tests/x.json a.spec.ts src/FooTest.java", "src/latest.py backtest.py docs/test.md"),
        ("<code>", "a.py a/b.tsx", "a.md .scratch/a.py /tmp/a.py"),
    ],
)
def test_path_patterns(pattern, matching, other):
    def among(paths):
        return [Place(path, "/gen/app", "/gen/app").among([pattern]) for path in paths.split()]

    assert all(among(matching)) and not any(among(other))


def test_a_windows_path_is_placed_in_its_project():
    assert Place("e:\\Mes projets\\gen\\a.py", "E:\\Mes projets", "E:\\Mes projets").inside == "gen/a.py"


@given(st.text("ab*", max_size=7), st.text("ab", max_size=7))
def test_a_star_means_what_it_does_to_fnmatch(pattern, word):
    assert fits(pattern, word) == fnmatch.fnmatchcase(word, pattern)


def test_a_phrase_is_found_as_whole_words_in_any_case():
    assert texts.find(["todo"], "a\n# TODO: b") == "# TODO: b"
    assert texts.find(["todo", "print("], "todos = pprint(x)") is None
    assert texts.find(["测试"], "请运行测试吧")


def test_a_regular_expression_may_give_a_character_by_its_code():
    assert texts.find([r"/[\x22']\u6d4b[\U0001F600-\U0001F64F]/"], 'say "测😀') == 'say "测😀'
    assert texts.find([r"/\x22/"], "x22") is None


atom = st.sampled_from(["a", "b", "B", " ", ".", r"\.", r"\d", r"\w", r"\S", "[ab]", "[^a]", "[a-b1]", r"[\d.]"])
expression = st.recursive(
    atom | st.sampled_from(["^", "$", r"\b"]),
    lambda inner: (
        st.builds(str.format, st.sampled_from(["{}{}", "{}{}", "({}|{})", "(?:{})*{}", "{}({})+?"]), inner, inner)
        | st.builds(str.__add__, atom, st.sampled_from(["*", "+", "?", "{2}", "{1,2}", "{2,}"]))
    ),
    max_leaves=6,
)


@settings(max_examples=400)
@given(expression, st.text("abB1 .", min_size=1, max_size=8), st.booleans())
def test_a_regular_expression_matches_where_re_does(source, text, any_case):
    found = texts.find([f"/{source}/" + "i" * any_case], text)
    assert (found is not None) == bool(re.search(source, text, re.I if any_case else 0))


@settings(max_examples=300)
@given(st.text("a1()[]{}|*+?^$\\-,.:d", min_size=1, max_size=10))
def test_any_pattern_is_refused_in_words_or_runs(source):
    faults = problems({"kind": "content", "never": f"/{source}/"})
    assert faults[0].startswith("never: ") if faults else texts.find([f"/{source}/"], "a1-") in (None, "a1-")


@pytest.mark.parametrize("pattern", ["/^(a+)+$/", "/(a|aa)*b/", "/(.*)*.*.*=x/", "/" + "a?" * 40 + "a" * 40 + "c/"])
def test_a_pattern_that_would_stall_re_ends(pattern):
    assert texts.find([pattern], "a" * 20_000 + "!") is None


@pytest.mark.parametrize(
    "pattern", [r"/(a)\1/", "/a(?!b)/", "/(a{900}){900}/", "/" + "(" * 99 + ")" * 99 + "/", "/a(/"]
)
def test_a_pattern_that_cannot_be_run_in_linear_time_is_refused(pattern):
    assert "not a usable regular expression" in problems({"kind": "content", "never": pattern})[0]
