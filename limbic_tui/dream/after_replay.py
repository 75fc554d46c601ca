"""The model's whole part of a replay, as cron and the console run it: cards first, then the labels."""

import os
from collections.abc import Callable

from msgspec import Struct

from limbic_tui.core.repo import within
from limbic_tui.dream.local import Dreamed, dream
from limbic_tui.dream.with_model import dream_with
from limbic_tui.history import projects
from limbic_tui.history.model_labels import CloseReading, read_closely
from limbic_tui.model.event import Event
from limbic_tui.model.session import Session
from limbic_tui.model.text import count
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.last_run import clear_failure
from limbic_tui.store.home import Home


class ModelRun(Struct, frozen=True):
    reading: CloseReading
    dream: Dreamed | None = None
    dry_run: bool = False

    def summary(self) -> str:
        reading = self.reading
        if self.dry_run:
            return f"{count(reading.left, 'prompt')} for a model to read. Nothing was sent."
        read = f"A model has labelled {reading.prompts - reading.left:,} of {count(reading.prompts, 'prompt')}."
        return f"{read} {self.dream.summary()}" if self.dream else read


def read_and_dream(
    home: Home,
    oracle: Oracle,
    dreaming: bool = True,
    project: str | None = None,
    source: str | None = None,
    on_cards: Callable[[], object] | None = None,
) -> ModelRun:
    """Has a model read for repeats if `dreaming`, and then label the prompts. The cards do not wait for the labels.

    Nothing is sent from outside `project`, or from outside the transcript or folder `source`.
    """
    prompts = [event for event in home.ledger.all(Event) if event.kind == "prompt"]
    chosen = _chosen(home, prompts, project, source)
    readings: list[CloseReading] = []

    def label() -> None:
        readings.append(read_closely(home, oracle, events=chosen))

    dreamed = None
    if dreaming and len(chosen) == len(prompts):
        dreamed = dream_with(home, oracle, on_cards=on_cards, after_cards=label)
    else:
        label()
        if dreaming and not (oracle.dry_run or oracle.progress.cancelled):
            dreamed = dream(home, oracle.progress)
    report = oracle.report()
    if report.calls and not (oracle.dry_run or report.stopped or report.error):
        clear_failure(home)
    return ModelRun(readings[0], dreamed, oracle.dry_run)


def _chosen(home: Home, prompts: list[Event], project: str | None, source: str | None) -> list[Event]:
    if project:
        id = projects.resolve(home, project)
        prompts = [event for event in prompts if event.project == id]
    if source:
        place = os.path.realpath(source)
        inside = {s.id for s in home.ledger.all(Session) if s.source and within(os.path.realpath(s.source), place)}
        prompts = [event for event in prompts if event.session in inside]
    return prompts
