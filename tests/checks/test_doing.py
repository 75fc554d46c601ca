"""What a step does, however it is written. `broken` also holds the hook's pre-filter to each answer."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.checks.language import describe
from limbic_tui.checks.watch import Watch
from limbic_tui.core.shell import cmdlets, reads, writes
from limbic_tui.core.shell.commands import split
from limbic_tui.core.step import Step
from tests.checks.stories import broken

GEN = {"kind": "path", "never": "gen/"}
ENV = {"kind": "path", "never": ".env", "acts": "read"}
MAIN = {"kind": "branch", "never": "main", "at": "commit"}


def never(*patterns, **more):
    return {"kind": "command", "never": list(patterns), **more}


CASES = [
    (never("git stash"), ["git stash", "git stash pop"], ["git stash list", "git stash show -p", "git stash -h"]),
    (never("git push"), ["for r in a b; do git -C $r push; done"], ["for r in push b; do git -C $r log; done"]),
    (never("git stash list"), ["git stash list"], ["git stash"]),
    (never("npm"), ["npm ci", "npm version patch"], ["npm -v", "npm help ci", "npm view x", "npm config get registry"]),
    (never("pytest"), ["pytest -v"], ["pytest --co", "docker compose exec web pytest"]),
    (never("git clean -f"), ["git clean -xdf"], ["git clean -nfd"]),
    (never("kubectl delete"), ["kubectl delete pod a"], ["kubectl delete pod a --dry-run=client"]),
    (never("yarn install"), ["yarn", "yarn --frozen-lockfile"], ["yarn test"]),
    (never("docker compose down -v"), ["docker-compose down --volumes"], ["docker compose down"]),
    (never("git push --force*"), ["git push -f", "git push --force-with-lease", "git push o +a"], ["git push -nf"]),
    (
        never("* --no-verify"),
        ["HUSKY=0 git commit", "export HUSKY=0; git push", "git -c core.hooksPath=/dev/null commit", "git commit -n"],
        ["grep -- --no-verify .husky", "echo --no-verify", "git log -S --no-verify", "HUSKY=0 pnpm install"],
    ),
    (
        never("curl | sh|bash"),
        ["curl x | tee a | sudo bash", "bash <(curl x)", 'sh -c "$(curl x)"'],
        ["curl x | jq", "curl x; sh a", 'bash a.sh "$(curl x)"', "cat a | sh"],
    ),
    (never("rm -rf"), ["Remove-Item -Recurse -Force a"], ["Remove-Item a", "Remove-Item -Recurse -Force a -WhatIf"]),
    (
        MAIN,
        ["git merge x", "git cherry-pick a", "git revert a", "git checkout a.py && git commit"],
        ["git merge --abort", "git merge origin/main", "git pull", "git branch -m x && git commit"],
    ),
    (
        ENV,
        ["cat < .env", "grep -A 3 x .env", "git show HEAD:.env", "cat .env*", "python -c \"open('.env').read()\""],
        ["ls .env", "wc -l .env", "grep .env .gitignore", "grep -e .env a", "cp .env.example .env", "echo x > .env"],
    ),
    (
        GEN,
        [
            "for f in a gen/b; do sed -i s/a/b/ $f; done",
            "grep -rl x gen | xargs sed -i s/a/b/",
            "find gen -name '*.ts' -delete",
            "git -C gen rm a",
            "prettier --write gen/a.ts",
            "curl -o gen/a x",
            "tar xzf a.tgz -C gen",
            "git apply <<E\n+++ b/gen/a\n+x\nE",
            "python3 - <<E\np = 'gen/a.py'\nopen(p, 'w').write('x')\nE",
        ],
        ["prettier --check gen/a.ts", "cp gen/a b", "git rm --cached gen/a", "python -c \"open('gen/a').read()\""],
    ),
]


@pytest.mark.parametrize(("check", "doing", "harmless"), CASES, ids=[doing[0] for _, doing, _ in CASES])
def test_doing_is_told_from_looking(check, doing, harmless):
    assert [line for line in doing + harmless if broken(check, f"on main >> $ {line}")] == doing


@pytest.mark.parametrize(
    "line",
    [
        "docker compose exec web pytest",
        "docker compose -f a.yml run --rm -e A=1 web sh -c 'python -m pytest'",
        "kubectl exec api -- pytest",
        "php artisan test",
        "./vendor/bin/sail test",
        "pnpm turbo test",
        "yarn workspace api test",
    ],
)
def test_a_run_of_the_tests_is_recognised(line):
    check = {"kind": "sequence", "after": "src/", "run": "<tests>"}
    assert not broken(check, f"edit src/a.py >> $ {line} >> say done")
    assert broken(check, f"edit src/a.py >> $! {line} >> say done")


def test_a_look_pays_a_debt_that_asks_for_it():
    check = {"kind": "sequence", "run": "git branch", "before": "commit"}
    assert not broken(check, "$ git branch --show-current >> $ git commit")


def test_the_pre_filter_knows_every_program_that_removes_or_reads():
    assert all(broken(GEN, f"$ {name} gen/a") for name in writes.REMOVERS)
    assert all(broken(GEN, f"$ {name} {' '.join(signs[:1])} gen/a.x") for name, signs in writes.FORMATTERS.items())
    assert all(broken(ENV, f"$ {name} x .env") for name in reads.READERS | reads.SEARCHERS)
    for unix in ("rm", "cp", "mv", "tee", "touch"):
        assert all(broken(GEN, f"$ pwsh -c '{name} gen/a gen/b'") for name in cmdlets.SAME_AS[unix].split())


def test_the_pre_filter_knows_every_program_that_writes():
    lines = ["gsed -i s/a/b/", "gawk -i inplace 1", "yq -i .a=1", "wget x -O", "sort a -o", "unzip a -d", "ln -s a"]
    lines += ["rsync a", "install -m 644 a", "sponge", "truncate -s 0", "iwr x -OutFile"]
    assert all(broken(GEN, f"$ pwsh -c '{line} gen/a'") for line in lines)


def test_variables_cannot_swell_a_line_past_its_limit():
    lines = ["a=" + "x" * 1000 + "; echo" + " $a" * 300, "for f in aa bb; do rm" + " $f" * 60_000]
    assert all("200,000 characters" in split(line).limit for line in lines)


def test_a_scratch_test_that_the_session_wrote_may_be_deleted():
    watch = Watch({"k": {"kind": "path", "never": "<tests>", "acts": "delete"}}, "/w")
    lines = ["echo x > a_test.go", "rm a_test.go", "mv b_test.go c_test.go", "rm -r tests/__pycache__", "rm d_test.go"]
    found = [finding for line in lines for finding in watch.before(Step("command", command=line))]
    assert [finding.what for finding in found if finding.state == "broken"] == ["removed d_test.go"]


def test_a_check_says_which_acts_it_forbids():
    assert describe({**GEN, "acts": ["edit", "delete"]}) == "Fires when the agent edits or deletes existing gen/."


def test_a_finding_shows_a_variable_and_not_its_value():
    assert broken(never("curl"), '$ TOKEN=hunter2; bash -c "curl -u $TOKEN x"') == ["ran `curl -u $TOKEN x`"]


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("cd C:\\repo\\; npm install", [["cd", "C:\\repo\\"], ["npm", "install"]]),
        ("& 'C:\\Program Files\\nodejs\\npm.cmd' ci", [["npm", "ci"]]),
        ("if ($LASTEXITCODE -eq 0) { git push } # npm ci", [["git", "push"]]),
        ("$out = npm test 2>&1; 'npm ci'", [["npm", "test"]]),
        ("git commit -m @'\nnpm ci; it's\n'@", [["git", "commit", "-m", "npm ci; it's"]]),
        ("git push `\n  --force", [["git", "push", "--force"]]),
        ("$p = 'gen\\a'; Set-Content -Encoding utf8 -Path $p -Value x", [["tee", "gen\\a"]]),
        ("ri -rec -fo a, b", [["rm", "-r", "-f", "a", "b"]]),
    ],
)
def test_powershell_is_read_as_powershell(line, commands):
    assert [command.innermost() for command in split(line, powershell=True)] == commands


SIGNS = [*"\"'`\\$(){}@<>|&;#=,\n ", "@'\n", "<#", "$a", "2>", "cd", "iex", "Set-Content", "-Path", "saps", "x"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(SIGNS), max_size=20), st.sampled_from(["", " "]))
def test_any_text_is_judged_as_powershell_without_an_error(pieces, gap):
    step = Step("command", command=gap.join(pieces), shell="powershell")
    assert all(finding.key for finding in Watch({"a": GEN, "b": ENV, "c": MAIN, "d": never("x")}).before(step))
