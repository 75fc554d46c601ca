"""Puts in a few words the step that a prompt answers, and what the agent did next."""

import re
from functools import lru_cache

from limbic_tui.core.shell.commands import names
from limbic_tui.core.step import Step
from limbic_tui.detect.summary import relative
from limbic_tui.model.text import excerpt
from limbic_tui.model.transcript import Turn

ACT_LIMIT = 50  # characters: enough for a command's name or a path, and it leaves most of a record to the prompt
STEPS_SEARCHED = 12
LINE_READ = 160  # characters of a shell line: parsing is slow, and what follows is mostly a message or a script
# Commands that only look. They say nothing about what was corrected or how it was put right.
_LOOKS = re.compile(
    r"(?:awk|cat|echo|find|grep|head|jq|ls|nl|pwd|rg|sed|sleep|sort|tail|tr|uniq|wc|which"
    r"|git (?:diff|grep|log|rev-parse|show|status))(?: |$)"
)


def last_act(turn: Turn, cwd: str) -> str:
    """What the agent did last. A step that was denied comes first, because that is the one which the person saw."""
    steps = turn.steps[-STEPS_SEARCHED:][::-1]
    denied = [step for step in steps[:2] if step.outcome == "denied"]
    return describe(denied[0], cwd) if denied else _first_act(steps, cwd)


def first_act(turn: Turn, cwd: str) -> str:
    return _first_act(turn.steps[:STEPS_SEARCHED], cwd)


def describe(step: Step, cwd: str) -> str:
    """Any step, such as "ran uv run pytest", "edited src/app.py" or "called WebFetch"."""
    ran = step.kind == "command" and _ran(_start(step.command), looks=True)
    return ran or _first_act([step], cwd) or _safe(f"called {step.tool or step.kind}")


def _first_act(steps: list[Step], cwd: str) -> str:
    for step in steps:
        if step.kind == "edit" and step.path:
            return _edited(step.path, cwd)
        if step.kind == "command" and not _LOOKS.match(step.command) and (ran := _ran(_start(step.command))):
            return ran
    return ""


def _start(line: str) -> str:
    return line if len(line) <= LINE_READ else line[:LINE_READ].rpartition(" ")[0]


@lru_cache(4096)
def _ran(line: str, looks: bool = False) -> str:
    acts = [name for name in names(line) if not _LOOKS.match(name)] or (names(line) if looks else [])
    return _safe(f"ran {', '.join(acts)}") if acts else ""


@lru_cache(4096)
def _edited(path: str, cwd: str) -> str:
    """Describes an edit. A long path loses its start, since the name of the file says most."""
    path, room = excerpt(relative(path, cwd) if cwd else path), ACT_LIMIT - len("edited ")
    return f"edited {path if len(path) <= room else '…' + path[1 - room :]}"


@lru_cache(4096)
def _safe(words: str) -> str:
    return excerpt(words, ACT_LIMIT)
