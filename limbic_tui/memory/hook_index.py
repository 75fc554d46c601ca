"""Writes the files from which the hook recalls and hands back. They are disposable, and need no lock."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import msgspec

from limbic_tui.core import hook_files
from limbic_tui.core.hook_files.places import LINES_AT_START, RECALL_FOLDER, RECALL_PROJECTS_FILE, rescued_path
from limbic_tui.core.tokens import keys
from limbic_tui.history import projects
from limbic_tui.history.project_files import missing
from limbic_tui.history.projects import place_of
from limbic_tui.memory.lines import line
from limbic_tui.memory.merged import standing
from limbic_tui.memory.screen import Screen, screen_of
from limbic_tui.memory.search.rank import weight_of
from limbic_tui.memory.search.strength import Past, strength
from limbic_tui.model.memory import Memory, Recall
from limbic_tui.model.rule import GLOBAL, Rule, fingerprint
from limbic_tui.model.session import Session
from limbic_tui.store.files import write_atomic
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.text.clauses import lexicon

Data = dict[str, Any]
MOST = 2000  # of a project's strongest memories; the hook reads this many in a few milliseconds
AT_START = 0.4  # strength from which a fact is told with no prompt to match


def write_index(home: Home) -> None:
    folder, screen = Path(hook_files.place(str(home.path), RECALL_FOLDER)), screen_of(home)
    past, known = Past(home.ledger.all(Session), home.ledger.all(Recall)), projects.known(home)
    listed = []
    for project, own in _unasked(home, screen).items():
        best = sorted(own, key=lambda memory: (weight_of(memory, past), memory.last), reverse=True)[:MOST]
        names = {"file": f"{fingerprint(project)}.json", "start": f"{fingerprint(project)}-start.json"}
        listed.append({"project": place_of(project or GLOBAL, known), **names})
        _write(folder / names["file"], _indexed(best, past))
        _write(folder / names["start"], _indexed(_general(best, past), past))
    empty = {key for word in (*lexicon().filler, *lexicon().verbs, *lexicon().vague) for key in keys(word)}
    _write(
        folder / RECALL_PROJECTS_FILE,
        {"projects": listed, "screened": _named(screen.tested), "empty": " ".join(sorted(empty))},
    )
    written = {RECALL_PROJECTS_FILE, *(str(entry[key]) for entry in listed for key in ("file", "start"))}
    for path in set(folder.glob("*.json")) - {folder / name for name in written}:
        path.unlink(missing_ok=True)


def write_hand_back(home: Home, session: str, memories: list[Memory], tested: list[Rule]) -> None:
    _write(
        Path(rescued_path(str(home.path), session)), {"lines": list(map(line, memories)), "screened": _named(tested)}
    )


def _unasked(home: Home, screen: Screen) -> dict[str, list[Memory]]:
    """Of what is deliverable, that which is worth saying unasked: not in doubt, and not said by a rule already."""
    forgotten = read_forgotten(home)
    rules = (rule for rule in home.rules.all() if rule.status != "proposed" and rule.kind != "strategy")
    decided = {id for rule in rules for id in rule.evidence_ids}
    found = defaultdict(list)
    for memory in standing(home.ledger.all(Memory)):
        gone = forgotten.reaches(memory)
        doubtful = memory.against or (memory.kind == "fact" and missing(memory.project, memory.files))
        settled = not decided.isdisjoint((memory.id, *memory.sources))
        if not (gone or doubtful or settled) and screen.deliverable(memory, memory.project or None):
            found[memory.project].append(memory)
    return found


def _general(memories: list[Memory], past: Past) -> list[Memory]:
    """Those that a session gets at its start. They have a file of their own, so that it need not read the large one."""
    told = (
        m
        for m in memories
        if m.pinned or (m.kind != "experience" and not m.unapproved and strength(m, past) >= AT_START)
    )
    return list(told)[:LINES_AT_START]


def _indexed(memories: list[Memory], past: Past) -> Data:
    """The hook's index of these memories.

    The numbers of a key's memories are one string, which the hook splits only for the keys of a prompt.
    """
    postings = defaultdict(list)
    for number, memory in enumerate(memories):
        for key in keys(f"{memory.text} {memory.output}"):
            postings[key].append(str(number))
    return {
        "ids": [memory.id for memory in memories],
        "lines": [line(memory) for memory in memories],
        "weights": [round(weight_of(memory, past), 2) for memory in memories],
        "keys": {key: " ".join(numbers) for key, numbers in postings.items()},
    }


def _named(rules: list[Rule]) -> list[str]:
    return [f"{rule.id} {rule.revision}" for rule in rules]


def _write(path: Path, data: Data) -> None:
    encoded = msgspec.json.encode({"version": hook_files.FORMAT, **data}, order="sorted")
    if hook_files.read(str(path)) != encoded:
        write_atomic(path, encoded)
