"""What the agent did around a prompt, as tokens for the labeller."""

import re
from collections.abc import Sequence
from datetime import datetime

from limbic_tui.core.step import Step
from limbic_tui.detect.labelling.exchange import Exchange

STEPS, FEW_STEPS = 8, 4  # read of a turn, at the end that touches the prompt
STEP_READ = 60  # characters

_FILES = re.compile(
    r"(?P<instructions>claude\.md|agents\.md|skill\.md|memory)|(?P<tests>test|spec)|(?P<docs>\.md$)"
    r"|(?P<screens>(?:sx|css|html|vue|svelte)$)|(?P<settings>(?:json|ml)$)"
)
_COMMANDS = re.compile(
    r"git (?:commit|push|checkout|rebase|reset|restore|worktree)|gh (?:pr \w+|api|run)|test|lint|fmt|build"
)


def sorts(steps: Sequence[Step]) -> set[str]:
    """The sorts of thing that the agent did, such as "edit tests" and "git push"."""
    done = set()
    for step in steps:
        if step.kind == "edit":
            found = _FILES.search(step.path[-STEP_READ:].lower())
            done.add(f"edit {found.lastgroup if found else 'code'}")
        elif step.kind == "command" and (found := _COMMANDS.search(step.command, 0, 2 * STEP_READ)):
            done.add(found[0])
        else:
            done.add(step.kind)
    return done


def ending(exchange: Exchange) -> list[str]:
    """How the turns on both sides went, and how long the person took to answer."""
    before, after = exchange.before, exchange.after
    near = {"before": before.steps[-FEW_STEPS:], "after": after.steps[:FEW_STEPS]}
    found = [f"failed {side} {any(step.outcome == 'failed' for step in steps)}" for side, steps in near.items()]
    found.append(f"said after {len(after.reply).bit_length()}")
    if before.steps:
        last = before.steps[-1]
        found += [f"{last.kind} {last.outcome}", f"pause {_seconds(last.ts, exchange.prompt.ts).bit_length()}"]
    return found


def _seconds(start: str, end: str) -> int:
    """0 where a time is unknown, or the prompt was typed while the agent worked."""
    try:
        return max(int((datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()), 0)
    except (ValueError, TypeError):
        return 0
