"""Chooses the prompts that can be part of a repeat, and lays out what is known of each as columns."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

import numpy as np

from limbic_tui.model.clock import moment
from limbic_tui.model.event import Event
from limbic_tui.model.session import Session
from limbic_tui.text.phrases.reading import Flags, Floats, Ints
from limbic_tui.text.remarks import belief, conversations

PASTED = 60  # characters; a prompt this long that comes again at once, but for its numbers, was not typed again
RESEND = timedelta(hours=1)
LEAST, MOST = 0.003, 0.997  # no label is surer than this
UNLIKELY = 0.03  # the chance of a lesson in a prompt that a larger model found none in
_NO_DIGITS = str.maketrans("", "", "0123456789")


class Prompts(NamedTuple):
    """Oldest first. A fork and its parent are one `conversation`, and so are a prompt and its resent copy."""

    events: list[Event]
    conversation: Ints
    day: Ints
    time: Floats  # from 0 for the first prompt to 1 for the last
    lesson: Floats  # log odds
    corrective: Floats  # log odds
    accepts: Flags
    opens: Flags  # the first of its session


def prompts_of(events: Iterable[Event], sessions: Iterable[Session]) -> Prompts:
    """Without what a script sent, and what the person has labelled as no lesson."""
    by_id = {session.id: session for session in sessions}
    headless = {id for id, session in by_id.items() if session.headless}
    kept = [e for e in events if e.typed and e.text and (e.lesson if e.person else e.session not in headless)]
    kept.sort(key=lambda event: (event.ts, event.id))
    return Prompts(
        events=kept,
        conversation=_numbered(_conversations(kept, conversations(by_id))),
        day=_numbered([event.ts[:10] for event in kept]),
        time=np.linspace(0, 1, len(kept)),
        lesson=_log_odds([belief(event) or (UNLIKELY if event.oracle else 0.0) for event in kept]),
        corrective=_log_odds([_corrective(event) for event in kept]),
        accepts=np.array([event.label == "accept" for event in kept], bool),
        opens=np.array([event.order == 0 for event in kept], bool),
    )


def _conversations(events: Sequence[Event], roots: Mapping[str, str]) -> list[str]:
    found: list[str] = []
    last: dict[int, int] = {}  # by the hash of a text, so that no second copy of each is held
    for at, event in enumerate(events):
        found.append(roots.get(event.session, event.session))
        if len(event.text) >= PASTED and event.ts:
            before = last.get(text := hash(event.text.translate(_NO_DIGITS)))
            if before is not None and moment(event.ts) - moment(events[before].ts) < RESEND:
                found[at] = found[before]
            last[text] = at
    return found


def _corrective(event: Event) -> float:
    local = event.local.p_corrective if event.local else 0.0
    return local or (0.7 if event.corrective else 0.05)


def _numbered(names: Sequence[str]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)


def _log_odds(chances: Sequence[float]) -> Floats:
    bounded = np.clip(np.array(chances, np.float64), LEAST, MOST)
    odds: Floats = np.log(bounded / (1 - bounded))
    return odds
