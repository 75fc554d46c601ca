"""Lets the person check the labeller against labels of their own."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from limbic_tui.agents.predecessor import Lines
from limbic_tui.detect.agreement import Agreement, agreement, stratified
from limbic_tui.detect.labelling.exchange import Exchange, exchanges_of
from limbic_tui.detect.labelling.labeller import judge
from limbic_tui.history.events import taught
from limbic_tui.history.model_labels import opinions
from limbic_tui.history.transcripts import transcripts
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import LABELS, MAY_TEACH, Event, Label, LabelName
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.session import Session
from limbic_tui.model.text import RECORD_LIMIT, count, excerpt, one_line
from limbic_tui.model.transcript import Prompt
from limbic_tui.oracle.asking import Oracle
from limbic_tui.replay.relabel import relabel
from limbic_tui.store.foreign import content, overwrite
from limbic_tui.store.home import Home

SAMPLE_SIZE = 40  # about five minutes of work
ENOUGH = 30  # with fewer prompts, kappa is off by 0.2 or more as often as not
SAMPLED = "you said so, in a sample"
COLUMNS = ("Label", "You", "It", "Both", "Precision", "Recall", "κ")
SCALE = "κ is 0 for chance and 1 for full agreement; from 0.4 it is called moderate, and from 0.6 good."


class Card(Struct, frozen=True):
    """A prompt to label. It should be shown without its present label, which would sway the answer."""

    event: Event
    before: str  # the end of the agent's turn before it, or "" if the transcript is gone


class Calibration(Struct, frozen=True):
    prompts: int
    sampled: int  # of those, labelled in a sample; the rest the person picked out, or brought along
    local: Agreement
    model: list[Agreement]  # one for each repeat
    steady: float | None  # share of the prompts that got the same label from the model in every repeat
    notes: list[str]


def sample(home: Home, size: int = SAMPLE_SIZE, project: str | None = None) -> list[Card]:
    events = stratified((event for event in home.ledger.all(Event) if project in (None, event.project)), size)
    if not events:
        raise LimbicError("There is no prompt left to label.", "`limbic replay` reads your history.")
    wanted = {event.session for event in events}
    read = transcripts(home, [session for session in home.ledger.all(Session) if session.id in wanted])
    replies = {e.prompt.id: e.before.reply for _, transcript in read for e in exchanges_of(transcript)}
    return [Card(event, _ending(replies.get(event.id, ""))) for event in events]


def answer(home: Home, event: Event, name: LabelName, lesson: bool) -> Event:
    """Stores the person's label for a prompt of a sample. Like any relabel, it wins, teaches, and can be undone."""
    return relabel(home, event.id, name, lesson and name in MAY_TEACH, why=SAMPLED)


def write_sample(cards: Sequence[Card], corpus: Path) -> int:
    """Adds the prompts that a corpus file lacks, for the person to fill in `human`, and returns how many."""
    old = content(corpus) or b""
    rows = [
        {"text": card.event.text, "context": card.before, "human": card.event.person and card.event.person.name}
        for card in cards
        if msgspec.json.encode(card.event.text) not in old
    ]
    if old and not old.endswith(b"\n"):
        old += b"\n"
    overwrite(corpus, old + msgspec.json.Encoder().encode_lines(rows))
    return len(rows)


def calibrate(home: Home, oracle: Oracle | None = None, repeats: int = 1, corpus: Path | None = None) -> Calibration:
    """Compares with all that the person has labelled, or with a corpus file. It changes no label."""
    events, notes = _corpus(corpus) if corpus else ([e for e in taught(home) if e.text], [])
    person = {event.id: event.person for event in events if event.person}
    # A label that was borrowed from the person's own would only agree with itself, so this takes the model's.
    pairs = [(person[event.id], event.local or _label_alone(event.text)) for event in events]
    runs = [opinions(home, oracle, events, repeat) for repeat in range(repeats)] if oracle else []
    sampled = sum(label.why == SAMPLED for label in person.values())
    if 0 < len(events) < ENOUGH:
        notes.append(f"With fewer than {ENOUGH} prompts these figures are rough.")
    if sampled:
        notes.append("A sample holds rare labels more often than your history does, which flatters their recall.")
    if picked := sum(event.kind == "prompt" for event in events) - sampled:
        notes.append(f"You picked out {count(picked, 'prompt')} to relabel. Those tend to be the labeller's mistakes.")
    lessons = corpus is None  # a corpus has no lesson flag
    model = [agreement([(person[id], label) for id, label in run.items()], lessons) for run in runs if run]
    return Calibration(len(events), sampled, agreement(pairs, lessons), model, _steadiness(runs), notes)


def headline(labeller: str, found: Agreement) -> str:
    return f"{labeller} agrees with you on {found.agreed} of {count(found.prompts, 'prompt')}: κ {figure(found.kappa)}"


def rows(found: Agreement) -> list[tuple[object, ...]]:
    """A row of `COLUMNS` for each label and each flag."""
    return [
        (each.name, each.person, each.labeller, each.both, *map(figure, (each.precision, each.recall, each.kappa)))
        for each in (*found.labels, *found.flags)
    ]


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def _corpus(path: Path) -> tuple[list[Event], list[str]]:
    """A corpus file's labelled lines, and a note on those that were skipped."""
    if not path.is_file():
        raise LimbicError(f"There is no file {path}.", f"`limbic calibrate --sample --corpus {path}` starts one.")
    lines = Lines()
    rows = lines.labelled(path)
    names: dict[str, LabelName] = {name: name for name in LABELS}
    events = [
        Event(id=fingerprint(row.text), ts="", kind="example", text=excerpt(row.text), person=Label(name))
        for row in rows
        if (name := names.get(row.human.strip().lower()))
    ]
    skipped = lines.damaged + len(rows) - len(events)
    notes = [f"Skipped {count(skipped, 'line')} with damage, or with a label that no prompt has."] if skipped else []
    return list({event.id: event for event in events}.values()), notes


def _label_alone(text: str) -> Label:
    return judge([Exchange(Prompt("", "", text, "history"), position=1)])[0].label


def _steadiness(runs: list[dict[str, Label]]) -> float | None:
    ids = [id for id in runs[0] if all(id in run for run in runs)] if len(runs) > 1 else []
    return sum(len({run[id].name for run in runs}) == 1 for id in ids) / len(ids) if ids else None


def _ending(reply: str) -> str:
    text = excerpt(reply, len(one_line(reply)) + RECORD_LIMIT)
    return text if len(text) <= RECORD_LIMIT else "…" + text[1 - RECORD_LIMIT :]
