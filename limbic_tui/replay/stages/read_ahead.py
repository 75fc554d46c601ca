"""Distils a source ahead of its turn, as if nothing in it were another session's or forgotten.

That holds for nearly every source. `Intake` checks it when the turn comes, and else the source is read again.
"""

import os
from collections.abc import Generator
from contextlib import closing
from functools import partial
from itertools import repeat

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.history import projects
from limbic_tui.history.projects import project_at
from limbic_tui.history.transcripts import context_free, read
from limbic_tui.model.places import Places
from limbic_tui.model.transcript import Prompt, Reading, Source, Transcript, Turn
from limbic_tui.replay.stages import workers
from limbic_tui.replay.stages.records import Distilled, Setting, distil, where
from limbic_tui.store.home import Home

# Workers take about as long to start as this many bytes take to read.
WORTH_WORKERS = 40 * 2**20
# Sources go out in bundles of this size, so that a worker seldom waits for its next one.
BUNDLE = 4 * 2**20
DATABASE_SESSION = 2**18  # it has no file to be measured by


class Draft(Struct, frozen=True):
    """The transcripts of `reading` are outlines: of each prompt its id and time, and no other turn."""

    reading: Reading
    distilled: list[Distilled | None]


def drafts(home: Home, setting: Setting, sources: list[Source]) -> Generator[Draft | None, None, None]:
    """One for each source, in order. None leaves it to the replay, which then reports whatever is wrong with it."""
    sizes = list(map(_size, sources))
    bundles = _bundles(sources, sizes)
    count = min(workers.count(), len(bundles)) if sum(sizes) >= WORTH_WORKERS else 0
    if count < 2:
        yield from repeat(None, len(sources))
        return
    projects.known(home)  # if that file is damaged, it is set aside here and not by several workers at once
    with closing(workers.mapped(partial(_drafts, str(home.path), setting), bundles, count)) as results:
        for bundle, found in zip(bundles, results, strict=True):
            yield from found or repeat(None, len(bundle))


def _size(source: Source) -> int:
    try:
        return DATABASE_SESSION if source.changed else sum(map(os.path.getsize, (source.path, *source.parts)))
    except OSError:
        return 0


def _bundles(sources: list[Source], sizes: list[int]) -> list[list[Source]]:
    bundles: list[list[Source]] = []
    room = 0
    for source, size in zip(sources, sizes, strict=True):
        if room <= 0:
            bundles.append([])
            room = BUNDLE
        bundles[-1].append(source)
        room -= size
    return bundles


def _drafts(folder: str, setting: Setting, sources: list[Source]) -> list[Draft | None]:
    """Runs in a worker. Its projects are a copy that is never stored: only the replay, in its order, names them."""
    places = projects.places(Home({**os.environ, "LIMBIC_HOME": folder}))
    return [_draft(source, places, setting) for source in sources]


def _draft(source: Source, places: Places, setting: Setting) -> Draft | None:
    reading = read(source)
    whole = reading.transcripts
    if any(map(context_free, whole)):
        return None
    distilled = [distil(one, project_at(places, where(one, setting)), source.path, setting) for one in whole]
    return Draft(replace(reading, transcripts=list(map(_outline, whole))), distilled)


def _outline(transcript: Transcript) -> Transcript:
    prompts = [turn.prompt for turn in transcript.turns if turn.prompt]
    return replace(transcript, turns=[Turn("", "", Prompt(prompt.id, prompt.ts, "")) for prompt in prompts])
