"""Rebuilds the brief, and shows what a session would get from it."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from limbic_tui import agents
from limbic_tui.agents import instructions
from limbic_tui.core import due, hook_files, quick_json, repo
from limbic_tui.core.agent_table import DEFAULT
from limbic_tui.core.hook_files import writing
from limbic_tui.core.hook_files.brief import inputs, signature, wrapped
from limbic_tui.core.hook_files.places import INSTRUCTIONS_FILE, RECALL_FOLDER
from limbic_tui.core.stated import spelling_out
from limbic_tui.deliver.building import decoded, sections, slips
from limbic_tui.deliver.building.brief import Data, build
from limbic_tui.deliver.building.command import ENTRY
from limbic_tui.deliver.building.instructions import write_index
from limbic_tui.history import projects
from limbic_tui.memory.publish import publish_memories
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import TEXT_LIMIT, Rule
from limbic_tui.model.text import cut, printable
from limbic_tui.store.documents import too_new
from limbic_tui.store.files import cannot_write, write_atomic
from limbic_tui.store.home import Home

LAUNCH = "launch"  # tells the plugin, which cannot know it, where limbic is installed


class Published(Struct, frozen=True):
    rules: int
    waiting: int


class Preview(Struct, frozen=True):
    """What a new session is due, before the draw holds any of it out."""

    project: str
    given: list[Rule]  # at its start
    later: list[Rule]  # only at the step that they govern
    left_out: list[Rule]  # for want of room: neither delivered nor held out
    chars: int
    text: str
    warnings: list[str]  # of slips in files, as the session would show them


def publish(home: Home) -> Published:
    """Takes no lock: a brief that loses a race names the old files as its inputs, so the hook has it rebuilt."""
    path = Path(hook_files.place(str(home.path), hook_files.BRIEF))
    version = _stored(home).get("version")
    if isinstance(version, int) and version > hook_files.FORMAT:
        raise too_new(path, version)
    brief = {**_brief(home), "salt": _salt(home)}
    _write_indexes(home)
    decoded.answer_requests(home)
    write_atomic(path, msgspec.json.encode(brief))
    launch = Path(hook_files.place(str(home.path), LAUNCH))
    if hook_files.read(str(launch)) != (launcher := os.fsencode(f"{hook_files.FORMAT}\n{sys.executable}\n{ENTRY}\n")):
        write_atomic(launch, launcher)
    return Published(len(brief["rules"]), brief["waiting"])


def preview(home: Home, project: str | None = None) -> Preview:
    """For a project's id or a folder; with none, for a folder that belongs to no project. Nothing is written."""
    return previews(home, [project or ""])[0]


def previews(home: Home, folders: Iterable[str]) -> list[Preview]:
    """`preview` for several projects, from one brief."""
    brief, rules = _brief(home), {rule.id: rule for rule in home.rules.all()}
    return [_preview(home, brief, rules, folder) for folder in folders]


def _preview(home: Home, brief: Data, rules: dict[str, Rule], folder: str) -> Preview:
    root, remote = repo.locate(folder) if os.path.isdir(folder) else (folder, "")
    here = [rule for rule in due.in_scope(brief["rules"], folder, root, remote) if rule["id"] in rules]
    stated = spelling_out(instructions.find(folder, home.env, DEFAULT), [r["text"] for r in here if r["graduated"]])
    fitting = due.fit(due.untold(here, stated), brief, agents.named(DEFAULT))
    rest = [rule for rule in here if rule not in fitting]
    text = wrapped(due.listed(fitting)) if fitting else ""
    return Preview(
        folder,
        [rules[rule["id"]] for rule in fitting],
        [rules[rule["id"]] for rule in rest if rule["check"]],
        [rules[rule["id"]] for rule in due.untold(rest, stated) if rule["at_start"] and not rule["check"]],
        len(text),
        text,
        brief.get("warnings", []),
    )


def section_of(rule: Rule) -> str | None:
    """The present text of the section that a rule repeats: "" if it is gone, and None for any other rule."""
    if not rule.section:
        return None
    section = sections.named(instructions.read(rule.section.file), rule.section.heading)
    return cut(redact(printable(f"{section.heading}\n{section.text}")), TEXT_LIMIT) if section else ""


def _stored(home: Home) -> Data:
    return quick_json.loads(hook_files.read(hook_files.place(str(home.path), hook_files.BRIEF)))


def _write_indexes(home: Home) -> None:
    """Recall and offers are switched by the settings, so both are off while those cannot be read."""
    try:
        home.config()
    except LimbicError:
        shutil.rmtree(hook_files.place(str(home.path), RECALL_FOLDER), ignore_errors=True)
        Path(hook_files.place(str(home.path), INSTRUCTIONS_FILE)).unlink(missing_ok=True)
    else:
        publish_memories(home)
        write_index(home)


def _brief(home: Home) -> Data:
    """Builds the brief, with the signatures of the files that it was made from.

    Each file's signature is taken before the file is read, so that a change in between is not missed.
    """
    names = inputs(str(home.path))
    stats = signature(str(home.path), names)
    named = {Path(name).stem: name for name in names if name.startswith("rules")}
    loaded, known, earlier = home.rules.load(), projects.known(home), _stored(home)
    rules = [rule for rule in loaded.rules if rule.id in named]
    config, slip_in_settings = slips.settings(home, earlier)
    brief = build(rules, known, config, named)
    live = {entry["id"]: entry for entry in brief["rules"]}
    repeating = [rule for rule in rules if rule.id in live and rule.section]
    sources = [rule.section.file for rule in repeating if rule.section]
    stats |= signature(str(home.path), sources)
    for rule in repeating:
        live[rule.id]["text"] = section_of(rule)
    entries, warnings = slips.with_last_good(home, [e for e in live.values() if e["text"]], earlier, loaded, known)
    warnings += [slips.section_gone(rule) for rule in repeating if not live[rule.id]["text"]]
    warnings = [slip_in_settings, *warnings] if slip_in_settings else warnings
    brief |= {"rules": entries, "inputs": stats, "sections": sources}
    return brief | {"warnings": warnings[: slips.MOST_SHOWN]} if warnings else brief


def _salt(home: Home) -> str:
    """Makes the draw this home's own. Of two processes that write it at once, both read the first one's."""
    path = hook_files.place(str(home.path), "salt")
    if not hook_files.read(path).strip():
        try:
            writing.append(path, f"{hook_files.FORMAT}:{secrets.token_hex(16)}\n".encode())
        except OSError as error:
            raise cannot_write(Path(path), error) from error
    return hook_files.read(path).decode("ascii", "replace").split()[0]
