"""Makes a section of an instruction file a reminder at the command that it governs."""

import os
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.agents import instructions
from limbic_tui.decide.journal import decide
from limbic_tui.decide.vetting import vet
from limbic_tui.deliver.building import sections
from limbic_tui.history.projects import register
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, TEXT_LIMIT, Rule, Section, new_id
from limbic_tui.model.text import excerpt
from limbic_tui.store.home import Home

Found = tuple[instructions.File, sections.Section]
MOST_LISTED = 20  # headings in a hint


class Offer(Struct, frozen=True):
    file: str
    heading: str
    commands: tuple[str, ...]
    project: str  # the folder whose project it holds for, or "" for all
    chars: int


def offers(home: Home, folder: str, heading: str = "", commands: Sequence[str] = (), file: str = "") -> list[Offer]:
    """The sections of that heading; with none named, those whose heading says which command they govern."""
    found = [each for each in instructions.find(folder, home.env) if each.kind != "memory"]
    if file:
        path = os.path.abspath(os.path.expanduser(file))
        if not os.path.isfile(path):
            raise LimbicError(f"There is no file {path}.")
        found = [f for f in found if f.path == path] or [instructions.File(path, "project", instructions.read(path))]
    every = [(each, section) for each in found for section in sections.sections(each.text)]
    wanted = heading.strip("# ").casefold()
    chosen = _headed(every, wanted) if wanted else _governing(every)
    if not chosen:
        about = f"called {heading!r}" if wanted else "about commits, branches, pull requests or releases"
        known = ", ".join(dict.fromkeys(section.heading for _, section in every[:MOST_LISTED]))
        hint = (
            f"Choose one with --section: {known}." if known else "Run it in the project, or name the file with --file."
        )
        raise LimbicError(f"No instruction file here has a section {about}.", hint)
    return [_offer(f, section, commands, folder) for f, section in chosen]


def remind(home: Home, chosen: Sequence[Offer]) -> list[Rule]:
    """Make each offer an accepted rule. It names its section, so the agent always gets the file's current words."""
    with home.lock():
        changes: list[tuple[Rule | None, Rule]] = []
        for offer in chosen:
            source = Section(offer.file, offer.heading)
            old = next((rule for rule in home.rules.all() if rule.section == source), None)
            text = excerpt(f'Follow "{offer.heading}" in {os.path.basename(offer.file)}.')
            id = new_id(text, home.rules.ids() | {rule.id for _, rule in changes})
            rule = replace(
                old or Rule(id=id, text=text, origin="person", created=home.stamp(), section=source),
                status="accepted",
                level="remind",
                scope=register(home, offer.project) if offer.project else GLOBAL,
                check={"kind": "trigger", "command": list(offer.commands)},
                holdout=0.0,  # the file already gives it to every session
                decided=home.stamp(),
            )
            vet(rule)
            changes.append((old, rule))
        decide(home, f"Added a reminder of {', '.join(offer.heading for offer in chosen)}", rules=changes)
    return [rule for _, rule in changes]


def _headed(every: Sequence[Found], wanted: str) -> list[Found]:
    """The sections with that heading or, if there is none, those whose heading contains it."""
    exact = [(file, section) for file, section in every if section.heading.casefold() == wanted]
    return exact or [(file, section) for file, section in every if wanted in section.heading.casefold()]


def _governing(every: Sequence[Found]) -> list[Found]:
    """The sections whose heading names a command, without those that lie inside another of them."""
    named = [(file, section) for file, section in every if sections.governed(section.heading)]
    outermost = [(f, s) for f, s in named if not any(s.text in other.text and s is not other for _, other in named)]
    return outermost or named


def _offer(file: instructions.File, section: sections.Section, commands: Sequence[str], folder: str) -> Offer:
    governed = tuple(commands or sections.governed(section.heading))
    if not governed:
        raise LimbicError(f"Cannot tell which command {section.heading!r} governs.", 'Name it: --at "make deploy".')
    if len(section.text) > TEXT_LIMIT:
        raise LimbicError(
            f"{section.heading!r} has {len(section.text):,} characters, and a reminder at most {TEXT_LIMIT:,}.",
            "Choose one of its subsections with --section.",
        )
    return Offer(file.path, section.heading, governed, "" if file.kind == "user" else folder, len(section.text))
