import os

import pytest

from limbic_tui.agents import claude
from limbic_tui.agents.conversation import REPEATED, SUBAGENT, UNKNOWN
from limbic_tui.history.events import events
from limbic_tui.model.clock import stamp
from limbic_tui.replay.run import replay
from tests.agents.histories import SAMPLES, done, install, said, transcripts, turn_of, typed_session
from tests.builders import Chat, write_rows


def reading(chat):
    return claude.read(claude.source_of(chat.save()))


def queue(chat, operation, content=None):
    chat.rows.append({"type": "queue-operation", "operation": operation, "timestamp": stamp(chat.now)})
    chat.rows[-1] |= {"content": content} if content else {}
    return chat.wait(1)


def test_every_place_in_the_newest_client():
    install(claude)
    session = typed_session(claude)
    assert [pair for pair in said(session) if pair[0] != "typed"] == [
        ("denial", "use uv instead of pip"),
        ("approval", "name it better next time"),
        ("queued", "also never use tabs"),
        ("queued", "and use pytest"),
        ("command", "src"),
    ]
    assert turn_of(session, "src").prompt.command == "/check"
    assert "Traceback line" in turn_of(session, "fix this").prompt.text
    assert turn_of(session, "make a file").interrupted and session.turns[-1].compacted


@pytest.mark.parametrize(
    ("name", "outcomes"),
    [
        ("hook-deny", ["blocked", "ok"]),
        ("hook-ask", ["blocked", "ok"]),
        ("stop-block", ["blocked", "ok"]),
        ("api-error", []),
    ],
)
def test_a_scripted_session_has_steps_and_no_prompts(name, outcomes):
    (session,) = claude.read(claude.source_of(SAMPLES / "claude-print" / f"{name}.jsonl")).transcripts
    assert (session.headless, said(session)) == (True, [])
    assert [step.outcome for step in session.steps()] == outcomes


@pytest.mark.parametrize(
    "marks",
    [
        {"isMeta": True},
        {"isSidechain": True},
        {"isCompactSummary": True},
        {"origin": {"kind": "peer"}},
        {"promptSource": "system"},
        {"entrypoint": "sdk-py"},
    ],
)
def test_marked_rows_are_not_the_persons(marks):
    read = reading(Chat().prompt("add a cart").reply("Done.").prompt("no, never do that", **marks).reply("Sorry."))
    assert said(read.transcripts[0]) == [("typed", "add a cart")]
    assert read.set_aside.total() == 1


@pytest.mark.parametrize("entrypoint", ["claude-vscode", "claude-desktop", "sdk-ts"])
def test_people_type_through_front_ends(entrypoint):
    assert said(Chat().prompt("hello", entrypoint=entrypoint, promptSource="sdk").transcript()) == [("typed", "hello")]


def test_older_forms():
    blocks = [{"type": "image", "source": {"data": "AAAA"}}, {"type": "text", "text": "match this"}]
    note = "use the other one\n\nNote: The user's next message may contain a correction."
    chat = Chat().prompt(blocks).denied("make", note).reply("OK.")
    chat.denied("make", "The user wants to clarify these questions.")
    chat.prompt("<user-memory-input>tabs, not spaces</user-memory-input>")
    chat.prompt("<command-name>/model</command-name>\n<command-args>opus</command-args>")
    assert said(chat.transcript()) == [
        ("typed", "match this"),
        ("denial", "use the other one"),
        ("memory", "tabs, not spaces"),
    ]


def test_one_refusal_of_several_calls_is_one_prompt():
    chat = Chat().prompt("clean up").denied("rm a", "keep them").denied("rm b", "keep them")
    chat.rows[2], chat.rows[3] = chat.rows[3], chat.rows[2]
    assert said(chat.transcript())[1:] == [("denial", "keep them")]
    assert [step.outcome for step in chat.transcript().steps()] == ["denied", "denied"]


def test_only_free_text_answers_are_the_persons():
    asked = {"questions": [{"question": "Which?", "options": [{"label": "Red, or pink"}, {"label": "Blue"}]}]}
    chat = Chat().prompt("paint it")
    for answer in ('"Blue"', '"Red, or pink, Blue, and a thin line"', '"Blue" user notes: but darker'):
        chat.call(
            "AskUserQuestion", asked, f'User has answered your questions: "Which?"={answer}. You can now continue.'
        )
    assert said(chat.transcript())[1:] == [("answer", "and a thin line"), ("answer", "but darker")]


def test_a_message_typed_in_mid_turn_is_a_prompt():
    chat = Chat().prompt("tidy the tests").command("rm -r fixtures").queued("leave the fixtures alone").reply("OK.")
    before, after = chat.transcript().turns
    assert (after.prompt.id, after.prompt.via) == (chat.prompt_ids[1], "queued")
    assert [step.command for step in before.steps] == ["rm -r fixtures"]


def test_the_queue_gives_each_message_once():
    chat = Chat().prompt("go").command("make")
    queue(queue(chat, "enqueue", "only in the queue"), "remove").command("make")
    queue(queue(chat, "enqueue", "also an attachment"), "remove").queued("also an attachment").command("make")
    queue(queue(chat, "enqueue", "taken back"), "popAll", "taken back")
    queue(queue(chat, "enqueue", '{"task_id":"a1","task_type":"local_agent"}'), "remove").reply("Done.")
    queue(queue(chat, "enqueue", "also a row"), "dequeue").prompt("also a row").reply("Done.")
    assert [text for _, text in said(chat.transcript())] == [
        "go",
        "only in the queue",
        "also an attachment",
        "also a row",
    ]


def test_what_the_agent_schedules_for_itself_or_a_loop_repeats_is_not_typed():
    chat = Chat().prompt("watch CI").call("ScheduleWakeup", {"prompt": "check the run"}).prompt("check the run")
    for _ in range(20):
        chat.prompt("Take the next item of the plan. " * 10).reply("Done.").prompt("continue").reply("Done.")
    texts = [text[:8] for _, text in said(chat.transcript())]
    assert [texts.count(start) for start in ("check th", "Take the", "continue")] == [0, 4, 20]


def test_text_that_the_client_wrote_is_not_a_prompt():
    chat = Chat().prompt("start the job").reply("Started.")
    chat.prompt("<task-notification>stop: job 7 failed, do not retry</task-notification>").reply("It failed.")
    assert [turn.prompt and turn.prompt.text for turn in chat.transcript().turns] == ["start the job", None]


def test_limbics_own_text_is_ignored():
    rule = "<limbic>\n- Never use pip.\n</limbic>"
    chat = Chat().row("attachment", attachment={"type": "hook_additional_context", "content": [rule]})
    chat.prompt(f"add a cart\n{rule}").blocked("pip install x", "Never use pip.").reply("Done.")
    chat.prompt("Stop hook feedback:\nRun the tests.").reply("Ran them.")
    assert said(chat.transcript()) == [("typed", "add a cart")]
    assert [step.outcome for step in chat.transcript().steps()] == ["blocked", "blocked", "ok"]


def test_what_an_agent_or_a_script_sends_is_not_the_persons():
    chat = Chat().prompt("review it")
    for number in range(12):
        chat.subagent("Do not change any files.").command(f"ls {number}").reply("Seen.")
        chat.wait(60)
    read = reading(chat.reply("Fine.").prompt("thanks"))
    assert len(transcripts(claude)) == 1 and read.set_aside[SUBAGENT] == 12
    assert said(read.transcripts[0]) == [("typed", "review it"), ("typed", "thanks")]
    assert [step.kind for step in read.transcripts[0].turns[0].steps] == ["agent", "command"] * 12 + ["stop"]


@pytest.mark.parametrize("beside", [True, False])
def test_subagents_of_older_clients(beside):
    chat = Chat().prompt("look").command("ls")
    marks = {"isSidechain": True, "sessionId": chat.id}
    rows = [row | marks for row in Chat(start=chat.now).prompt("Search it.").command("find .").rows]
    chat.rows += [] if beside else rows
    path = chat.wait(60).reply("Done.").save()
    if beside:
        assert claude.source_of(write_rows(path.with_name("agent-1f.jsonl"), rows)).path == str(path)
    (session,) = transcripts(claude)
    assert [(step.command, bool(step.agent)) for step in session.steps()] == [
        ("ls", False),
        ("find .", True),
        ("", False),
    ]
    assert said(session) == [("typed", "look")]


def test_a_subagent_whose_session_is_gone_is_no_session():
    chat = Chat().prompt("look")
    chat.subagent("Search it.").reply("Found.")
    chat.save().unlink()
    assert transcripts(claude) == []


def test_steps_know_their_outcome_output_and_place():
    chat = Chat().prompt("go").command("make", "boom", fails=True).read("a.py")
    chat.branch, chat.cwd = "fix", "/w/shop/api"
    session = chat.command("make", "built").edit("a.py", "new", "old").transcript()
    assert [(s.outcome, s.output, s.branch, s.cwd) for s in session.steps()] == [
        ("failed", "Exit code 1\nboom", "main", "/w/shop"),
        ("ok", "", "main", "/w/shop"),
        ("ok", "built", "fix", "/w/shop/api"),
        ("ok", "", "fix", "/w/shop/api"),
    ]
    assert (session.cwd, session.branch) == ("/w/shop", "main")


def test_a_turn_that_is_still_running_has_no_stop():
    assert done(Chat().prompt("go").reply("Looking.", final=False).transcript()) == []


def test_a_message_over_several_rows_is_paid_once():
    chat = Chat().prompt("go").reply("First.", final=False).reply("Last.")
    for row, out in zip(chat.rows[1:], (5, 70), strict=True):
        row["message"] |= {
            "id": "m",
            "usage": {"input_tokens": 3, "cache_creation_input_tokens": 4, "output_tokens": out},
        }
    (turn,) = chat.transcript().turns
    assert (turn.tokens_in, turn.tokens_out, turn.opening, turn.reply) == (7, 70, "First.", "Last.")


def test_an_edited_resend_marks_what_it_abandons():
    chat = Chat().prompt("a").reply("A.").prompt("b").reply("B.").prompt("c").reply("C.")
    chat.prompt("b, but shorter", parentUuid=chat.rows[1]["uuid"])
    assert [turn.rewound for turn in chat.transcript().turns] == [False, True, True, False]


def test_repeated_and_unknown_rows_are_counted():
    chat = Chat().prompt("a").command("ls")
    chat.rows += [*chat.rows, {"type": "last-prompt", "lastPrompt": "a"}]
    read = reading(chat.row("telepathy", message={"role": "user", "content": "b"}))
    assert (said(read.transcripts[0]), len(done(read.transcripts[0]))) == ([("typed", "a")], 1)
    assert read.set_aside == {REPEATED: 3, UNKNOWN: 1}


def test_a_file_may_hold_several_sessions():
    chat = Chat("new", day=1).prompt("b")
    chat.rows[:0] = Chat("old").prompt("a").rows
    assert [(t.session, said(t)) for t in reading(chat).transcripts] == [
        ("old", [("typed", "a")]),
        ("new", [("typed", "b")]),
    ]


def test_rows_keep_their_order_whatever_their_times():
    chat = Chat().prompt("a").prompt("b", timestamp="2026-03-01T10:00:00+02:00").prompt("c", timestamp=None, uuid=None)
    turns = chat.prompt("d", timestamp="../../../../../../../..Z").transcript().turns
    assert [turn.ts for turn in turns] == ["2026-03-02T09:00:00.000Z"] + ["2026-03-01T08:00:00.000Z"] * 3
    assert len({turn.id for turn in turns}) == 4


def test_odd_unicode_does_not_stop_the_reading():
    turn = Chat().prompt("drop the \ud83e icon", uuid="a\udc00").command("ls", "\ud83e " * 900).transcript().turns[0]
    assert (turn.prompt.id, turn.prompt.text) == ("a\ufffd", "drop the \ufffd icon")
    assert turn.steps[0].output.startswith("\ufffd \ufffd")


def listed(*entries):
    rows = [
        {"display": text, "timestamp": 1_760_000_000_000 + minutes * 60_000, "project": "/w/shop"}
        for minutes, text in entries
    ]
    return write_rows(claude.history_folder(os.environ).with_name("history.jsonl"), rows)


def test_the_list_of_prompts_is_cut_into_sessions_at_pauses():
    listed(
        (0, "add a cart"),
        (0, "add a cart"),
        (1, "!ls"),
        (2, "/clear"),
        (3, "/fix the total"),
        (900, "/etc/hosts is wrong"),
    )
    first, second = transcripts(claude)
    assert said(first) == [("history", "add a cart"), ("history", "the total")]
    assert said(second) == [("history", "/etc/hosts is wrong")]
    assert first.session != second.session and first.cwd == "/w/shop"


def test_the_list_adds_only_what_no_transcript_has(home):
    install(claude).with_name("history.jsonl").write_bytes((SAMPLES / "claude" / "history.jsonl").read_bytes())
    replay(home)
    assert [event.text for event in events(home) if event.via == "history"] == ["fresh start"]


def test_a_message_that_was_read_while_it_waited_is_stored_once(home):
    chat = queue(Chat().prompt("go").command("make"), "enqueue", "and use pytest")
    chat.save()
    replay(home)
    queue(chat.reply("Done."), "dequeue").prompt("and use pytest").reply("Done.").save()
    replay(home)
    assert [event.id for event in events(home)] == chat.prompt_ids
