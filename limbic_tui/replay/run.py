"""Brings the ledger up to date with the agents' transcripts."""

import os
import time
from collections import Counter
from pathlib import Path

from msgspec import Struct, field

from limbic_tui.agents import AGENTS
from limbic_tui.core.repo import slug
from limbic_tui.decide.team import receive_all
from limbic_tui.detect.labelling.version import LABELLER
from limbic_tui.history.exposures import fold
from limbic_tui.history.projects import resolve
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.model.text import count
from limbic_tui.model.transcript import Source
from limbic_tui.store.cursors import advance, cursors, rewind_if_damaged
from limbic_tui.store.forgotten import hashed
from limbic_tui.store.home import Home
from limbic_tui.upkeep.move_projects import settle

READER = 1  # raise this when replay learns to keep more of a transcript; every file is then read again
# Each batch rewrites its months' shards, so few large ones are quicker; a kill loses at most one of them.
BATCH_EVENTS = 8000
BATCH_SECONDS = 15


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
        return (
            f"Read {count(self.sessions, 'session')}: {count(self.prompts, 'new prompt')}, "
            f"{self.corrections:,} of them corrective.{' Stopped early; replay goes on from here.' * self.partial}"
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
    return [Found(agent.TITLE, str(folder), len(agent.sources(folder))) for agent, folder in folders]


def retention_notice(home: Home) -> str:
    """Call this where the person will see the answer: it is given once."""
    if home.load("told-of-clean-up", bool, False) or not any(f.transcripts for f in survey(home)[:1]):
        return ""
    home.save("told-of-clean-up", True)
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
    only = resolve(home, project) if project and project_is_known(home, project) else None
    sources = _sources(home, transcript, folder, None if only else project)
    damaged = rewind_if_damaged(home)
    state = cursors(home)
    marked = sorted(((*mark, source) for source in sources if (mark := _mark(source))), key=_reading_order)
    waiting = [(source, mark) for _, mark, source in marked if state.files.get(hashed(source.path)) != mark]
    result = Replayed(unchanged_files=len(marked) - len(waiting))
    if waiting or (state.unfinished and not transcript):
        _read_all(home, waiting, only, progress, result, whole=not transcript)
    if lines := home.load("inherited-damage", int, 0):
        result.damaged_lines += lines  # of the Node limbic's ledgers, which were read when the home was opened
        home.save("inherited-damage", 0)
    result.exposures = fold(home)
    result.warnings += [f"Not loaded: {broken.file}: {broken.reason}" for broken in receive_all(home)]
    if home.config().hindsight and not progress.cancelled:
        from limbic_tui.memory.hindsight.sending import catch_up

        result.warnings += filter(None, [catch_up(home)])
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


def project_is_known(home: Home, project: str) -> bool:
    try:
        return bool(resolve(home, project))
    except LimbicError:
        return False


def _sources(home: Home, transcript: str | Path | None, folder: str | Path | None, named: str | None) -> list[Source]:
    """`named` is a project that is not known yet, so it can only be told by the name of its transcripts' folder."""
    if transcript:
        path = Path(transcript).absolute()
        exists = path.is_file() or Path(str(path).partition("#")[0]).is_file()  # or "database#session"
        source = next(filter(None, (agent.source_of(path) for agent in AGENTS)), None) if exists else None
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


def _mark(source: Source) -> tuple[int, str] | None:
    """When a source last changed, and a name for its present content. None if it has just vanished."""
    if source.changed:  # a session in a database
        return source.changed * 10**6, f"{READER}:{LABELLER}:{source.changed}"
    try:
        stats = [os.stat(path) for path in (source.path, *source.parts)]
    except OSError:
        return None
    sizes = sum(stat.st_size for stat in stats)
    return stats[0].st_mtime_ns, f"{READER}:{LABELLER}:{sizes}:{max(stat.st_mtime_ns for stat in stats)}"


def _reading_order(marked: tuple[int, str, Source]) -> tuple[bool, int, str]:
    """Older first, so that a parent comes before its forks; a client's list of prompts last, to fill the gaps."""
    changed, _, source = marked
    return os.path.basename(source.path) == "history.jsonl", changed, source.path


def _read_all(
    home: Home, waiting: list[tuple[Source, str]], only: str | None, progress: Progress, result: Replayed, whole: bool
) -> None:
    from limbic_tui.memory.follow_up import follow_up
    from limbic_tui.replay.stages.batches import Intake
    from limbic_tui.replay.stages.read_ahead import drafts

    intake = Intake(home, only)
    first = not home.ledger.months()
    done: dict[str, str] = {}
    advance(home, done, unfinished=True if whole else None)
    flushed = time.monotonic()
    ahead = drafts(home, intake.setting, [source for source, _ in waiting])
    try:
        for number, (source, mark) in enumerate(waiting):
            progress.report("Reading transcripts", number, len(waiting))
            if progress.cancelled:
                result.partial = True
                break
            try:
                reading, taken = intake.read(source, next(ahead))
            except OSError as error:
                result.warnings.append(f"Cannot read {source.path}: {error.strerror or error}.")
                continue
            if taken:
                done[hashed(source.path)] = mark
            result.files += 1
            result.damaged_lines += reading.damaged_lines
            if len(intake.events) >= BATCH_EVENTS or time.monotonic() - flushed > BATCH_SECONDS:
                intake.flush()
                advance(home, done)
                flushed = time.monotonic()
    except KeyboardInterrupt:
        ahead.close()
        intake.flush()
        advance(home, done)
        raise
    finally:
        ahead.close()
    intake.flush()
    settle(home)
    follow_up(home, intake.sessions)
    advance(home, done, unfinished=result.partial if whole else None)
    result.sessions, result.headless_sessions = len(intake.sessions), len(intake.headless)
    result.prompts, result.corrections = intake.prompts, intake.corrections
    result.set_aside = dict(intake.sieve.set_aside.most_common())
    if whole and result.files and not intake.prompts_seen and (first or result.files > len(intake.headless) + 10):
        result.warnings.append(
            f"WARNING: {count(result.files, 'transcript')} held no prompt that a person typed. If you did type in "
            "them, your client's format may have changed: upgrade limbic, and report it if that does not help."
        )
