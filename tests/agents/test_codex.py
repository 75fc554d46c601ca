import json
import os
import uuid

import pytest

from limbic_tui.agents import codex
from tests.agents.histories import done, install, said, transcripts, turn_of, typed_session
from tests.builders import write_rows

PATCH = "*** Begin Patch\n*** Update File: a.py\n@@\n-old\n+new\n*** End Patch"


def event(type, **fields):
    return {"type": "event_msg", "payload": {"type": type, **fields}}


def item(type, **fields):
    return {"type": "response_item", "payload": {"type": type, **fields}}


def turn(text):
    return [
        event("task_started", turn_id=str(uuid.uuid5(uuid.NAMESPACE_OID, text))),
        item("message", role="user", content=[{"type": "input_text", "text": text}]),
        event("user_message", message=text),
    ]


def call(id, name, given, output):
    return [
        item("function_call", call_id=id, name=name, arguments=json.dumps(given)),
        item("function_call_output", call_id=id, output=output),
    ]


def rollout(rows, day=2, **meta):
    id = str(uuid.uuid4())
    rows = [{"type": "session_meta", "payload": {"id": id, "cwd": "/w/shop", "source": "cli", **meta}}, *rows]
    path = codex.history_folder(os.environ) / f"2026/03/0{day}/rollout-2026-03-0{day}T09-00-00-{id}.jsonl"
    return write_rows(path, [{"timestamp": f"2026-03-0{day}T09:00:{n:02}.000Z", **row} for n, row in enumerate(rows)])


def read(path):
    return codex.read(codex.source_of(path)).transcripts[0]


def test_a_skill_is_a_command_and_a_variable_of_the_shell_is_not():
    session = read(rollout([*turn("$triage-issue 31"), *turn("then $tidy it"), *turn("$path is empty")]))
    assert said(session) == [("command", "31"), ("typed", "then $tidy it"), ("typed", "$path is empty")]
    assert [each.command for each in session.turns][:2] == ["$triage-issue", "$tidy"]


def test_the_newest_format():
    install(codex)
    session = typed_session(codex)
    assert ("queued", "also never use tabs") in said(session)
    assert [step for step in done(session) if step[0] != "stop"] == [
        ("command", "echo hi", "ok"),
        ("command", "echo pip install requests", "blocked"),
        ("edit", "a.py", "ok"),
    ]
    assert [step.outcome for step in turn_of(session, "finish up").steps] == ["blocked", "ok"]
    assert turn_of(session, "finish up").compacted
    assert [(t.headless, t.parent) for t in transcripts(codex)][1:] == [(True, ""), (True, session.session)]


def test_the_older_format():
    ide = "# Context from my IDE setup:\n\n## Open tabs:\n- a.py\n\n## My request for Codex:\nrename it"
    git = {"branch": "fix", "repository_url": "git@example.com:me/shop.git"}
    rows = [*turn(ide), event("agent_message", message="Done."), event("task_complete"), *turn("again")]
    session = read(
        rollout([*rows, event("turn_aborted", reason="interrupted"), event("thread_rolled_back", num_turns=1)], git=git)
    )
    assert said(session) == [("typed", "rename it"), ("typed", "again")]
    assert [(turn.interrupted, turn.rewound) for turn in session.turns] == [(False, False), (True, True)]
    assert (session.branch, session.remote) == ("fix", git["repository_url"])


def test_the_first_format_has_no_envelopes():
    context = "<environment_context>\n<cwd>/w/shop</cwd>\n</environment_context>"
    messages = [{"type": "message", "role": "user", "content": [{"text": text}]} for text in (context, "list it")]
    shell = {"type": "function_call", "name": "shell", "call_id": "c", "arguments": '{"command":["bash","-lc","ls"]}'}
    path = rollout([])
    write_rows(path, [{"id": "s", "timestamp": "2025-08-01T09:00:00.000Z"}, {"record_type": "state"}, *messages, shell])
    assert (read(path).cwd, said(read(path)), done(read(path))) == (
        "/w/shop",
        [("typed", "list it")],
        [("command", "ls", "")],
    )


@pytest.mark.parametrize(
    ("output", "outcome"),
    [
        ("Exit code: 0\nWall time: 1 seconds\nOutput:\nExit code: 3, rejected by user", "ok"),
        ("Chunk ID: 1\nProcess exited with code 2\nOutput:\nboom", "failed"),
        ('{"output":"boom","metadata":{"exit_code":1}}', "failed"),
        ("exec command rejected by user", "denied"),
        ("Command blocked by PreToolUse hook: no", "blocked"),
        ("aborted by user after 3s", ""),
    ],
)
def test_outcomes(output, outcome):
    assert done(read(rollout(call("c", "exec_command", {"cmd": "make"}, output)))) == [("command", "make", outcome)]


def test_a_slow_command_ends_in_a_later_poll():
    rows = call("a", "exec_command", {"cmd": "make"}, "Process running with session ID 7\nOutput:\n")
    rows += call("b", "write_stdin", {"session_id": 7}, "Process exited with code 1\nOutput:\nboom")
    assert [(step.outcome, step.output) for step in read(rollout(rows)).steps()] == [("failed", "boom")]


def test_calls_are_read_from_a_script_and_met_once():
    script = f"await tools.exec_command({{cmd: 'echo \"cmd: \\'x\\'\"'}}); await tools.apply_patch({json.dumps(PATCH)})"
    change = {"/w/shop/a.py": {"type": "update", "unified_diff": "@@\n-old\n+new"}}
    rows = [
        item("custom_tool_call", call_id="c", name="exec", input=script),
        event("patch_apply_end", call_id="exec-1", success=False, changes=change),
        event("exec_command_end", call_id="exec-2", command=["sh", "-c", "ls"], exit_code=0),
        item("custom_tool_call_output", call_id="c", output="Script completed\nOutput:\n"),
    ]
    assert done(read(rollout(rows))) == [
        ("command", "echo \"cmd: 'x'\"", "ok"),
        ("edit", "a.py", "failed"),
        ("command", "ls", "ok"),
    ]


def test_a_typed_answer_is_a_prompt():
    asked = {"questions": [{"options": [{"label": "Blue"}]}]}
    answers = json.dumps({"answers": {"a": {"answers": ["Blue"]}, "b": {"answers": ["ask the designer"]}}})
    assert said(read(rollout(call("c", "request_user_input", asked, answers)))) == [("answer", "ask the designer")]


def test_a_subagent_of_a_later_day_joins_its_parent():
    own = [*turn("review it"), *call("a", "exec_command", {"cmd": "ls"}, "Exit code: 0")]
    parent = rollout(own)
    source = {"subagent": {"thread_spawn": {"parent_thread_id": parent.stem[-36:]}}}
    rollout(
        [*own, *turn("Do not edit."), *call("b", "exec_command", {"cmd": "find ."}, "Exit code: 0")], 3, source=source
    )
    rollout(turn("The user said: review it"), source={"subagent": {"other": "guardian"}})
    assert len(transcripts(codex)) == 1 and said(read(parent)) == [("typed", "review it")]
    assert [(step.command, bool(step.agent)) for step in read(parent).steps()] == [("ls", False), ("find .", True)]


def test_a_fork_that_copies_its_parent_keeps_the_prompts_ids():
    parent = read(rollout(turn("no, the left panel")))
    copied = {"type": "session_meta", "payload": {"id": parent.session}}
    fork = read(rollout([copied, *turn("no, the left panel"), *turn("go on")], 3, forked_from_id=parent.session))
    assert fork.turns[0].id == parent.turns[0].id != fork.turns[1].id
    assert fork.parent == parent.session != fork.session


def test_a_repeated_token_count_is_paid_once():
    usage = {"input_tokens": 100, "cached_input_tokens": 60, "output_tokens": 5}
    counts = [event("token_count", info={"total_token_usage": usage, "last_token_usage": usage})] * 2
    (only,) = read(rollout([*turn("go"), *counts, event("token_count", info=None)])).turns
    assert (only.tokens_in, only.tokens_cached, only.tokens_out) == (40, 60, 5)
