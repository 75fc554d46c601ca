"""Reads a transcript once, into the record that every report works from."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile

from limbic_tui.core.shell.commands import split
from limbic_tui.core.step import Step
from limbic_tui.detect.episodes import LINE_READ, Episode
from limbic_tui.history.project_files import File
from limbic_tui.insight.course.intent import READ, settled
from limbic_tui.insight.course.trail import Seen, Trail
from limbic_tui.model.clock import moment
from limbic_tui.model.course import SUFFIX, UNPROMPTED, Course, Leg, Moment, key_of
from limbic_tui.model.session import Session
from limbic_tui.model.text import RECORD_LIMIT, excerpt
from limbic_tui.model.transcript import Transcript, Turn

MOST_FILES, MOST_AREAS, MOST_MOMENTS, MOST_CHECKS = 200, 6, 24, 6  # these keep the record small
FIX_FILES = 3  # a pass after more files than this says little about which one mattered
CLAIM_READ = 300  # characters at the start of a reply, where an agent says how it went
# A name may come from a tool's output and end up before an agent, so it cannot be a sentence or close a code span.
NAME = re.compile(r"[\w./@:+\[\]()$=-]{1,90}(?: [\w./@:+-]{1,30}){0,6}")
_DONE = re.compile(
    r"(?i)\b(?:done|fixed|complete[d]?|implemented|resolved|now works?|should now|pass(?:es|ing)?)\b|完成|完了"
)
_REFUSED = re.compile(
    r"(?:[Uu]nknown|[Uu]nrecognized|[Uu]nexpected|No such) (?:flag|option|arguments?|subcommand|command):? "
    r"['\"`]?(-{0,2}[a-z][\w-]+)"
)
_SUBCOMMAND = re.compile(r"[a-z][a-z-]{0,23}")
_LASTING = ("fix", "setup", "missing", "refused", "broke")  # strategies rest on these, so they are kept first


def milliseconds(ts: str) -> int:
    return round(moment(ts).timestamp() * 1000)


def course_of(transcript: Transcript, session: Session, found: Iterable[Episode]) -> Course:
    """`found` are the transcript's episodes."""
    trail = Trail(transcript.cwd, session.project)
    legs = tuple(_legs(transcript.turns, trail))
    seen = [*(each for episode in found for each in _mended(episode, trail)), *_refusals(transcript), *trail.seen]
    kept = sorted(seen, key=lambda each: each.kind not in _LASTING)[:MOST_MOMENTS]
    files = [file.name for file in trail.edited]
    areas = _areas(trail.edited)
    visited = [area for area, _ in trail.visited.most_common() if area not in areas][:MOST_AREAS]
    passed = [name for name, _ in trail.passed.get(areas[0] if areas else "", Counter()).most_common(MOST_CHECKS)]
    first = next((turn.prompt for turn in transcript.turns if turn.prompt or turn.steps), None)
    asked = [f"{turn.prompt.command} {turn.prompt.text[:READ]}".strip() for turn in transcript.turns if turn.prompt]
    lasting = [name for each in kept if each.kind in _LASTING for name in (each.about, *each.then[:1], each.by)]
    lasting += [each.suite for each in kept if each.suite and each.then]
    turning = [name for each in kept for name in (each.about, *each.then[:1])]
    counts = trail.counts + Counter(each.kind for each in seen) + Counter(files=len(files), areas=len(areas))
    counts += Counter({"other files": len(trail.others)})
    return Course(
        id=session.id + SUFFIX,
        ts=session.ts,
        session=session.id,
        project=session.project,
        ended=session.ended,
        intent=settled(asked, files),
        opening=() if first else (UNPROMPTED,),
        ending="interrupted" if transcript.turns and transcript.turns[-1].interrupted else trail.state,
        counts=dict(counts),
        tools={name: (calls, trail.failures[name]) for name, calls in trail.calls.items()},
        legs=legs,
        moments=tuple(sorted(map(_moment, kept), key=lambda each: each.at)),
        suites=tuple((milliseconds(each.ts), key_of(each.suite)) for each in kept if each.suite),
        files=_keys(files[:MOST_FILES]),
        areas=_keys(areas[:MOST_AREAS]),
        visited=_keys(visited),
        passed=_keys(passed),
        names=_spelled([*areas[:2], *lasting, *passed[:1], *turning, *areas[2:3], *visited[:1], *files], session),
    )


def _legs(turns: Iterable[Turn], trail: Trail) -> Iterator[Leg]:
    before: Counter[File] = Counter()
    for turn in turns:
        edits = trail.follow(turn)
        done = bool(edits and not turn.interrupted and _DONE.search(turn.reply, 0, CLAIM_READ))
        moved = bool(edits and before) and before.keys().isdisjoint(edits)
        at = milliseconds(turn.prompt.ts if turn.prompt else turn.ts)
        area = key_of(_areas(edits)[0]) if edits else 0
        yield Leg(at, turn.tokens_in, turn.tokens_cached, turn.tokens_out, area, done, moved)
        before = edits or before


def _areas(edits: Counter[File]) -> list[str]:
    areas: Counter[str] = Counter()
    for file, times in edits.items():
        areas[file.area] += times
    return [area for area, _ in areas.most_common()]


def _mended(episode: Episode, trail: Trail) -> Iterator[Seen]:
    ts = episode.failed.ts
    fixed, broke = ([f.name for f in map(trail.file, paths) if f] for paths in (episode.files, episode.broke_after))
    if episode.missing:
        yield Seen("missing", ts, episode.command, episode.ran)
    elif fixed:
        where = tuple(fixed) if len(fixed) <= FIX_FILES else ()
        yield Seen("fix", ts, episode.test or episode.command, where, episode.command, suite=episode.suite)
    elif episode.ran and not episode.files:
        yield Seen("setup", ts, episode.command, episode.ran[:1])
    if 0 < len(broke) <= FIX_FILES:
        yield Seen("broke", ts, episode.command, tuple(broke))


def _refusals(transcript: Transcript) -> Iterator[Seen]:
    for step in transcript.steps():
        if step.outcome == "failed" and step.kind == "command" and (name := _refused(step)):
            yield Seen("refused", step.ts, name)


def _refused(step: Step) -> str:
    """A command with the option or subcommand that it does not have, such as "gh pr diff --stat"."""
    if found := _REFUSED.search(step.output, 0, LINE_READ):
        for words in (command.words for command in split(step.command[:LINE_READ]) if found[1] in command.words[1:]):
            name = list(takewhile(_SUBCOMMAND.fullmatch, words[: words.index(found[1], 1)]))
            # After a path, an option may be that of a script, as in `go run ./tool --fast`.
            if name and not any("/" in word or "." in word for word in words[len(name) : len(name) + 1]):
                return " ".join([*name, found[1]])
    return ""


def _moment(seen: Seen) -> Moment:
    then = _keys(seen.then[:FIX_FILES])
    return Moment(seen.kind, milliseconds(seen.ts), key_of(seen.about), then, key_of(seen.by), seen.steps)


def _keys(names: Iterable[str]) -> tuple[int, ...]:
    return tuple(map(key_of, names))


def _spelled(names: Iterable[str], session: Session) -> tuple[str, ...]:
    """As many as fit, without those that the session's own record has."""
    kept, room = [], RECORD_LIMIT
    for name in dict.fromkeys(names):
        if len(name) <= room and name not in session.edited and name not in session.commands and _is_plain(name):
            kept.append(name)
            room -= len(name)
    return tuple(kept)


@lru_cache(8192)
def _is_plain(name: str) -> bool:
    """Whether a name holds no secret, and may stand in a sentence for an agent."""
    return bool(NAME.fullmatch(name)) and excerpt(name) == name
