"""A step is judged in the repository, and on the branch, where it really runs."""

import os

import pytest

from tests.hook.driver import NO_PIP, TEST_FIRST, Agent, accepted, decision, repository

MAIN = {"kind": "branch", "never": ["main"]}
OLD_ONLY = {"kind": "path", "never": ["migrations/"], "acts": ["edit", "delete"]}


@pytest.fixture
def other(user):
    folder = repository(user / "other")
    (folder / ".git/HEAD").write_text("ref: refs/heads/feature\n")
    return folder


def guard(home, check, **fields):
    accepted(home, "Keep to this.", level="guard", check=check, **fields)


def denied(agent, *lines):
    return [line for line in lines if decision(agent.bash(line))[0] == "deny"]


def writes(agent, path, text="x"):
    return decision(agent.send("PreToolUse", tool_name="Write", tool_input={"file_path": str(path), "content": text}))[
        0
    ]


INTO_SHOP = [
    "cd ~/shop && git commit -m x",
    "git -C ../shop commit -m x",
    'D="$HOME/shop"; cd "$D"; git merge feature',
    "pushd /; popd; env -C ../shop git commit",
    "git --git-dir=../shop/.git --work-tree=../shop commit",
    "cd ../shop/src && git push",
]


@pytest.mark.parametrize("is_global", [True, False])
def test_the_branch_is_that_of_the_folder_where_git_runs(home, shop, other, is_global):
    guard(home, MAIN, **({} if is_global else {"scope": str(shop)}))
    assert denied(Agent(home, other), *INTO_SHOP, "git commit -m x", "(cd ../shop); git commit") == INTO_SHOP
    assert not denied(
        Agent(home, shop),
        "cd ../other && git commit -m x",
        "git -C ../other push",
        "git worktree add wt -b x && cd wt && git commit",
        "git merge --ff-only origin/main",
        "cd $SOMEWHERE && git commit",
    )


def test_a_projects_rule_holds_in_that_project_wherever_the_session_began(home, user, shop, other):
    guard(home, NO_PIP, scope=str(shop))
    for start in (user, other):
        agent = Agent(home, start, session=start.name)
        assert denied(agent, "pip install x", f"cd {shop} && pip install x") == [f"cd {shop} && pip install x"]
    assert denied(Agent(home, shop), "cd ../other && pip install x", "pip install x") == ["pip install x"]


def test_a_tools_own_folder_may_be_relative(home, shop, other):
    guard(home, MAIN)
    given = {"command": "git commit", "workdir": "../shop"}
    assert decision(Agent(home, other, name="opencode").send("PreToolUse", tool_name="bash", tool_input=given))[0]


def test_a_file_is_placed_in_the_repository_around_it(home, shop, other):
    guard(home, {"kind": "path", "never": ["/gen/"]}, scope=str(shop))
    assert [writes(Agent(home, other), top / "gen/a.py") for top in (shop, other)] == ["deny", None]
    assert [writes(Agent(home, shop), top / "gen/a.py") for top in (shop, other)] == ["deny", None]


def test_a_pattern_for_a_folder_outside_holds_though_that_is_a_repository(home, agent, other):
    guard(home, {"kind": "path", "never": ["~/other/"]})
    assert writes(agent, other / "a.md") == "deny"


def test_a_debt_that_began_in_another_project_is_owed_at_the_end(home, shop, other):
    guard(home, TEST_FIRST, scope=str(shop))
    agent = Agent(home, other)
    agent.edit("src/a.py")
    assert agent.stop() is None
    agent.edit("../shop/src/a.py")
    agent.bash("pytest", "PostToolUse")
    assert agent.stop()["decision"] == "block"


def test_a_file_that_the_session_made_is_not_an_existing_one(home, agent, shop):
    guard(home, OLD_ONLY)
    agent.start()
    (shop / "migrations").mkdir()
    (shop / ".git/index").write_bytes(b"DIRC\0\0\0\2...migrations/tracked.sql\0")
    for name, changed in (("tracked", agent.now + 5), ("older", agent.now - 5), ("own", agent.now + 5)):
        (shop / f"migrations/{name}.sql").touch()
        os.utime(shop / f"migrations/{name}.sql", (changed, changed))
    names = ("tracked", "older", "own", "new")
    assert [writes(agent, shop / f"migrations/{name}.sql") for name in names] == ["deny", "deny", None, None]


def test_lines_that_a_whole_file_write_keeps_are_not_the_agents(home, agent, shop):
    guard(home, {"kind": "content", "never": ["print("]})
    (shop / "a.py").write_text("print(1)\n")
    assert [writes(agent, shop / "a.py", text) for text in ("print(1)\nx = 1", "print(2)")] == [None, "deny"]


def test_codex_runs_powershell_on_windows_though_it_says_bash(home):
    guard(home, {"kind": "path", "never": ["gen/"]})
    assert denied(Agent(home, "C:\\repo", name="codex"), "echo x > gen\\a.py")


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("true; " * 2100 + "pip install x", "2,000 commands"),
        ("$(" * 45 + "pip install x" + ")" * 45, "40 levels"),
        ("eval " * 15 + "pip install x", "40 levels"),
        ("nice " * 15 + "pip install x", "12 wrappers"),
        ("cd " + "a/" * 600 + "; pip install -h", "1,024 characters"),
    ],
    ids=["commands", "brackets", "scripts", "wrappers", "folder"],
)
def test_a_limit_that_cuts_a_line_short_is_named(home, agent, line, limit):
    guard(home, NO_PIP)
    assert limit in agent.bash(line)["systemMessage"]


def test_a_regular_expression_that_runs_out_of_work_is_named(home, agent, shop):
    guard(home, {"kind": "content", "never": ["/a[ab]{200}c/"]})
    text = "".join(f"{number:b}" for number in range(3000)).translate(str.maketrans("01", "ab")) + " c"
    answer = agent.send("PreToolUse", tool_name="Write", tool_input={"file_path": str(shop / "a"), "content": text})
    assert "regular expression" in answer["systemMessage"] and decision(answer)[0] is None
