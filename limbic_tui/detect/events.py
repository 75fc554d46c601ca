"""Turns a transcript into labelled events."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from limbic_tui.detect.acts import describe, first_act, last_act
from limbic_tui.detect.chains import chained
from limbic_tui.detect.gist import gist
from limbic_tui.detect.labelling.exchange import Exchange, exchanges_of
from limbic_tui.detect.labelling.labeller import Judged, judge
from limbic_tui.detect.labelling.taught import learned
from limbic_tui.detect.labelling.weights import Weights
from limbic_tui.model.event import MAY_TEACH, Event
from limbic_tui.model.text import RECORD_LIMIT
from limbic_tui.model.transcript import Transcript, Turn

WORTH_CONTEXT = 0.08  # from this chance of a lesson on, a prompt gives up some of its room to `step` and `then`


def events_of(
    transcript: Transcript, project: str, taught: Sequence[Event] = (), weights: Weights | None = None
) -> list[Event]:
    """Prompts, interrupts and denials, in order and chained.

    `taught` are the events that the person labelled. `weights` replace the shipped ones, for cross-validation.
    """
    exchanges = exchanges_of(transcript)
    pairs = zip(exchanges, judge(exchanges, weights), strict=True)
    prompts = iter(learned((_prompt(*pair, transcript.cwd) for pair in pairs), taught))
    events = []
    for turn in transcript.turns:
        if turn.prompt:
            prompt = next(prompts)
            events.append(replace(prompt, rewound=True) if turn.rewound else prompt)
        events += _stops(turn, transcript.cwd)
    session = transcript.session
    return chained(replace(event, order=order, session=session, project=project) for order, event in enumerate(events))


def _prompt(exchange: Exchange, judged: Judged, cwd: str) -> Event:
    prompt, label = exchange.prompt, judged.label
    if label.name in MAY_TEACH or label.p_lesson >= WORTH_CONTEXT:
        step, then = last_act(exchange.before, cwd), first_act(exchange.after, cwd)
    else:
        step, then = "", ""
    text = gist(prompt.text, RECORD_LIMIT - len(step) - len(then))
    return Event(
        id=prompt.id, ts=prompt.ts, text=text, via=prompt.via, step=step, then=then, tags=judged.tags, local=label
    )


def _stops(turn: Turn, cwd: str) -> Iterator[Event]:
    """A denial also ends the turn, and is not counted a second time as an interrupt."""
    for number, step in enumerate(turn.steps):
        if step.outcome == "denied":
            name = step.id or f"{turn.id}:{number}"
            yield Event(id=f"{name}:denial", ts=step.ts or turn.ts, kind="denial", step=describe(step, cwd))
    if turn.interrupted and not (turn.steps and turn.steps[-1].outcome == "denied"):
        last = turn.steps[-1] if turn.steps else None
        step_text = describe(last, cwd) if last and last.kind != "stop" else ""
        yield Event(id=f"{turn.id}:interrupt", ts=(last and last.ts) or turn.ts, kind="interrupt", step=step_text)
