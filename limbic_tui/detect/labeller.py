"""Labels prompts by their cues."""

from collections.abc import Sequence

from msgspec import Struct

from limbic_tui.detect.cues import cues_in, tokens
from limbic_tui.detect.exchange import Exchange
from limbic_tui.model.event import Label

LABELLER = "local-0"


class Judged(Struct, frozen=True):
    label: Label
    tags: tuple[str, ...] = ()


def judge(exchanges: Sequence[Exchange]) -> list[Judged]:
    return [Judged(_label(set(cues_in(tokens(exchange.prompt.text[:300]))))) for exchange in exchanges]


def _label(cues: set[str]) -> Label:
    if cues & {"henceforth", "always", "never"}:
        return Label("directive", True, LABELLER, "a standing instruction", 0.2, 0.8)
    if cues & {"didyou", "forgot"}:
        return Label("missed_step", True, LABELLER, "names a missed step", 0.2, 0.7)
    if cues & {"no", "forbid", "stop", "wrong", "revert"}:
        lesson = bool(cues & {"use", "forbid", "stop"})
        return Label("correction", lesson, LABELLER, "contradicts the agent", 0.8, 0.7 if lesson else 0.1)
    if cues & {"still", "broken"}:
        return Label("fix_request", False, LABELLER, "reports a failure", 0.7, 0.05)
    return Label("accept" if cues & {"praise", "thanks"} else "neutral", False, LABELLER, "no complaint")
