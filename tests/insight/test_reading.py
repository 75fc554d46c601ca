import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.core.asks import ASKS, OTHER, ask_of
from limbic_tui.history.project_files import file_at
from limbic_tui.insight.course.intent import INTENTS, intent_of, settled
from limbic_tui.insight.course.runs import alone
from limbic_tui.model.course import key_of
from limbic_tui.model.text import RECORD_LIMIT
from tests.builders import Chat
from tests.insight.made import changing, course, mending, run


def kinds(chat):
    return [moment.kind for moment in course(chat).moments]


def test_a_rewind_is_a_backtrack_only_if_it_undoes_work():
    def resent(chat):
        return chat.prompt("add a basket", parentUuid=chat.rows[1]["uuid"])

    assert kinds(resent(Chat().prompt("hello").reply("Hi.").prompt("add a cart").reply("Sure."))) == []
    assert kinds(resent(Chat().prompt("hello").reply("Hi.").prompt("add a cart").edit("cart.py"))) == ["backtrack"]


@pytest.mark.parametrize(
    ("prompt", "intent"),
    [
        ("Fix the crash on save", "bug fix"),
        ("add a wish list", "feature"),
        ("refactor the cart", "refactor"),
        ("why does the job fail?", "debugging"),
        ("update the README", "docs"),
        ("修复登录", "bug fix"),
        ("hello", "other"),
    ],
)
def test_intent(prompt, intent):
    assert intent_of(prompt) == intent


def test_the_files_settle_what_a_session_was_about():
    assert settled(["fix the wording"], ["docs/use.md"]) == "docs"
    assert settled(["read the docs, then add a cart"], ["cart.py"]) == "feature"


@given(st.text())
def test_any_prompt_has_an_intent_and_a_request(text):
    assert intent_of(text) in INTENTS
    assert ask_of(text) in (*ASKS, OTHER)


@pytest.mark.parametrize(
    ("path", "area"),
    [
        ("tax/eu/rates.py", "tax/"),
        ("src/shop/tax/rates.py", "src/shop/tax/"),
        ("cmd/till/scan/main.go", "cmd/till/scan/"),
        ("setup.py", "./"),
        ("uv.lock", None),
        ("/etc/hosts", None),
    ],
)
def test_areas(path, area):
    file = file_at(path, "/w/shop", "/w/shop", "/w/shop")
    assert (file and file.area) == area


@pytest.mark.parametrize(
    ("cwd", "project"),
    [
        ("/w/shop/.worktrees/ann/vat", "/w/shop"),
        ("/w/shop/.claude/worktrees/vat", "/w/shop"),
        ("/home/ann/.tool/worktrees/shop/vat", "/home/ann/.tool/worktrees/shop"),
    ],
)
def test_a_file_has_one_name_in_every_worktree(cwd, project):
    assert course(changing(0, "tax/rates.py", cwd=cwd), project).files == (key_of("tax/rates.py"),)


@pytest.mark.parametrize(
    ("added", "folder"),
    [
        ("ls", "/home/ann/.config/tool/worktrees/shop/vat"),
        ("ls", "/home/ann/.codex/worktrees/1f2e/shop"),
        ("git worktree add -b ann/vat ../till main", "/w/till"),
        ("cd /w/shop && git worktree add ~/trees/ann/vat", "/home/ann/trees/ann/vat"),
    ],
)
def test_an_edit_in_a_worktree_outside_the_repository_is_the_projects(added, folder):
    read = course(Chat(cwd="/w/shop").prompt("go").command(added).edit(f"{folder}/tax/rates.py"))
    assert (read.files, read.ending) == ((key_of("tax/rates.py"),), "unchecked")


def test_an_edit_elsewhere_and_a_commit_alone_are_not_nothing():
    other = Chat(cwd="/w/shop").prompt("go").command("cd /w/blog && git worktree add ../new").edit("/w/new/a.py")
    read = course(other)
    assert (read.files, read.counts["other files"], read.ending) == ((), 1, "elsewhere")
    assert course(Chat().prompt("commit").command("git commit -am done")).ending == "committed"


@pytest.mark.parametrize(
    ("output", "ending"),
    [
        ("=== 2 failed, 11 passed in 0.4s ===", "failing"),
        (" Test Files  1 failed (1)", "failing"),
        (" 3 pass\n 1 fail\n", "failing"),
        ("FAIL\tshop/tax\t0.4s", "failing"),
        ("Found 3 errors in 1 file", "failing"),
        ("error[E0282]: type annotations needed", "failing"),
        ("a.ts(1,2): error TS2304: no such name", "failing"),
        ("test result: ok. 10 passed; 0 failed; 0 ignored", "checked"),
        ("Found 2 errors (2 fixed, 0 remaining).", "checked"),
        (" 3 pass\n 0 fail\n", "checked"),
    ],
)
def test_a_summary_tells_of_a_failure_whose_exit_code_a_pipe_hid(output, ending):
    assert course(changing(0, "a.py").command("make test 2>&1 | tail", output)).ending == ending


@pytest.mark.parametrize(
    ("output", "suite"),
    [
        ("FAILED tests/test_cart.py::test_net - no", "tests/test_cart.py"),
        (" FAIL  src/cart.test.ts > adds tax", "src/cart.test.ts"),
        ("src/cart.test.ts:\n(fail) adds tax", "src/cart.test.ts"),
        ("--- FAIL: TestNet\n    cart_test.go:12: no", "cart_test.go"),
        ("---- cart::tests::net stdout ----", "cart::tests"),
    ],
)
def test_a_fix_names_the_file_of_its_test(output, suite):
    chat = Chat().prompt("go").command("make test", output, fails=True).edit("a.py").command("make test")
    read = course(chat)
    assert read.suites == ((read.moments[0].at, key_of(suite)),)
    assert msgspec.convert(msgspec.json.decode(msgspec.json.encode(read)), type(read)) == read  # as a pack is read


def test_earlier_sessions_alone_know_no_name_that_a_later_one_spelled():
    early, late = run(0, files=(key_of("a.py"),)), run(1, names=("a.py",))
    assert [alone(runs)[0].named(early.course.files) for runs in ([early, late], [early])] == [["a.py"], []]


def test_a_fix_names_its_test_and_its_file():
    read = course(mending(0))
    [moment] = read.moments
    assert (moment.kind, moment.about, moment.then) == ("fix", key_of("test_totals"), (key_of("tax/rates.py"),))
    assert (read.ending, read.tools["checks"]) == ("checked", (2, 1))


def test_waiting_for_ci_is_no_loop():
    waiting = Chat().prompt("go")
    for _ in range(4):
        waiting.command("gh pr checks 12", "pending", fails=True)
    assert kinds(waiting) == []


def test_a_backtrack_a_loop_and_a_false_lead():
    assert kinds(Chat().prompt("go").edit("a.py", "new", "old").edit("a.py", "old", "new")) == ["backtrack"]
    looping = Chat().prompt("go")
    for _ in range(3):
        looping.command("./deploy", "no", fails=True)
    assert kinds(looping) == ["loop"]
    astray = Chat().prompt("go").command("pytest", fails=True).edit("a.py").command("pytest", fails=True)
    read = course(astray.edit("b.py").command("pytest"))
    assert [m.then for m in read.moments if m.kind == "lead"] == [(key_of("a.py"),)]


def test_where_steady_progress_broke():
    chat = Chat().prompt("go")
    for number in range(12):
        chat.edit(f"cart/part{number}.py")
    read = course(chat.command("pytest", fails=True))
    assert [(m.kind, m.steps, m.then) for m in read.moments] == [("break", 12, (key_of("cart/part11.py"),))]
    assert read.ending == "failing"


def test_endings():
    assert course(changing(0, "a.py")).ending == "unchecked"
    assert course(changing(0, "a.py").command("git commit -m 'tests'")).ending == "committed"
    assert course(changing(0, "a.py").prompt("more").edit("b.py").interrupt()).ending == "interrupted"


def test_a_message_in_several_rows_counts_its_tokens_once():
    chat = Chat().prompt("hello").reply("One.")
    chat.rows.append(chat.rows[-1] | {"uuid": "second-block"})
    assert [(leg.fresh, leg.out) for leg in course(chat).legs] == [(900, 240)]


def test_a_course_keeps_little_text_and_no_secret():
    secret = "ghp_" + "a1B2" * 9
    read = course(changing(0, f"keys/{secret}.py", *(f"cart/a_long_name_{number}.py" for number in range(60))))
    assert sum(map(len, read.names)) <= RECORD_LIMIT
    assert secret not in msgspec.json.encode(read).decode()
