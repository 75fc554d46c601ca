"""Finds the earlier sessions that began with a request like a new task."""

from collections.abc import Sequence

from limbic_tui.insight.course.history import Run
from limbic_tui.model.text import RECORD_LIMIT
from limbic_tui.text.features import features
from limbic_tui.text.similarity import Rarity, dot

ALIKE = 0.3  # a cosine; under it, two requests mostly share one word in passing


def sessions_like(task: str, runs: Sequence[Run]) -> list[Run]:
    """The most alike first, and of equals the latest. A word counts for more the fewer requests have it."""
    requests = [features(run.prompts[0].text).terms for run in runs]
    rarity = Rarity(requests)
    wanted = rarity.vector(features(task[:RECORD_LIMIT]).terms)
    likeness = {run.id: dot(wanted, rarity.vector(terms)) for run, terms in zip(runs, requests, strict=True)}
    alike = [run for run in runs if likeness[run.id] >= ALIKE]
    return sorted(alike, key=lambda run: (likeness[run.id], run.session.ts), reverse=True)
