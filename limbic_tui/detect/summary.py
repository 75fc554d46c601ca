"""Reduces a transcript to the counts of its session."""

from collections import Counter
from functools import lru_cache

from limbic_tui.core.repo import within
from limbic_tui.core.shell.commands import names
from limbic_tui.model.session import Session, call_key
from limbic_tui.model.text import RECORD_LIMIT, cut, excerpt
from limbic_tui.model.transcript import Transcript

NAME_LIMIT = 80  # of a branch, a model, a command's name or a path
# Commands that every session runs say nothing about how this project is built and tested.
_EVERYDAY = {
    "awk", "cat", "cd", "cp", "cut", "echo", "find", "grep", "head", "ls", "mkdir", "mv", "nl", "printf", "pwd", "rg",
    "rm", "sed", "sleep", "sort", "tail", "test", "tr", "true", "uniq", "wc", "which",
}  # fmt: skip
_LOOKING = ("git status", "git diff", "git log", "git show", "git branch", "git add", "git rev-parse")
_redacted = lru_cache(4096)(excerpt)  # the same few names come up in session after session


def relative(path: str, *folders: str) -> str:
    """A path as the project names it, with forward slashes. One outside all the folders is left as it is."""
    folder = next((folder for folder in folders if within(path, folder)), None)
    return (path if folder is None else path[len(folder.rstrip("\\/")) + 1 :]).replace("\\", "/")


def session_of(transcript: Transcript, project: str, source: str) -> Session:
    steps = [step for step in transcript.steps() if step.kind != "stop"]
    ran = Counter(step.command for step in steps if step.kind == "command" and step.outcome == "ok")
    commands: Counter[str] = Counter()
    for line, times in ran.items():
        for name in names(line):
            if name.partition(" ")[0] not in _EVERYDAY and not name.startswith(_LOOKING):
                commands[name] += times
    edits = Counter(step.path for step in steps if step.kind == "edit" and step.outcome in ("ok", ""))
    edited: Counter[str] = Counter()
    for path, times in edits.items():
        edited[relative(path, transcript.cwd, project)] += times
    turns = transcript.turns
    return Session(
        id=transcript.session,
        session=transcript.session,
        ts=transcript.started,
        project=project,
        agent=transcript.agent,
        source=source,
        cwd=transcript.cwd,
        branch=cut(_redacted(transcript.branch), NAME_LIMIT),
        model=cut(_redacted(transcript.model), NAME_LIMIT),
        ended=transcript.ended,
        parent=transcript.parent,
        headless=transcript.headless,
        prompts=sum(turn.prompt is not None for turn in turns),
        steps=len(steps),
        edits=edits.total(),
        failures=sum(step.outcome == "failed" for step in steps),
        tokens_in=sum(turn.tokens_in for turn in turns),
        tokens_cached=sum(turn.tokens_cached for turn in turns),
        tokens_out=sum(turn.tokens_out for turn in turns),
        commands=_commonest(commands),
        edited=_commonest(edited),
        called=dict(Counter(call_key(turn.command) for turn in turns if turn.command)),
    )


def _commonest(counts: Counter[str]) -> dict[str, int]:
    """As many as fit in half of a record's text."""
    kept: dict[str, int] = {}
    room = RECORD_LIMIT // 2
    for name, times in counts.most_common():
        if 0 < len(name) <= min(room, NAME_LIMIT):
            safe = cut(_redacted(name), room)
            kept[safe] = times
            room -= len(safe)
    return kept
