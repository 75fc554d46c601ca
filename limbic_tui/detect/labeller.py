"""Labels prompts with the trained model, and says why."""

from collections.abc import Sequence

from msgspec import Struct
from rapidfuzz.fuzz import ratio, token_set_ratio

from limbic_tui.detect.exchange import Exchange
from limbic_tui.detect.features import Seen, features, see
from limbic_tui.detect.reasons import tags_of, why
from limbic_tui.detect.weights import HEADS, Weights, load
from limbic_tui.model.event import MAY_TEACH, Label, LabelName

LABELLER = "local-1"  # raise it with every change of weights, cues or rules: replay then labels all prompts again
BATCH = 256  # prompts at a time, which bounds memory in a session of any length
SURE_MACHINE = 0.7  # setting a person's words aside costs more than keeping a program's
LIKELY = 0.4  # for the labels that need no threshold of their own; these chances run low
REWORDED = 75  # of 100, by shared words: below it, two prompts on one subject start to pass for one request
RESENT = 96  # of 100, by letters: the same prompt again, at most with a typing slip put right
REQUEST_WORDS = 5  # shorter prompts share their words by chance

Chances = dict[str, float]


class Judged(Struct, frozen=True):
    label: Label
    tags: tuple[str, ...]


def judge(exchanges: Sequence[Exchange], weights: Weights | None = None) -> list[Judged]:
    """One judgement for each exchange, by the shipped weights unless others are given."""
    judged = []
    for start in range(0, len(exchanges), BATCH):
        weights = weights or load()
        batch = [see(exchange) for exchange in exchanges[start : start + BATCH]]
        for seen, row in zip(batch, weights.chances(features(batch)).tolist(), strict=True):
            judged.append(decide(seen, dict(zip(HEADS, row, strict=True)), weights))
    return judged


def decide(seen: Seen, chances: Chances, weights: Weights) -> Judged:
    tags = tags_of(seen)
    p_lesson = chances["lesson"]
    if "temporary" in tags:
        p_lesson = min(p_lesson, weights.lesson) / 4
    name = _name(seen, chances, chances["corrective"] >= weights.corrective, p_lesson >= weights.lesson)
    lesson = p_lesson >= weights.lesson and name in MAY_TEACH
    reason = why(name, lesson, seen, tags)
    return Judged(Label(name, lesson, LABELLER, reason, round(chances["corrective"], 3), round(p_lesson, 3)), tags)


def _name(seen: Seen, chances: Chances, corrective: bool, lesson: bool) -> LabelName:
    def likeliest(*names: LabelName) -> LabelName:
        return max(names, key=chances.__getitem__)

    if chances["not_typed"] >= SURE_MACHINE:
        return "not_typed"
    if corrective and chances["corrective"] >= max(chances["missed_step"], chances["directive"]):
        return likeliest("correction", "fix_request", "challenge")
    if lesson:
        return likeliest("missed_step", "directive", "correction")
    if _reworded(seen.exchange) and chances["corrective"] >= 0.2:
        return "rephrase"
    name = likeliest("accept", "missed_step")
    return name if chances[name] >= LIKELY else "neutral"


def _reworded(exchange: Exchange) -> bool:
    """The request before this one, in other words, after the agent had a go at it."""
    text, previous = exchange.prompt.text[:300].lower(), exchange.previous[:300].lower()
    if not exchange.tried or min(len(text.split()), len(previous.split())) < REQUEST_WORDS:
        return False
    return token_set_ratio(text, previous) >= REWORDED and ratio(text, previous) < RESENT
