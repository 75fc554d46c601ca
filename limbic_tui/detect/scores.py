"""Scores each session against the person's own sessions before it."""

from collections import defaultdict, deque
from collections.abc import Iterable
from math import sqrt
from typing import Literal

from msgspec import Struct

from limbic_tui.model.event import Event

WINDOW = 30  # sessions: enough for a steady mean, and few enough to follow a change of model or habit
LEAST_PROMPTS = 20  # a baseline of fewer prompts says more about chance than about the person
LEAST_SPREAD = 0.1  # so that after a run of flawless sessions one correction is not infinitely unusual
UNUSUAL = 1.5  # standard errors: about one session in ten is marked

Verdict = Literal["rough", "usual", "smooth", "no baseline"]


class SessionScore(Struct, frozen=True):
    """`score` is the mean surprise of a typed prompt; `baseline` is the same over the `WINDOW` sessions before."""

    session: str
    ts: str
    prompts: int
    corrective: int
    score: float
    baseline: float | None
    deviation: float | None  # from the baseline in standard errors, so that a short session needs more to stand out
    verdict: Verdict


def session_scores(events: Iterable[Event]) -> dict[str, SessionScore]:
    """By session id, oldest first. Give it all of the person's events: the baseline spans their projects."""
    sessions: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        if event.typed:
            sessions[event.session].append(event)
    window: deque[tuple[int, float, float]] = deque(maxlen=WINDOW)
    scores = {}
    for ts, session in sorted((min(event.ts for event in own), session) for session, own in sessions.items()):
        chains = [event.chain for event in sessions[session]]
        surprises = [event.surprise for event in sessions[session] if event.chain]
        score = sum(surprises) / len(chains)
        scores[session] = SessionScore(
            session, ts, len(chains), len(surprises), score, *_against(window, score, len(chains))
        )
        window.append((len(chains), sum(surprises), sum(surprise**2 for surprise in surprises)))
    return scores


def _against(
    window: deque[tuple[int, float, float]], score: float, prompts: int
) -> tuple[float | None, float | None, Verdict]:
    seen, total, squares = map(sum, zip((0, 0.0, 0.0), *window, strict=True))
    if seen < LEAST_PROMPTS:
        return None, None, "no baseline"
    baseline = total / seen
    spread = sqrt(max(squares / seen - baseline**2, LEAST_SPREAD**2))
    deviation = (score - baseline) / (spread / sqrt(prompts))
    return baseline, deviation, "rough" if deviation >= UNUSUAL else "smooth" if deviation <= -UNUSUAL else "usual"
