import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.decide.memories import edit, pin
from limbic_tui.detect.salience import of_statement
from limbic_tui.memory.merged import room
from tests.builders import Chat
from tests.memory.stories import CENTS, FAILURE, REDIS, files_holding, mended, read, said


@pytest.mark.parametrize(
    ("prompt", "kind", "topic"),
    [
        (REDIS, "fact", "decision"),
        ("ok, let's go with Postgres for the sessions. now add the table", "fact", "decision"),
        ("Let's switch the queue to SQS because jobs got lost.", "fact", "decision"),
        ("The queue is Redis.", "fact", "note"),
        ("From now on never edit CHANGELOG.md, because the bot writes it.", "opinion", "preference"),
        ("我们决定用 Redis 做任务队列，因为已经在用了。", "fact", "decision"),
    ],
)
def test_a_statement_is_kept_with_its_type(home, shop, prompt, kind, topic):
    chat = said(shop, prompt)
    (memory,) = read(home, chat)
    assert (memory.kind, memory.topic, memory.basis, memory.by) == (kind, topic, "observed", "person")
    assert (memory.project, memory.sources) == (str(shop), (chat.prompt_ids[0],))
    assert memory.text in prompt and "add the table" not in memory.text
    assert bool(memory.confidence) == (kind == "opinion")


def test_a_leading_no_is_dropped_only_where_it_is_an_answer(home, shop):
    ban = "No tabs in Go templates, we decided that for good."
    assert [memory.text for memory in read(home, said(shop, ban, f"no, {REDIS}"))] == [ban, REDIS]


def test_routine_is_not_kept(home, shop):
    prompts = ("should we use Redis for the queue?", "let's go with option 2", "let's use Nix", "run the tests, please")
    chat = said(shop, *prompts).command("git status").command("ls").read("a.py")
    chat.edit("a.py").command("cargo check", "error[E0308]: mismatched types", fails=True)
    assert read(home, chat.edit("a.py").command("cargo check")) == []


def test_what_needs_its_conversation_is_not_kept(home, shop):
    prompts = (
        "let's go with Caddy on the small box",
        "write the notes up, and let's use Caddy for TLS",
        'From now on never say "Welcome to the shop.',
        "From now on never edit Makefile and the",
    )
    cause = (
        "Root cause: the `Rate` class in `billing/rates.py` was missing the `region` field, so each total came to 0."
    )
    assert read(home, said(shop, *prompts).prompt("why?").reply(cause)) == []


def test_a_failure_is_kept_with_its_fix(home, shop):
    (memory,) = read(home, mended(shop))
    assert (memory.kind, memory.topic, memory.files) == ("experience", "fix", ("billing/tax.py",))
    assert "test_split" in memory.text and "TypeError" in memory.text
    assert {"surprise", "novelty", "reward"} <= set(memory.signals)


def test_a_failure_that_nothing_mended_is_not(home, shop):
    assert read(home, said(shop, "test it").command("pytest", FAILURE, fails=True).edit("a.py")) == []


def test_a_test_that_broke_after_a_change(home, shop):
    chat = said(shop, "round it").command("pytest", "9 passed").edit("billing/round.py")
    (memory,) = read(home, chat.command("pytest", FAILURE, fails=True).edit("billing/tax.py").command("pytest"))
    assert memory.topic == "regression" and "broke after a change to billing/round.py" in memory.text


def test_a_command_that_put_it_right(home, shop):
    chat = said(shop, "test it").command("pytest", "refused", fails=True).command("docker compose up -d")
    chat.command("pytest").command("python tool.py", "python: command not found", fails=True).command("python3 tool.py")
    assert [memory.text for memory in read(home, chat)] == [
        "`pytest` failed, and passed after running `docker compose up`.",
        "`python` was not found; `python3` worked.",
    ]


def test_an_install_is_kept_with_its_package(home, shop):
    chat = said(shop, "test it").command("pnpm test", "no coverage", fails=True).command("pnpm add -D c8 2>&1 | tail")
    assert "after running `pnpm add -D c8`." in read(home, chat.command("pnpm test"))[0].text


@pytest.mark.parametrize("begun", [False, True])
def test_a_failure_with_no_error_is_kept_only_if_the_session_found_it_so(home, shop, begun):
    chat = said(shop, "test it").edit("api/cart.go") if begun else said(shop, "test it")
    chat.command("go test ./...", "--- FAIL: TestSplit", fails=True).edit("billing/tax.go").command("go test ./...")
    assert len(read(home, chat)) == (not begun)


def test_a_fix_that_changed_the_test_too_is_not_kept(home, shop):
    chat = said(shop, "test it").command("pytest", FAILURE, fails=True).edit("billing/tax.py").edit("tests/test_tax.py")
    assert read(home, chat.command("pytest")) == []


def test_a_cause_that_the_agent_found_stays_marked_as_its_words(home, shop):
    reply = (
        "## Root cause\n\n`sync_orders` read the cursor before the commit, not after it. So each restart "
        "skipped a page. Let me fix that."
    )
    (memory,) = read(home, Chat(cwd=shop).prompt("orders go missing").reply(reply))
    assert memory.unapproved and memory.topic == "cause" and memory.text.endswith("skipped a page.")


def test_reading_a_transcript_again_keeps_what_the_person_did(home, shop):
    chat = said(shop, REDIS)
    (first,) = read(home, chat)
    edit(home, first.id, "The job queue is Redis 7.")
    pin(home, first.id)
    kept = read(home, chat.prompt(CENTS))
    assert [(memory.text, memory.pinned) for memory in kept] == [("The job queue is Redis 7.", True), (CENTS, False)]


def test_a_secret_is_not_kept(home, shop):
    key = "sk-ant-api03-" + "a1B2" * 12
    (memory,) = read(home, said(shop, f"We decided to use the key {key} for Staging, because it has a cap."))
    assert "redacted" in memory.text and room(memory) >= 0 and not files_holding(home, key)


def test_a_task_notification_gives_no_memory(home, shop):
    assert read(home, said(shop, f"<task-notification>\n<summary>{REDIS}</summary>\n</task-notification>")) == []


def test_a_prompt_to_a_subagent_gives_no_memory(home, shop):
    chat = said(shop, "look around")
    chat.subagent(REDIS).reply("Seen.")
    assert read(home, chat) == []


def test_a_fork_does_not_count_a_memory_again(home, shop):
    chat = said(shop, REDIS)
    (memory,) = read(home, chat, chat.fork().prompt("go on"), chat.fork().prompt("go on"), dreaming=True)
    assert memory.sessions == 1 and not home.rules.all()


def test_a_decision_typed_in_mid_turn_is_kept(home, shop):
    (memory,) = read(home, Chat(cwd=shop).prompt("add jobs").command("ls").queued(REDIS).reply("Done."))
    assert memory.text == REDIS


def test_half_a_character_is_replaced_and_the_memory_can_be_recalled(home, shop, limbic):
    (memory,) = read(home, said(shop, "We decided to use the \ud83e icon for Checkout, because it is small."))
    assert "\ufffd" in memory.text and limbic("recall", "checkout \ud83e", "--json").json[0]["id"] == memory.id


def test_a_memory_outlives_its_transcript(home, shop):
    chat = said(shop, REDIS)
    kept = read(home, chat)
    chat.save().unlink()
    assert kept and read(home, said(shop, "hello", day=1)) == kept


@given(st.text(max_size=400), st.floats(0, 1))
def test_salience_is_at_most_one_and_a_question_has_none(sentence, prior):
    assert of_statement(sentence, prior, set()).total <= 1
    assert of_statement(f"{sentence}?", prior, set()).total == 0
