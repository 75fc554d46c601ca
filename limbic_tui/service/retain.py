"""Stores a fact that a person or an agent states."""

import os
from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from limbic_tui.detect.words import fold
from limbic_tui.hook.repo import checkout, within
from limbic_tui.memory.capture import files_in
from limbic_tui.memory.consolidate import overturns, room
from limbic_tui.model.clock import stamp
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.memory import MEMORY_KINDS, Author, Memory, MemoryKind
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import RECORD_LIMIT, excerpt
from limbic_tui.service import banks, memories, projects
from limbic_tui.service.sync import catch_up
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home

SALIENCE = {"person": 0.8, "agent": 0.6}  # what the person stores on purpose is long-term; the agent's must be used
CONFIDENCE = 0.7
WHO_LIMIT, WHY_LIMIT = 40, 120
KNOWN_WORDS = 4  # a shorter text turns up inside others by chance
COMPARED = 50  # of the latest memories that share a word with a new one; dream compares all


def by_agent(home: Home) -> bool:
    """Whether limbic is being run from an agent's shell."""
    return any(home.env.get(name) for name in ("CLAUDECODE", "CODEX_THREAD_ID", "GEMINI_CLI", "OPENCODE"))


def author(home: Home) -> Author:
    return "agent" if by_agent(home) else "person"


def project_here(home: Home, register: bool = False) -> str | None:
    """The known project of the working folder. With `register`, a repository that is new becomes one."""
    try:
        folder = home.env.get("CLAUDE_PROJECT_DIR") or os.getcwd()
    except OSError:
        return None
    if not os.path.isdir(folder):
        return None
    id = projects.resolve(home, folder)
    if projects.places(home).named(id) or banks.join(home, id):
        return id
    return projects.register(home, folder) if register and checkout(folder)[0] else None


def retain(
    home: Home,
    text: str,
    project: str | None = None,
    *,
    by: Author = "person",
    kind: MemoryKind = "fact",
    when: str = "",
    who: str = "",
    why: str = "",
    files: Sequence[str] = (),
) -> memories.Shown:
    """`project` is a folder or a name; without it, the working folder's, and outside any it holds in all."""
    if kind not in MEMORY_KINDS:
        raise LimbicError(f"There is no kind {kind!r}.", f"The kinds are {', '.join(MEMORY_KINDS)}.")
    words, ts = excerpt(text), _stamp(when) if when else home.stamp()
    if not words:
        raise LimbicError("There is no text to retain.", 'For example: limbic retain "The queue is SQS."')
    with home.lock():
        place = projects.register(home, project) if project else project_here(home, register=True) or ""
        who, why = excerpt(who, WHO_LIMIT), excerpt(why, WHY_LIMIT)
        new = Memory(
            id=_id(home, place, words, by),
            ts=ts,
            project=place,
            session=home.env.get("CLAUDE_CODE_SESSION_ID", "") if by == "agent" else "",
            text=excerpt(words, RECORD_LIMIT - len(who) - len(why)),
            kind=kind,
            by=by,
            who=who,
            why=why,
            salience=SALIENCE[by],
            confidence=CONFIDENCE if kind == "opinion" else 0.0,
        )
        stored = memories.keep(home, _placed(home, _with_files(new, files)))[0]
    catch_up(home)
    return memories.shown(stored, memories.past(home))


def _stamp(when: str) -> str:
    try:
        return stamp(datetime.fromisoformat(when.strip()))
    except (ValueError, OverflowError) as error:
        raise LimbicError(f"{excerpt(when, WHO_LIMIT)!r} is not a date.", "Write it as 2026-03-14.") from error


def _id(home: Home, project: str, text: str, by: Author) -> str:
    """Something that was forgotten and is now stated again needs a name that is not barred."""
    id, forgotten = f"m{fingerprint([project, text, by])}", read_forgotten(home)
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


def _placed(home: Home, new: Memory) -> list[Memory]:
    """The memory to store, followed by the others that it changes."""
    own = [memory for memory in memories.memories(home) if memory.project == new.project]
    changed = []
    if known := next((old for old in reversed(own) if _extends(new, old)), None):
        new = _extended(known, new)
    elif stored := next((old for old in home.ledger.all(Memory) if old.id == new.id), None):
        new = replace(new, ts=stored.ts, seen=new.ts)  # it was pruned, merged or reworded, and keeps its month
    words = {word for word in fold(new.text).replace(".", " ").split() if len(word) > 3 or not word.isascii()}
    near = [
        old for old in own if old.id != new.id and (not new.text.isascii() or any(map(old.text.lower().count, words)))
    ]
    for old in near[-COMPARED:]:
        if overturns(new, old) and new.id not in old.against:
            changed.append(replace(old, against=(*old.against, new.id)))
        elif overturns(old, new):
            new = replace(new, against=(*new.against, old.id))
    return [new, *changed]


def _extends(new: Memory, old: Memory) -> bool:
    """It says the same again, or the same with more after it. The agent cannot add to what the person has approved."""
    known = old.text.lower().rstrip(".。")
    rest = new.text.lower().removeprefix(known)
    if len(rest) == len(new.text.lower()) or (old.by, old.kind) != (new.by, new.kind):
        return False
    more = (
        known.count(" ") + 1 >= KNOWN_WORDS and rest[:1] in " ,.;:" and not (old.approved or old.edited or old.pinned)
    )
    return not rest.strip(".。") or (more and not overturns(new, old))


def _extended(old: Memory, new: Memory) -> Memory:
    again = old.sessions + (old.last[:10] != new.ts[:10] or old.session != new.session)
    whole = replace(old, text=new.text, seen=max(old.last, new.ts), sessions=again, against=(), output="")
    details = replace(whole, files=new.files, why=new.why, who=new.who)
    fuller = replace(details, files=tuple({*old.files, *new.files}), why=new.why or old.why, who=new.who or old.who)
    return whole if old.approved else fuller if room(fuller) >= 0 else details
