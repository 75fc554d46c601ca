"""Stores a fact that a person or an agent states."""

import os
import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from limbic_tui.core.agent_table import running_session
from limbic_tui.core.repo import within
from limbic_tui.history import projects
from limbic_tui.memory import memories
from limbic_tui.memory.caller import project_here, working_folder
from limbic_tui.memory.capturing.statements import files_in
from limbic_tui.memory.consolidating.merge import overturns
from limbic_tui.memory.hindsight.sending import send_waiting
from limbic_tui.memory.merged import room, standing, whole
from limbic_tui.model.clock import stamp
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.memory import KIND_NAMES, WHO_LIMIT, WHY_LIMIT, Author, Memory
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import RECORD_LIMIT, excerpt
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home

SALIENCE = {"person": 0.8, "agent": 0.6}  # what the person stores on purpose is long-term; the agent's must be used
CONFIDENCE = 0.7
KNOWN_WORDS = 4  # a shorter text turns up inside others by chance
_MORE = re.compile(r"[,.;:]? ")
AHEAD = timedelta(days=1)  # today's date in another time zone may be so far in the future


def retain(
    home: Home,
    text: str,
    project: str | None = None,
    *,
    by: Author = "person",
    kind: str = "fact",
    when: str | date = "",
    who: str = "",
    why: str = "",
    files: Sequence[str | os.PathLike[str]] | str | os.PathLike[str] = (),
) -> memories.Shown:
    """Stores a fact for `project`, which is a folder or a name. Without one, `_place` chooses."""
    if kind not in KIND_NAMES:
        raise LimbicError(f"There is no kind {kind!r}.", f"The kinds are {', '.join(KIND_NAMES)}.")
    words, ts = excerpt(text), _stamp(home, str(when)) if when else home.stamp()
    if not words:
        raise LimbicError("There is no text to retain.", 'For example: limbic retain "The queue is SQS."')
    with home.lock():
        place = projects.register(home, project) if project else _place(home, by)
        who, why = excerpt(who, WHO_LIMIT), excerpt(why, WHY_LIMIT)
        new = Memory(
            id=_id(home, place, words, by),
            ts=ts,
            project=place,
            session=running_session(home.env) if by == "agent" else "",
            text=excerpt(words, RECORD_LIMIT - len(who) - len(why)),
            kind=KIND_NAMES[kind],
            topic="note" if kind == KIND_NAMES[kind] else kind,
            by=by,
            who=who,
            why=why,
            salience=SALIENCE[by],
            confidence=CONFIDENCE if KIND_NAMES[kind] == "opinion" else 0.0,
        )
        named = [files] if isinstance(files, str | os.PathLike) else files
        stored = _store(home, _with_files(new, [os.fspath(path) for path in named]))
    send_waiting(home)
    return memories.shown(stored, memories.past(home))


def _place(home: Home, by: Author) -> str:
    """Outside any project the person's words hold in all, and an agent's in that folder alone."""
    if (here := project_here(home, register=True)) or by == "person":
        return here or ""
    if not (folder := working_folder(home)):
        raise LimbicError("The working folder is gone, so there is no project to retain this for.")
    return projects.register(home, folder)


def _stamp(home: Home, when: str) -> str:
    try:
        ts = stamp(datetime.fromisoformat(when.strip()))
    except (ValueError, OverflowError) as error:
        raise LimbicError(f"{excerpt(when, WHO_LIMIT)!r} is not a date.", "Write it as 2026-03-14.") from error
    if ts > stamp(home.now() + AHEAD):
        raise LimbicError(f"{ts[:10]} is in the future.", "Give the day on which it was said or decided.")
    return min(ts, home.stamp())


def _id(home: Home, project: str, text: str, by: Author) -> str:
    """Something that was forgotten and is now stated again needs a name that is not barred."""
    known = projects.places(home).projects.get(project)
    id, forgotten = f"m{fingerprint([known.key if known else project, text, by])}", read_forgotten(home)
    while forgotten.has(id):
        id = f"m{fingerprint(id)}"
    return id


def _with_files(memory: Memory, named: Sequence[str]) -> Memory:
    memory = replace(memory, files=files_in(memory.text))
    for path in named:
        inside = memory.project and os.path.isabs(path) and within(path, memory.project)
        path = excerpt(os.path.relpath(path, memory.project) if inside else path).replace("\\", "/")
        if path and path not in memory.files and len(path) <= room(memory):
            memory = replace(memory, files=(*memory.files, path))
    return memory


def _store(home: Home, new: Memory) -> Memory:
    """What is said again, or with more after it, becomes a part of the known memory, whose own row is left alone."""
    rows = {row.id: row for row in home.ledger.all(Memory)}
    own = {memory.id: memory for memory in standing(list(rows.values())) if memory.project == new.project}
    while new.by == "person" and new.id in rows and rows[new.id].edited:  # they go back to words that they had changed
        new = replace(new, id=_id(home, new.project, new.id, new.by))
    old = rows.get(new.id)
    known = own.get(old.id) or own.get(old.into) if old else None
    known = known or next((each for each in reversed(own.values()) if _extends(new, each)), None)
    if known and known.vouched and new.by != "person":
        return known
    if old:
        return memories.place(home, _repeated(old, new))
    if known and room(whole(known, [new])) >= 0:
        new = replace(new, into=known.id)
    return memories.place(home, new)


def _extends(new: Memory, old: Memory) -> bool:
    """It says the same again, or the same with more after it. Nothing is added to what the person has vouched for."""
    known = old.text.lower().rstrip(".。")
    rest = new.text.lower().removeprefix(known)
    if len(rest) == len(new.text.lower()) or (old.by, old.kind) != (new.by, new.kind):
        return False
    more = known.count(" ") + 1 >= KNOWN_WORDS and _MORE.match(rest) and not old.vouched
    return not rest.strip(".。") or bool(more and not overturns(new, old))


def _repeated(old: Memory, new: Memory) -> Memory:
    """A row keeps its `ts`, which names the month that it is stored in."""
    if old.pruned:
        return replace(new, ts=old.ts, seen=max(old.ts, new.ts))
    again = old.sessions + (old.last[:10] != new.ts[:10] or old.session != new.session)
    said = replace(old, kind=new.kind, topic=new.topic, seen=max(old.last, new.ts), sessions=again)
    files = tuple(dict.fromkeys((*old.files, *new.files)))
    fuller = replace(said, files=files, why=new.why or old.why, who=new.who or old.who)
    return fuller if room(fuller) >= 0 else replace(said, text=new.text, files=new.files, why=new.why, who=new.who)
