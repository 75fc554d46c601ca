"""Turns the hook's file for one session into ledger records. The same file always gives the same records."""

from collections import Counter
from itertools import pairwise

import msgspec

from limbic_tui.core.hook_files.session import SessionFile
from limbic_tui.model import clock
from limbic_tui.model.course import Guess
from limbic_tui.model.exposure import Exposure, Stop
from limbic_tui.model.rule import fingerprint
from limbic_tui.store.documents import Damaged

Records = tuple[list[Exposure], list[Stop], list[Guess]]


def records_of(file: SessionFile, project: str) -> Records:
    """The exposures, stops and guesses in a session's file.

    The hook's lines have no types, so they are checked here, before any can reach the ledger.
    """
    try:
        records = (exposures_of(file, project), stops_of(file, project), guesses_of(file, project))
        return msgspec.json.decode(msgspec.json.encode(records), type=Records)
    except (LookupError, TypeError, ValueError, OverflowError, OSError) as error:
        raise Damaged(str(error)) from error


def exposures_of(file: SessionFile, project: str) -> list[Exposure]:
    """One for each rule and revision. Where two hooks raced to record it, the first line stands."""
    head = file.all("session")[0]
    chars: Counter[str] = Counter()
    for line in file.all("said"):
        chars.update(line["chars"])
    stated, starts = file.rules("stated"), file.all("start")
    first = {(line["rule"], line["revision"]): line for line in reversed(file.all("arm"))}
    return [
        Exposure(
            id=f"{head['session']}:{rule}:{revision}",
            ts=clock.stamp_at(line["at"]),
            session=head["session"],
            project=project,
            rule=rule,
            revision=revision,
            arm=line["arm"],
            share=line["share"],
            level=line["level"],
            check=line["check"],
            late=line["late"],
            agent=head["agent"],
            model=next((other["model"] for other in file.lines if other.get("model")), ""),
            chars=chars[f"{rule} {revision}"],
            instructions=next((s["instructions"] for s in reversed(starts) if s["at"] <= line["at"]), ""),
            stated=stated.get(rule, {}).get("file", ""),
            counts_retyping=True,
        )
        for (rule, revision), line in first.items()
    ]


def stops_of(file: SessionFile, project: str) -> list[Stop]:
    session = file.all("session")[0]["session"]
    return [
        Stop(
            id=fingerprint([session, line]),
            ts=clock.stamp_at(line["at"]),
            session=session,
            project=project,
            **{name: line[name] for name in ("rule", "revision", "action", "step", "tool", "subagent")},
        )
        for line in file.all("stop")
    ]


def guesses_of(file: SessionFile, project: str) -> list[Guess]:
    """Each guess at a follow-up, with what the next prompt asked."""
    session = file.all("session")[0]["session"]
    return [
        Guess(
            id=f"{session}:guess:{number}",
            ts=clock.stamp_at(line["at"]),
            session=session,
            project=project,
            guess=line["guess"],
            actual=following["ask"],
            told=line["told"],
        )
        for number, (line, following) in enumerate(pairwise(file.all("ask")))
        if line["guess"]
    ]
