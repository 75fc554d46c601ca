"""Packs a home for another machine."""

import os
import subprocess
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.model.clock import stamp
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.project import Project
from limbic_tui.model.rule import GLOBAL, Rule, fingerprint
from limbic_tui.propose.reconcile import miner_of
from limbic_tui.service import projects
from limbic_tui.service.exposures import fold
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.ledger import Row
from limbic_tui.store.pack import Pack, PackedRule, read_pack, write_pack
from limbic_tui.store.rule_format import render

GIT_WAIT = 60  # seconds; finding the first commit walks the whole history
Versions = dict[str, tuple[str, str]]  # by rule: what the person last made of it, and when


class Packed(Struct, frozen=True):
    file: str
    records: dict[str, int]
    rules: int


def pack(home: Home, path: Path) -> Packed:
    """Settings, caches and the undo journal belong to this machine, and stay behind."""
    if path.exists():
        try:
            read_pack(path)
        except LimbicError as error:
            raise LimbicError(f"{path} is there already, and is not a pack.", "Give another name.") from error
    identify(home)
    with home.lock():
        fold(home)
        tables: dict[str, list[Row]] = defaultdict(list)
        for table, row in home.ledger.rows():
            tables[table].append(dict(row))
        dated = versions(home)
        rules = [PackedRule(rule.id, render(rule), dated[rule.id][1]) for rule in home.rules.all()]
        whole = Pack(projects.known(home), tables, rules, read_forgotten(home))
    write_pack(path, whole)
    return Packed(str(path), {table: len(rows) for table, rows in tables.items()}, len(rules))


def decision(rule: Rule) -> str:
    """Names all that the person decides about a rule, the same on every machine."""
    return fingerprint([rule.content, rule.scope == GLOBAL, rule.status, rule.kind, rule.holdout, rule.notes])


def versions(home: Home) -> Versions:
    """A change by hand leaves no trace but the file's time, so that is noted when the change is first seen."""
    known, found = home.load("rule-versions", Versions, {}), {}
    for rule in home.rules.all():
        seen, when = known.get(rule.id, ("", ""))
        if seen != decision(rule) and (when or not miner_of(rule)):
            written = stamp(datetime.fromtimestamp(home.rules.path(rule.id).stat().st_mtime, UTC))
            when = max(written, when + "+" * bool(when))  # later than the version that it changed, whatever the clocks
        found[rule.id] = (decision(rule), when)
    home.save("rule-versions", found)
    return found


def identify(home: Home) -> None:
    """Note the first commit of each repository on this machine."""
    origins = {project.id: _first_commit(project) for project in projects.known(home) if not project.origin}
    with home.lock():
        found = projects.places(home)
        for id, project in found.projects.items():
            found.projects[id] = replace(project, origin=project.origin or origins.get(id, ""))
        projects.keep(home, found)


def _first_commit(project: Project) -> str:
    folder = next((f for f in (project.id, *project.folders) if os.path.exists(os.path.join(f, ".git"))), None)
    if folder is None:
        return ""
    try:
        command = ["git", "-C", folder, "rev-list", "--max-parents=0", "--first-parent", "HEAD"]
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", timeout=GIT_WAIT, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.strip()
