"""What recurs across a project's sessions: a routine of commands, and a failure that keeps having one cure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from limbic_tui.detect.episodes import check_in
from limbic_tui.memory.capturing.statements import files_in
from limbic_tui.model.candidate import Candidate
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.session import Session
from limbic_tui.model.text import excerpt

ROUTINE_SESSIONS, ROUTINE_SHARE = 4, 0.25  # of the sessions that edited something
LONGEST_ROUTINE = 3
CURES = ("strategy:fix-", "strategy:setup-")


def observations(project: str, sessions: Sequence[Session], strategies: Sequence[Candidate]) -> list[Memory]:
    """Memories of what many sessions did alike.

    A chain is a strategy, written down so that the person can recall it. Only the strategy reaches an agent.
    """
    cures = (each for each in strategies if each.scope == project and each.origin.startswith(CURES) and each.evidence)
    chains = (_observed("chain", [project, each.origin], each.text, each.evidence, project) for each in cures)
    return [*_routine(project, sessions), *chains]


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


def _observed(topic: str, key: list[str], text: str, seen: Sequence[Event | Session], project: str) -> Memory:
    return Memory(
        id=f"m{fingerprint([topic, key])}",
        ts=min(each.ts for each in seen),
        seen=max(each.ts for each in seen),
        project=project,
        text=excerpt(text),
        kind="observation",
        topic=topic,
        inferred=True,
        files=files_in(text),
        salience=0.6,
        sessions=len(seen),
        sources=tuple(each.id for each in seen if isinstance(each, Event)),
    )
