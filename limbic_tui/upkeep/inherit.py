"""Takes over the Node limbic's home. Its ledgers are only read; its rule files are converted, after a backup."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.agents import predecessor
from limbic_tui.agents.predecessor import PREFIX, Labelled, OldRule, Row
from limbic_tui.core.repo import slug
from limbic_tui.decide.doubts import stray_scope
from limbic_tui.decide.identity.lineage import lineages
from limbic_tui.deliver.publish import publish
from limbic_tui.detect.events import events_of
from limbic_tui.history import projects
from limbic_tui.history.events import set_labels, store
from limbic_tui.history.sources.context_free import ECHO, example_id, same_words, widened
from limbic_tui.model.clock import EPOCH, moment, stamp
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import CORRECTIVE, LABELS, MAY_TEACH, Event, Label, LabelName
from limbic_tui.model.exposure import Arm, Exposure
from limbic_tui.model.places import Places, unslug
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import GLOBAL, INHERITED, STATUSES, Quote, Rule, fingerprint, sentence_of
from limbic_tui.model.session import Session
from limbic_tui.model.text import count, excerpt
from limbic_tui.model.transcript import Prompt, Transcript, Turn
from limbic_tui.store.encoding import decode
from limbic_tui.store.foreign import back_up
from limbic_tui.store.forgotten import read_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.journal import LabelChange
from limbic_tui.store.lineages import write_lineages

BY = "the Node limbic"
MIDDLING_SIZE = 3  # a lesson said this often ranks in the middle of the Inbox
NAME_LIMIT = 80  # characters of a branch, a model or an instruction file
KIND_LIMIT = 40  # characters
_NAMES: dict[str, LabelName] = {name: name for name in LABELS}


def inherit(home: Home, sizes: dict[str, int]) -> str:
    """Take in the Node limbic's ledgers and rule files, and return what the person should be told.

    It can be run again, since every id follows from what it names. `sizes` is stored last, to say that all was read.
    """
    files = {path: old for path in home.rules.folder.glob("*.md") if (old := _old_rule(home, path.stem))}
    if files or sizes != home.load("inherited", dict[str, int], {}):
        with home.lock():
            _take(home, [home.path / name for name in predecessor.LEDGERS], files)
            home.save("inherited", sizes)
    if not files:
        return ""
    converted = f"Converted {count(len(files), 'rule file')} of {BY}. The originals are in {home.path / 'backups'}."
    binding = [rule for rule in home.rules.all() if rule.status == "accepted" and home.rules.path(rule.id) in files]
    return "\n".join([converted, *(str(doubt) for rule in binding for doubt in stray_scope(home, rule))])


def take_ledger(home: Home, path: Path) -> None:
    """Read a ledger that it was told to keep outside its home."""
    if not path.is_file():
        raise LimbicError(
            f"There is no file {path}.", "limbic keeps its own ledger in its home, which LIMBIC_HOME moves."
        )
    with home.lock():
        _take(home, [path, home.path / predecessor.LEDGERS[1]], {})


def _take(home: Home, ledgers: list[Path], files: dict[Path, OldRule]) -> None:
    lines = predecessor.Lines()
    rows = _once(*map(lines.rows, ledgers))
    places = projects.places(home)
    slugs = {row.project for row in rows} | {old.header.get("project", "") for old in files.values()}
    project_of = {name: _project(places, name) for name in sorted(slugs)}
    projects.keep(home, places)
    _sessions(home, rows, project_of)
    events, forgotten = home.ledger.all(Event), read_forgotten(home)
    _labels(home, lines.labelled(home.path / predecessor.CORPUS), events)
    for path, old in files.items():
        if _old_rule(home, path.stem) == old:  # or another limbic has converted it while this one waited for the lock
            back_up(home, path, path.read_bytes())
            quotes = [text for text in old.quotes if not forgotten.has(example_id(text))]
            home.rules.write(_rule(path.stem, replace(old, quotes=quotes), project_of, events))
    write_lineages(home, lineages(home))
    _exposures(home, rows, project_of)
    home.save("inherited-damage", lines.damaged)
    publish(home)


def _old_rule(home: Home, id: str) -> OldRule | None:
    """The file as a rule of the Node limbic, or None if it cannot be converted. It is then listed as not loaded."""
    with contextlib.suppress(OSError, ValueError):
        old = predecessor.old_rule(decode(home.rules.path(id).read_bytes()))
        if old and sentence_of(old.sentence) and old.header.get("status", "").lower() in STATUSES:
            return old
    return None


def _once(replayed: Sequence[Row], live: Sequence[Row]) -> list[Row]:
    """The rows of both ledgers, without the live copy of a prompt that was also replayed."""
    times = defaultdict(list)
    for row in replayed:
        times[row.session, same_words(row.text)].append(moment(row.ts))
    unheard = [
        row
        for row in live
        if not row.text or all(abs(at - moment(row.ts)) > ECHO for at in times[row.session, same_words(row.text)])
    ]
    return list({row.id: row for row in reversed([*replayed, *unheard])}.values())[::-1]


def _project(places: Places, name: str) -> str:
    """The project of a slug. Where no folder has it, the slug stands in until a transcript shows the folder."""
    known = [project.id for project in places.projects.values() if name in map(slug, (project.id, *project.folders))]
    return known[0] if len(known) == 1 else places.project_of(unslug(name) or name) if name else ""


def _sessions(home: Home, rows: Sequence[Row], project_of: dict[str, str]) -> None:
    known, forgotten = {session.id: session for session in home.ledger.all(Session)}, read_forgotten(home)
    stored = home.ledger.all(Event)
    ids, times = {event.id for event in stored}, {event.ts for event in stored if event.ts}
    listed = defaultdict(list)
    for event in stored:
        if event.via == "history" and not event.id.startswith(PREFIX):
            listed[event.session].append(widened(event.ts, ""))
    groups = defaultdict(list)
    for row in rows:
        groups[row.session or f"history-{fingerprint([row.project, row.ts[:10]])}"].append(row)
    events: list[Event] = []
    sessions: list[Session] = []
    for id, group in groups.items():
        group.sort(key=lambda row: row.ts)
        old, project = known.get(id), project_of[group[0].project]
        read = [("", widened(old.ts, old.ended)[1])] if old and old.source else listed[id]
        fresh = [
            row
            for row in group
            if row.label != "injected" and row.id not in ids and row.ts not in times
            if not any(start <= row.ts <= end for start, end in read) and not forgotten.has_time(project, row.ts)
        ]
        made = [
            replace(e, order=e.order + (old.prompts + old.steps if old else 0)) for e in _events(id, project, fresh)
        ]
        session = old or Session(id=id, session=id, ts=group[0].ts, project=project, agent=predecessor.AGENT)
        prompts = session.prompts + sum(event.kind == "prompt" for event in made)
        branch = session.branch or excerpt(group[-1].branch, NAME_LIMIT)
        ended = session.ended if session.source else max(session.ended, group[-1].ts)
        sessions.append(replace(session, prompts=prompts, branch=branch, ended=ended))
        events += made
    store(home, events, others=sessions)


def _events(session: str, project: str, rows: Sequence[Row]) -> Iterator[Event]:
    """Rows as events. The Node limbic's labels stand; ours add the lesson flag and the corrections it missed."""
    turns = [Turn(r.id, r.ts, Prompt(r.id, r.ts, r.text, "history")) for r in rows if r.label in _NAMES]
    ours = {event.id: event for event in events_of(Transcript(session, predecessor.AGENT, turns), project)}
    for order, row in enumerate(rows):
        plain = Event(id=row.id, ts=row.ts, session=session, project=project, via="history", text=excerpt(row.text))
        if row.label not in _NAMES:
            yield replace(plain, kind=excerpt(row.label, KIND_LIMIT), order=order)
            continue
        event = ours.get(row.id, plain)
        local, name = event.local or Label("neutral"), _NAMES[row.label]
        if name != "neutral":
            lesson = local.lesson and name in MAY_TEACH
            local = replace(
                local, name=name, lesson=lesson, by=BY, why="its cues", p_corrective=float(name in CORRECTIVE)
            )
        yield replace(event, order=order, local=local)


def _labels(home: Home, corpus: Sequence[Labelled], events: Sequence[Event]) -> None:
    """Take over the person's labels. A prompt that no ledger holds is kept as an example for the labeller."""
    by_words = {same_words(event.text): event for event in events if event.kind in ("prompt", "example")}
    changes, examples = [], []
    for row in {same_words(row.text): row for row in corpus if row.human in _NAMES}.values():
        name, event = _NAMES[row.human], by_words.get(same_words(row.text))
        if event is None:
            event = Event(id=example_id(row.text), ts="", kind="example", text=excerpt(row.text))
            examples.append(event)
        if event.person is None:
            lesson = event.lesson and name in MAY_TEACH
            label = Label(name, lesson, "person", f"you said so to {BY}", float(name in CORRECTIVE), float(lesson))
            changes.append(LabelChange(event.id, event.ts, None, label))
    store(home, examples)
    set_labels(home, changes)


def _rule(id: str, old: OldRule, project_of: dict[str, str], events: Sequence[Event]) -> Rule:
    unused = defaultdict(list)
    for event in events:
        unused[same_words(event.text)].append(event)
    quotes = []
    for number, text in enumerate(old.quotes):
        same = unused[same_words(text)]
        said = same.pop(0) if same else Event(id=PREFIX + fingerprint([id, number]), ts="")
        quotes.append(Quote(said.id, said.ts[:10], excerpt(text)))
    header = dict(old.header)
    status = next(name for name in STATUSES if name == old.header["status"].lower())
    created, decided = (
        stamp(at) if (at := moment(header.pop(key, ""))) != EPOCH else "" for key in ("date", "accepted")
    )
    size = int(header["size"]) if header.get("size", "").isdecimal() else 0
    return Rule(
        id=id,
        text=redact(sentence_of(old.sentence)),
        status=status,
        scope=project_of[header.get("project", "")] or GLOBAL,
        evidence=tuple(quotes),
        origin=INHERITED,
        rank=round(size / (size + MIDDLING_SIZE), 3),
        created=created,
        decided=decided,
        inherited={key: redact(value) for key, value in header.items() if key != "status"},
    )


def _exposures(home: Home, rows: Sequence[Row], project_of: dict[str, str]) -> None:
    """Take over the arms. They were drawn before the budget applied, so a session that reached it joins neither."""
    rules = {f"{rule.id}.md": rule for rule in home.rules.all()}
    known, forgotten = {(e.session, e.rule) for e in home.ledger.all(Exposure)}, read_forgotten(home)
    made: dict[tuple[str, str], Exposure] = {}
    for row in sorted((row for row in rows if row.label == "injected" and row.session), key=lambda row: row.ts):
        crowded = len(row.given) + len(row.held) >= predecessor.MOST_RULES
        for name in (*row.given, *row.held):
            rule, id = rules.get(name), name.removesuffix(".md")
            arm: Arm = "neither" if crowded else "given" if name in row.given else "held"
            revision = rule.revision if rule else ""
            exposure = Exposure(
                id=f"{row.session}:{id}:{revision}",
                ts=row.ts,
                session=row.session,
                project=project_of[row.project],
                rule=id,
                revision=revision,
                arm=arm,
                share=predecessor.SHARE,
                agent=predecessor.AGENT,
                model=excerpt(row.model, NAME_LIMIT),
                chars=len(rule.text) if rule and name in row.given else 0,
                instructions=excerpt(row.doctrine, NAME_LIMIT),
            )
            if (row.session, id) not in known and not forgotten.covers(exposure):
                made.setdefault((row.session, id), exposure)
    home.ledger.put(made.values())
