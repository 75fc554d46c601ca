"""Brings the ledger up to date with the agents' transcripts."""

import time
from collections import Counter
from pathlib import Path

from msgspec import Struct, field

from limbic_tui.agents import AGENTS, named
from limbic_tui.decide.team import receive_all
from limbic_tui.history.exposures import fold
from limbic_tui.history.projects import resolve
from limbic_tui.history.session_files import prune
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.model.text import count
from limbic_tui.replay.stages.sources import Marked, find_sources, in_reading_order, passed_over
from limbic_tui.store.cursors import advance, cursors, rewind_if_damaged
from limbic_tui.store.forgotten import hashed
from limbic_tui.store.home import Home
from limbic_tui.upkeep.move_projects import join_stray_projects

# Each batch rewrites its months' shards, so few large ones are quicker; a kill loses at most one of them.
BATCH_EVENTS = 8000
BATCH_SECONDS = 15
QUIET_FILES = 10  # more changed transcripts than this without one typed prompt suggest a new format
TOLD_OF_CLEAN_UP = "told-of-clean-up"  # a state document


class Found(Struct, frozen=True):
    agent: str
    folder: str
    transcripts: int


class Replayed(Struct):
    """What one run read. `prompts` and `corrections` count only those that were new to the ledger."""

    sessions: int = 0
    prompts: int = 0
    corrections: int = 0
    headless_sessions: int = 0
    damaged_lines: int = 0
    files: int = 0
    unchanged_files: int = 0
    exposures: int = 0
    partial: bool = False
    set_aside: dict[str, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def headline(self) -> str:
        if not self.files and not self.partial:
            return f"Nothing new in {count(self.unchanged_files, 'transcript')}."
        stopped = " Stopped early; replay goes on from here." if self.partial else ""
        return (
            f"Read {count(self.sessions, 'session')}: {count(self.prompts, 'new prompt')}, "
            f"{self.corrections:,} of them corrective.{stopped}"
        )

    def summary(self) -> str:
        lines = [self.headline()]
        aside = Counter(self.set_aside) + Counter({"damaged lines": self.damaged_lines})
        if aside:
            lines += ["Set aside:", *(f"{times:9,}  {reason}" for reason, times in aside.most_common())]
        return "\n".join(lines)


def survey(home: Home) -> list[Found]:
    """Where each agent keeps its transcripts, and how many there are. It opens none."""
    folders = [(agent, agent.history_folder(home.env)) for agent in AGENTS]
    return [Found(named(agent.NAME).title, str(folder), len(agent.sources(folder))) for agent, folder in folders]


def retention_notice(home: Home) -> str:
    """A warning that Claude Code deletes old transcripts. It is given once, so call this where it will be seen."""
    if home.load(TOLD_OF_CLEAN_UP, bool, False) or not any(f.transcripts for f in survey(home)[:1]):
        return ""
    home.save(TOLD_OF_CLEAN_UP, True)
    return (
        "Claude Code deletes transcripts after 30 days, unless you raise cleanupPeriodDays in its settings.json. "
        "What limbic has read stays."
    )


def replay(
    home: Home,
    progress: Progress | None = None,
    transcript: str | Path | None = None,
    folder: str | Path | None = None,
    project: str | None = None,
) -> Replayed:
    """Read what is new or changed: everywhere, in one `transcript`, in one history `folder`, or of one `project`."""
    progress = progress or Progress()
    only = resolve(home, project) if project and _is_known(home, project) else None
    sources = find_sources(home, transcript, folder, None if only else project)
    damaged = rewind_if_damaged(home)
    state = cursors(home)
    marked = in_reading_order(sources)
    waiting = [each for each in marked if state.files.get(hashed(each.source.path)) != each.mark]
    result = Replayed(unchanged_files=len(marked) - len(waiting))
    if waiting or (state.unfinished and not transcript):
        _read_all(home, waiting, only, progress, result, whole=not transcript)
    if lines := home.load("inherited-damage", int, 0):
        result.damaged_lines += lines  # of the Node limbic's ledgers, which were read when the home was opened
        home.save("inherited-damage", 0)
    result.exposures = fold(home)
    prune(home)
    result.warnings += [f"Not loaded: {broken.file}: {broken.reason}" for broken in receive_all(home)]
    if home.config().hindsight and not progress.cancelled:
        from limbic_tui.memory.hindsight.sending import send_waiting

        result.warnings += filter(None, [send_waiting(home)])
    if not transcript and not project:
        result.warnings += passed_over(home, folder, sources)
    if not sources and not transcript:
        places = [str(folder)] if folder else [found.folder for found in survey(home)]
        result.warnings.append(
            f"No transcripts in {', '.join(places)}. `limbic demo` shows limbic on an invented history."
        )
    if damaged:
        result.warnings.append(
            f"A damaged file was set aside, and is rebuilt where transcripts allow: {', '.join(damaged)}"
        )
    return result


def _is_known(home: Home, project: str) -> bool:
    try:
        return bool(resolve(home, project))
    except LimbicError:
        return False


def _read_all(
    home: Home, waiting: list[Marked], only: str | None, progress: Progress, result: Replayed, whole: bool
) -> None:
    """Reads and stores the waiting sources, and fills in `result`. `whole` is false for a single transcript."""
    from limbic_tui.memory.follow_up import follow_up
    from limbic_tui.replay.stages.batches import Batch
    from limbic_tui.replay.stages.read_ahead import read_ahead

    batch = Batch(home, only)
    first = not home.ledger.months()
    done: dict[str, str] = {}
    advance(home, done, unfinished=True if whole else None)
    flushed = time.monotonic()
    ahead = read_ahead(home, batch.context, [each.source for each in waiting])
    try:
        for number, (source, _, mark) in enumerate(waiting):
            progress.report("Reading transcripts", number, len(waiting))
            if progress.cancelled:
                result.partial = True
                break
            try:
                reading, taken = batch.add_source(source, next(ahead))
            except OSError as error:
                result.warnings.append(f"Cannot read {source.path}: {error.strerror or error}.")
                continue
            if taken:
                done[hashed(source.path)] = mark
            result.files += 1
            result.damaged_lines += reading.damaged_lines
            if len(batch.events) >= BATCH_EVENTS or time.monotonic() - flushed > BATCH_SECONDS:
                batch.flush()
                advance(home, done)
                flushed = time.monotonic()
    except KeyboardInterrupt:
        ahead.close()
        batch.flush()
        advance(home, done)
        raise
    finally:
        ahead.close()
    batch.flush()
    join_stray_projects(home)
    follow_up(home, batch.sessions)
    advance(home, done, unfinished=result.partial if whole else None)
    result.sessions, result.headless_sessions = len(batch.sessions), len(batch.headless)
    result.prompts, result.corrections = batch.prompts, batch.corrections
    result.set_aside = dict(batch.sieve.set_aside.most_common())
    if (
        whole
        and result.files
        and not batch.prompts_seen
        and (first or result.files > len(batch.headless) + QUIET_FILES)
    ):
        result.warnings.append(
            f"WARNING: {count(result.files, 'transcript')} held no prompt that a person typed. If you did type in "
            "them, your client's format may have changed: upgrade limbic, and report it if that does not help."
        )
