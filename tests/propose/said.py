"""Labelled events for tests of what comes after the labeller."""

from itertools import count

from limbic_tui.model.event import Event, Label
from limbic_tui.model.session import Session

_numbers = count()


def said(text, session=None, *, project="/w/shop", label="correction", p=0.7, day=1, month=3, order=1, **more):
    """A prompt in a session of its own, unless one is named."""
    number = next(_numbers)
    return Event(
        id=f"e{number:05}",
        ts=f"2026-{month:02}-{day:02}T10:{number // 60 % 60:02}:{number % 60:02}.000Z",
        session=session or f"s{number}",
        project=project,
        order=order,
        text=text,
        local=Label(label, lesson=p >= 0.5, p_lesson=p),
        **more,
    )


def asked(text, session=None, **more):
    """A prompt that corrects nothing."""
    return said(text, session, label="neutral", p=0.0, **more)


def session(id, project="/w/shop", **more):
    return Session(id=id, session=id, ts="2026-03-01T09:00:00.000Z", project=project, agent="claude", **more)


def keep(home, *events):
    """Stores the events, each after an opening prompt of its own session."""
    openings = [said("go on", id, label="neutral", p=0.0, order=0) for id in {event.session for event in events}]
    home.ledger.put([*openings, *events])
    return list(events)


def inbox(home):
    return [rule for rule in home.rules.all() if rule.status == "proposed"]
