"""Proposes a few facts from a project's manifests, docs and git history. It runs nothing of the project's."""

import contextlib
import os
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.core.agent_table import running_project
from limbic_tui.history import projects
from limbic_tui.history.project_files import kindred
from limbic_tui.history.sources.git import Repository
from limbic_tui.memory import consolidation, memories
from limbic_tui.memory.capturing import manifests
from limbic_tui.memory.capturing.manifests import Fact
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import RECORD_LIMIT, excerpt
from limbic_tui.propose.proposals import save_proposals
from limbic_tui.store.encoding import decode
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.text.similarity import Rarity

COMMITS = {"quick": 200, "full": 3000}
READ = 500_000  # bytes of a file
SOURCE_LIMIT = 60


class Learned(Struct, frozen=True):
    """`rules` names the proposals of these facts that wait in the Inbox."""

    project: str
    facts: list[memories.Shown]
    rules: list[str]


def learn(home: Home, project: str | None = None, depth: str = "quick") -> Learned:
    """With the depth `full` it reads much further back in git."""
    if depth not in COMMITS:
        raise LimbicError(f"There is no depth {depth!r}.", f"The depths are {' and '.join(COMMITS)}.")
    id = projects.register(home, project or running_project(home.env) or os.getcwd())
    if not (folder := Path(projects.places(home).folder(id) or id)).is_dir():
        raise LimbicError(f"The folder {id} is not on this machine.", "Run `limbic learn` in a checkout of it.")
    found = manifests.commands(lambda name: _read(folder / name))
    with contextlib.suppress(LimbicError):  # a folder that is not under git has no history to learn from
        commits, tags = Repository(folder, home.env).history(COMMITS[depth])
        found += manifests.history(commits, tags, partial(_news, folder))
    with home.lock():
        known, forgotten = {memory.id: memory for memory in home.ledger.all(Memory)}, read_forgotten(home)
        learned = [_renewed(known, new) for fact in found if not forgotten.covers(new := _memory(home, id, fact))]
        memories.keep(home, [memory for memory in learned if memory != known.get(memory.id)])
    save_proposals(home, [consolidation.proposals(home)], Rarity(()))
    ids, past = {memory.id for memory in learned}, memories.past(home)
    waiting = [rule.id for rule in home.rules.all() if rule.status == "proposed" and ids & set(rule.evidence_ids)]
    return Learned(id, [memories.shown(memory, past) for memory in learned], sorted(waiting))


def _news(folder: Path, one: str, other: str) -> bool:
    return (folder / one).exists() and (folder / other).exists() and not kindred(one, other)


def _read(path: Path) -> str | None:
    if not path.is_file():
        return None
    with contextlib.suppress(OSError, ValueError), path.open("rb") as file:
        return decode(file.read(READ))
    return ""


def _memory(home: Home, project: str, fact: Fact) -> Memory:
    return Memory(
        id=f"m{fingerprint(['learned', project, fact.key])}",
        ts=home.stamp(),
        project=project,
        text=(text := excerpt(fact.text, RECORD_LIMIT - SOURCE_LIMIT)),
        topic="learned",
        inferred=fact.source.startswith("git "),
        why=excerpt(fact.source, SOURCE_LIMIT),
        files=tuple(path for path in fact.files if path in text or path == fact.source),
        salience=0.7,
    )


def _renewed(known: dict[str, Memory], new: Memory) -> Memory:
    old = known.get(new.id)
    if old is None or old.pruned:
        return replace(new, ts=old.ts, seen=new.ts) if old else new
    return old if old.vouched else replace(old, text=new.text, why=new.why, files=new.files)
