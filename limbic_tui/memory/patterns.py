"""Finds what recurs across a project's sessions: a routine of commands, and a failure that keeps having one cure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from limbic_tui.detect.episodes import check_in
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.session import Session
from limbic_tui.model.text import excerpt

ROUTINE_SESSIONS, ROUTINE_SHARE = 4, 0.25  # of the sessions that edited something
LONGEST_ROUTINE = 3


def observations(project: str, memories: Sequence[Memory], sessions: Sequence[Session]) -> list[Memory]:
    """`memories` includes the merged ones, since each of those is an occurrence."""
    return [*_routine(project, sessions), *_chains(project, memories)]


def _routine(project: str, sessions: Sequence[Session]) -> Iterator[Memory]:
    """The largest set of checks that many sessions ran together."""
    working = [session for session in sessions if session.edits]
    ran = defaultdict(list)
    for session in working:
        checks = sorted(name for name in session.commands if check_in(name))
        for size in range(2, LONGEST_ROUTINE + 1):
            for together in combinations(checks, size):
                ran[together].append(session)
    common = [names for names, own in ran.items() if len(own) >= max(ROUTINE_SESSIONS, ROUTINE_SHARE * len(working))]
    if best := max(common, key=lambda names: (len(names), len(ran[names]), names), default=None):
        listed = ", ".join(f"`{name}`" for name in best[:-1]) + f" and `{best[-1]}`"
        text = (
            f"Changes here are checked with {listed}: {len(ran[best])} of {len(working)} sessions with edits ran them."
        )
        yield _observed("workflow", [project], text, ran[best], project)


def _chains(project: str, memories: Sequence[Memory]) -> Iterator[Memory]:
    cures = defaultdict(list)
    for memory in memories:
        if memory.topic in ("fix", "regression") and "`" in memory.text and not memory.edited:
            for path in memory.files:
                cures[memory.text.split("`")[1], path].append(memory)
    for (command, path), fixes in cures.items():
        if (times := len({fix.session for fix in fixes})) > 1:
            text = f"When `{command}` failed, the fix was in {path}, in {times} sessions."
            yield _observed("chain", [project, command, path], text, fixes, project, (path,))


def _observed(
    topic: str, key: list[str], text: str, seen: Sequence[Memory | Session], project: str, files: tuple[str, ...] = ()
) -> Memory:
    return Memory(
        id=f"m{fingerprint([topic, key])}",
        ts=min(each.ts for each in seen),
        seen=max(each.ts for each in seen),
        project=project,
        text=excerpt(text),
        kind="observation",
        topic=topic,
        inferred=True,
        files=files,
        salience=0.6,
        sessions=len({each.session for each in seen}),
        sources=tuple(each.id for each in seen if isinstance(each, Memory)),
    )
