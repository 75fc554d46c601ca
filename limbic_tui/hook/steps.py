"""Sees whether a prompt, a tool call or the end of a turn concerns any rule. Most do not, and they end here."""

from __future__ import annotations

from limbic_tui.checks.wake import wakes, wakes_on_prompt
from limbic_tui.core import hook_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data
    from limbic_tui.core.step import Step
    from limbic_tui.hook.call import Call, Reply
    from limbic_tui.hook.enforce import InPlay


def prompt(call: Call, reply: Reply) -> None:
    from limbic_tui.hook import brief

    text = call.text("prompt")
    if woken := [rule for rule in brief.load(call)["rules"] if rule["cues"] and wakes_on_prompt(rule["cues"], text)]:
        from limbic_tui.core.task_fit import by_task
        from limbic_tui.core.typed import typed_words
        from limbic_tui.hook.enforce import InPlay

        if words := typed_words(text):
            InPlay(call, reply, by_task(woken, words)).prompt(words)


def before(call: Call, reply: Reply) -> None:
    steps = _steps(call, "")
    if play := _in_play(call, reply, steps):
        play.before(steps)


def after(call: Call, reply: Reply) -> None:
    steps = _steps(call, "failed" if _failed(call) else "ok")
    if play := _in_play(call, reply, steps):
        play.after(steps)


def stop(call: Call, reply: Reply) -> None:
    if call.event == "SubagentStop" and call.payload.get("agent_type") == "":
        return  # one of the agent's own helpers, such as the one that writes a summary
    from limbic_tui.core.step import Step

    step = Step("stop", text=call.text("last_assistant_message"), agent=call.subagent, cwd=call.cwd)
    if play := _in_play(call, reply, [step]):
        play.stop(step, sent_back=bool(call.payload.get("stop_hook_active")))


def _steps(call: Call, outcome: str) -> list[Step]:
    from limbic_tui.core.tools import steps_of  # late, because a prompt has no use for it

    steps = steps_of(call.text("tool_name"), call.payload.get("tool_input") or {})
    for step in steps:
        step.id, step.agent, step.outcome = call.text("tool_use_id"), call.subagent, outcome
        is_relative = not step.cwd.startswith(("/", "\\", "~")) and step.cwd[1:2] != ":"
        step.cwd = f"{call.cwd}/{step.cwd}".removesuffix("/") if is_relative and call.cwd else step.cwd
        if call.cwd[1:2] == ":":
            step.shell = step.shell or call.agent.windows_shell
    return steps


def _failed(call: Call) -> bool:
    """Whether the tool failed, by the event or by an exit code that opens its response."""
    response, opening = call.text("tool_response"), call.agent.exit_code_opening
    coded = bool(opening) and response.startswith(opening) and not response.startswith(opening + "0")
    return call.event == "PostToolUseFailure" or coded


def _in_play(call: Call, reply: Reply, steps: list[Step]) -> InPlay | None:
    """The rules that these steps concern, or None. Rule files and the evaluator are loaded only if there are some."""
    stored = call.stored_brief()
    woken = _woken(call, stored, steps) if stored.get("version") == hook_files.FORMAT else None
    if woken == []:
        return None
    from limbic_tui.hook import brief

    current = brief.load_for(call, stored, woken) if woken else brief.load(call)
    if woken := woken if current is stored else _woken(call, current, steps):
        from limbic_tui.hook.enforce import InPlay

        return InPlay(call, reply, woken)
    return None


def _woken(call: Call, known: Data, steps: list[Step]) -> list[Data]:
    """The rules that have a cue in these steps. A step that was judged before it ran concerns only sequences."""
    rules = [rule for rule in known["rules"] if rule["cues"]]
    if steps[0].outcome and call.agent.hears_before:
        rules = [rule for rule in rules if rule["check"]["kind"] == "sequence"]
    elif call.event == "PreToolUse":
        rules = [rule for rule in rules if not rule["only_at_stop"]]
    return [rule for step in steps for rule in rules if wakes(rule["cues"], step)]
