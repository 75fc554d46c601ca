"""Reads one event, passes it to its handlers and prints their answer. Any trouble is logged and ends in exit 0."""

from __future__ import annotations

import sys
import time

from limbic_tui.core import hook_files, quick_json
from limbic_tui.core.agent_table import DEFAULT, TABLE
from limbic_tui.hook.call import Call, Reply, log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from limbic_tui.core.quick_json import Data

    Work = list[tuple[str, Call]]  # each handler to run, with its call

# Each handler is `module.function(call, reply)` in this folder. Only the modules of the event at hand are imported.
HANDLERS = {
    "SessionStart": ("start.session", "start.after_compaction", "start.recall", "start.notice", "ending.catch_up"),
    "SubagentStart": ("start.subagent",),
    "UserPromptSubmit": ("offer.prompt", "steps.prompt", "recall.prompt", "guess.prompt"),
    "PreToolUse": ("steps.before",),
    "PostToolUse": ("steps.after",),
    "PostToolUseFailure": ("steps.after",),
    "Stop": ("steps.stop", "ending.turn", "ending.catch_up"),
    "SubagentStop": ("steps.stop",),
    "PreCompact": ("ending.start_replay",),
    "SessionEnd": ("ending.start_replay",),
    "LimbicDoctor": ("probe.answer",),
}
NAME_LIMIT = 40  # characters of an unknown agent's name that are logged
DEADLINE = 8  # seconds; under the timeout that `limbic install` registers, so that the agent sees no failure
GAVE_UP = f"limbic: the hook gave up after {DEADLINE} seconds, so your rules may not have been applied here."
FAILED = "limbic: the hook failed, so your rules may not have been applied here. `limbic doctor` says more."


class Overdue(BaseException):
    """The deadline has come. It is no `Exception`, so that no handler catches it."""


def handle(
    payload: Data,
    home: str,
    *,
    agent: str = DEFAULT,
    env: Mapping[str, str] | None = None,
    now: float | None = None,
    draw: Callable[[str, str], float] | None = None,
    spawn: Callable[[list[str]], object] | None = None,
) -> Data | None:
    """The answer to an event, or None for silence.

    `draw(session, rule)` gives a number from 0 to 1, and the rule is held out if that is under its share.
    `spawn(arguments)` starts a limbic command and does not wait for it.
    """
    if hook_files.too_new(home):
        starts = payload.get("hook_event_name") == "SessionStart"
        return {"systemMessage": f"limbic: {hook_files.TOO_NEW}"} if starts else None
    now = time.time() if now is None else now
    row = TABLE.get(agent)
    if row is None:
        log(home, now, "", f"the hook was registered for an unknown agent, {agent[:NAME_LIMIT]!r}")
        return None
    if not row.event_names:
        call = Call(payload, home, row, env, now, draw)
        return _answer(call, _work(call), spawn)
    from limbic_tui.hook import dialect

    call = Call(dialect.translate_event(row, payload), home, row, env, now, draw)
    work = [] if dialect.is_unheard(call) else _work(call)
    if missed := dialect.missed_start(call):
        work[1:1] = _work(missed)  # after the one handler that may refuse a prompt
    message = _answer(call, work, spawn)
    return message and dialect.translate_answer(row, payload, message)


def _handlers(call: Call) -> tuple[str, ...]:
    """Only a call that names limbic pays for a look at whether it lifts a guard or answers an offer."""
    handlers = HANDLERS.get(call.event, ())
    if call.event == "PreToolUse" and isinstance(given := call.payload.get("tool_input"), dict):
        from limbic_tui.core.tools import command_argument

        if "limbic" in f"{command_argument(given)} {given.get('prompt')}".lower():
            return (*handlers, "decisions.before")
    return handlers


def _work(call: Call) -> Work:
    return [(name, call) for name in _handlers(call)] if call.session else []


def _run(name: str, call: Call, reply: Reply) -> None:
    module, _, function = name.rpartition(".")
    try:
        getattr(__import__(f"limbic_tui.hook.{module}", fromlist=[function]), function)(call, reply)
    except Exception as error:
        call.log("", error)
        if FAILED not in reply.notices:
            reply.notices.append(FAILED)


def _answer(call: Call, work: Work, spawn: Callable[[list[str]], object] | None) -> Data | None:
    """At the deadline, what the handlers have so far is still sent, since it is recorded as given."""
    reply = Reply()
    try:
        for name, its_call in work:
            _run(name, its_call, reply)
            if reply.reasons and call.event == "UserPromptSubmit":
                break  # the prompt does not reach the model, so nothing may be used up on it
        if call.brief and call.brief.get("warnings"):
            _run("warnings.tell", call, reply)
    except Overdue:
        call.log(f"gave up after {DEADLINE} seconds")
        reply.notices.append(GAVE_UP)
    for arguments in reply.commands:
        if spawn:
            spawn(arguments)
        else:
            from limbic_tui.hook.background import detach

            detach(call, arguments)
    return reply.message(call)


def main(arguments: list[str]) -> None:
    """Never returns."""
    home, agent = (*arguments, "", "")[:2]
    try:
        if answer := _answer_in_time(home, agent or DEFAULT):
            sys.stdout.buffer.write(quick_json.dumps(answer).encode() + b"\n")
            sys.stdout.buffer.flush()
    except BaseException as error:
        log(home, time.time(), "", "", error)
    finally:
        hook_files.system._exit(0)  # also saves the time that Python takes to shut down


def _answer_in_time(home: str, agent: str) -> Data | None:
    signals = sys.modules.get("_signal")  # already loaded, while `signal` would import `enum`
    alarm = getattr(signals, "alarm", None)  # on Windows the agent's own timeout does this job
    try:
        if signals and alarm:
            signals.signal(signals.SIGALRM, _give_up)
            alarm(DEADLINE)
        if payload := quick_json.loads(sys.stdin.buffer.read()):
            return handle(payload, home, agent=agent)
        log(home, time.time(), "", "the input is not a JSON object")
        return None
    except Overdue:
        log(home, time.time(), "", f"gave up after {DEADLINE} seconds")
        return {"systemMessage": GAVE_UP}
    finally:
        if alarm:
            alarm(0)


def _give_up(*_: object) -> None:
    raise Overdue
