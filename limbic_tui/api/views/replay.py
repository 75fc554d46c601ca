"""What a replay read, and how the labeller agrees with the person."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbic_tui.api.views import Json
from limbic_tui.api.views.dream import dream_view

if TYPE_CHECKING:
    from limbic_tui.detect.agreement import Agreement, Score
    from limbic_tui.dream.after_replay import ModelRun
    from limbic_tui.history.model_labels import CloseReading
    from limbic_tui.replay.calibrate import Calibration, Card
    from limbic_tui.replay.run import Replayed


def replay_view(replayed: Replayed, notice: str) -> Json:
    return {
        "sessions": replayed.sessions,
        "prompts": replayed.prompts,
        "corrections": replayed.corrections,
        "headless_sessions": replayed.headless_sessions,
        "damaged_lines": replayed.damaged_lines,
        "files": replayed.files,
        "unchanged_files": replayed.unchanged_files,
        "exposures": replayed.exposures,
        "partial": replayed.partial,
        "set_aside": replayed.set_aside,
        "warnings": replayed.warnings,
        "notice": notice,
    }


def model_run_view(run: ModelRun) -> Json:
    return {
        "reading": _reading(run.reading),
        "dream": dream_view(run.dream) if run.dream else None,
        "dry_run": run.dry_run,
    }


def calibration_view(calibration: Calibration) -> Json:
    return {
        "prompts": calibration.prompts,
        "sampled": calibration.sampled,
        "local": _agreement(calibration.local),
        "model": [_agreement(run) for run in calibration.model],
        "steady": calibration.steady,
        "notes": calibration.notes,
    }


def sample_view(cards: list[Card]) -> Json:
    return {"sample": [{"id": card.event.id, "text": card.event.text, "context": card.before} for card in cards]}


def _reading(reading: CloseReading) -> Json:
    return {"prompts": reading.prompts, "labelled": reading.labelled, "changed": reading.changed, "left": reading.left}


def _agreement(agreement: Agreement) -> Json:
    return {
        "prompts": agreement.prompts,
        "agreed": agreement.agreed,
        "kappa": agreement.kappa,
        "labels": [_score(score) for score in agreement.labels],
        "flags": [_score(flag) for flag in agreement.flags],
    }


def _score(score: Score) -> Json:
    return {
        "name": score.name,
        "person": score.person,
        "labeller": score.labeller,
        "both": score.both,
        "precision": score.precision,
        "recall": score.recall,
        "kappa": score.kappa,
    }
