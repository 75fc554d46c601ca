"""Finds the transcripts to read, and notes each one's state so that an unchanged one can be skipped."""

import os
from pathlib import Path
from typing import NamedTuple

from limbic_tui.agents import AGENTS
from limbic_tui.agents.claude.history import FILE as PROMPT_LIST
from limbic_tui.agents.files import left_out
from limbic_tui.core.repo import slug
from limbic_tui.detect.labelling.version import LABELLER
from limbic_tui.history.transcripts import source_at
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.transcript import Source
from limbic_tui.store.home import Home

READER = 1  # raise this when replay learns to keep more of a transcript; every file is then read again
NANOSECONDS_PER_MILLISECOND = 10**6


class Marked(NamedTuple):
    """A source as it is now. `mark` differs whenever the source has to be read again."""

    source: Source
    changed_ns: int
    mark: str


def find_sources(
    home: Home, transcript: str | Path | None = None, folder: str | Path | None = None, named: str | None = None
) -> list[Source]:
    """The one `transcript`, those in `folder`, or all that the agents keep.

    `named` is a project that limbic does not know yet, so it is matched against the names of the transcripts' folders.
    """
    if transcript:
        path = Path(transcript).absolute()
        exists = path.is_file() or Path(str(path).partition("#")[0]).is_file()  # or "database#session"
        source = source_at(path) if exists else None
        if source is None:
            raise LimbicError(f"{path} is not a transcript that limbic can read.", "Check the path.")
        return [source]
    if folder and not Path(folder).is_dir():
        raise LimbicError(f"There is no folder {folder}.", "Give the folder that holds the transcripts.")
    found = [s for a in AGENTS for s in a.sources(Path(folder).absolute() if folder else a.history_folder(home.env))]
    if named:
        found = [source for source in found if Path(source.path).parent.name.endswith((named, slug(named)))]
        if not found:
            raise LimbicError(f"No transcripts belong to {named!r}.", "`limbic projects` lists the projects.")
    return list({source.path: source for source in reversed(found)}.values())


def passed_over(home: Home, folder: str | Path | None, sources: list[Source]) -> list[str]:
    """Says what the history folders, or this one, hold beside the `sources` that were found there."""
    folders = [Path(folder).absolute()] if folder else [agent.history_folder(home.env) for agent in AGENTS]
    read = {path for source in sources for path in (source.path, *source.parts)}
    return [line for each in folders for line in left_out(each, read)]


def in_reading_order(sources: list[Source]) -> list[Marked]:
    """Older first, so that a parent comes before its forks; a client's list of prompts last, to fill the gaps."""
    present = [marked for source in sources if (marked := _marked(source))]
    return sorted(present, key=lambda each: (is_prompt_list(each.source), each.changed_ns, each.source.path))


def is_prompt_list(source: Source) -> bool:
    return os.path.basename(source.path) == PROMPT_LIST


def _marked(source: Source) -> Marked | None:
    """None if the source has just vanished."""
    if source.changed:  # a session in a database
        return Marked(source, source.changed * NANOSECONDS_PER_MILLISECOND, f"{READER}:{LABELLER}:{source.changed}")
    try:
        main, *parts = (os.stat(path) for path in (source.path, *source.parts))
    except OSError:
        return None
    size = sum(stat.st_size for stat in (main, *parts))
    latest = max(stat.st_mtime_ns for stat in (main, *parts))
    return Marked(source, main.st_mtime_ns, f"{READER}:{LABELLER}:{size}:{latest}")
