"""Puts in a few words the step that a prompt answers, and what the agent did next."""

from limbic_tui.checks.shell import names
from limbic_tui.checks.step import Step
from limbic_tui.model.text import excerpt
from limbic_tui.model.transcript import Turn

ACT_LIMIT = 50  # characters: enough for a command's name or a path, and it leaves most of a record to the prompt
# Commands that only look. They say nothing about what was corrected or how it was put right.
LOOKING = frozenset(
    ["cat", "cd", "echo", "find", "grep", "head", "ls", "nl", "pwd", "rg", "sed", "sleep", "tail", "wc", "which"]
) | {f"git {verb}" for verb in ("diff", "log", "rev-parse", "show", "status")}
STEPS_SEARCHED = 12


def last_act(turn: Turn, cwd: str) -> str:
    """A step that was denied or cut short comes first, because that is the one which the person saw."""
    steps = turn.steps[-STEPS_SEARCHED:][::-1]
    denied = [step for step in steps[:2] if step.outcome == "denied"]
    return describe(denied[0], cwd) if denied else _first_act(steps, cwd)


def first_act(turn: Turn, cwd: str) -> str:
    return _first_act(turn.steps[:STEPS_SEARCHED], cwd)


def describe(step: Step, cwd: str) -> str:
    """Any step, such as "ran uv run pytest" or "edited src/app.py"."""
    return _first_act([step], cwd) or excerpt(f"called {step.tool or step.kind}", ACT_LIMIT)


def _first_act(steps: list[Step], cwd: str) -> str:
    for step in steps:
        if step.kind == "edit" and step.path:
            return _edited(step.path, step.cwd or cwd)
        if step.kind == "command" and (acts := [name for name in names(step.command) if not _looks(name)]):
            return excerpt(f"ran {', '.join(dict.fromkeys(acts))}", ACT_LIMIT)
    return ""


def _looks(name: str) -> bool:
    return name in LOOKING or name.partition(" ")[0] in LOOKING


def _edited(path: str, cwd: str) -> str:
    """A long path loses its start: the file's name says most."""
    path = excerpt(path.removeprefix(cwd).replace("\\", "/").lstrip("/") if cwd else path)
    room = ACT_LIMIT - len("edited ")
    return f"edited {path if len(path) <= room else '…' + path[1 - room :]}"
