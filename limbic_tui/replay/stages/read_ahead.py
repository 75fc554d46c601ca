"""Has worker processes turn sources into records ahead of their turn.

A worker assumes that nothing in its source is forgotten or belongs to another session, which is nearly always so.
`Batch` checks that when the source's turn comes, and reads it again if not.
"""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from itertools import repeat
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.history import projects
from limbic_tui.history.projects import project_at
from limbic_tui.history.transcripts import context_free, read
from limbic_tui.model.places import Places
from limbic_tui.model.transcript import Prompt, Reading, Source, Transcript, Turn
from limbic_tui.replay.stages import workers
from limbic_tui.replay.stages.records import Context, Records, location_of, records_of
from limbic_tui.store.home import Home

T = TypeVar("T")
# Workers take about as long to start as this many bytes take to read.
MIN_BYTES_FOR_WORKERS = 40 * 2**20
# Sources go out in bundles of this size, so that a worker seldom waits for its next one.
BUNDLE_BYTES = 4 * 2**20
DATABASE_SESSION_BYTES = 2**18  # it has no file to be measured by


class ReadAhead(Struct, frozen=True):
    """A source that a worker has read. Its transcripts are cut down to the id and time of each prompt."""

    reading: Reading
    records: list[Records | None]  # one for each transcript


def read_ahead(home: Home, context: Context, sources: list[Source]) -> Generator[ReadAhead | None, None, None]:
    """A result for each source, in order. With None the replay reads that source itself, and reports any fault."""
    projects.known(home)  # if that file is damaged, it is set aside here and not by several workers at once
    return in_workers(partial(_read_bundle, str(home.path), context), sources)


def is_long(sources: list[Source]) -> bool:
    return sum(map(_size, sources)) >= MIN_BYTES_FOR_WORKERS


def in_workers(
    function: Callable[[list[Source]], Sequence[T]], sources: list[Source]
) -> Generator[T | None, None, None]:
    """What `function` gives for each source, or None if its worker failed or workers are not worth starting."""
    bundles = _bundles(sources)
    count = min(workers.count(), len(bundles)) if is_long(sources) else 0
    if count < 2:
        yield from repeat(None, len(sources))
        return
    with closing(workers.mapped(function, bundles, count)) as results:
        for bundle, found in zip(bundles, results, strict=True):
            yield from found or repeat(None, len(bundle))


def _size(source: Source) -> int:
    try:
        return DATABASE_SESSION_BYTES if source.changed else sum(map(os.path.getsize, (source.path, *source.parts)))
    except OSError:
        return 0


def _bundles(sources: list[Source]) -> list[list[Source]]:
    bundles: list[list[Source]] = []
    room = 0
    for source in sources:
        if room <= 0:
            bundles.append([])
            room = BUNDLE_BYTES
        bundles[-1].append(source)
        room -= _size(source)
    return bundles


def _read_bundle(folder: str, context: Context, sources: list[Source]) -> list[ReadAhead | None]:
    """Runs in a worker. Its projects are a copy that is never stored: only the replay, in its order, names them."""
    places = projects.places(Home({**os.environ, "LIMBIC_HOME": folder}))
    return [_read_source(source, places, context) for source in sources]


def _read_source(source: Source, places: Places, context: Context) -> ReadAhead | None:
    reading = read(source)
    whole = reading.transcripts
    if any(map(context_free, whole)):
        return None
    ids = [project_at(places, location_of(one, context.located)) for one in whole]
    records = [records_of(one, project, source.path, context) for one, project in zip(whole, ids, strict=True)]
    return ReadAhead(replace(reading, transcripts=list(map(_outline, whole))), records)


def _outline(transcript: Transcript) -> Transcript:
    prompts = [turn.prompt for turn in transcript.turns if turn.prompt]
    return replace(transcript, turns=[Turn("", "", Prompt(prompt.id, prompt.ts, "")) for prompt in prompts])
