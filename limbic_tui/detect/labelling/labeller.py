"""Labels prompts with the trained model, and says why."""

from collections.abc import Sequence

from msgspec import Struct

from limbic_tui.detect.labelling.exchange import Exchange
from limbic_tui.detect.labelling.features import family_columns, features
from limbic_tui.detect.labelling.reasons import tags_of, why
from limbic_tui.detect.labelling.rephrase import complains, rewording
from limbic_tui.detect.labelling.version import LABELLER
from limbic_tui.detect.labelling.views import Seen, see
from limbic_tui.detect.labelling.weights import HEADS, Weights, chances_of, load
from limbic_tui.model.event import MAY_TEACH, Label, LabelName

BATCH = 256  # prompts at a time, which bounds memory in a session of any length
SURE_MACHINE = 0.6  # setting a person's words aside costs more than keeping a program's
LIKELY = 0.4  # for the labels that need no threshold of their own; these chances run low
PLAINLY_REWORDED = 0.65  # this much of the request again is a rephrase, however calm it sounds
UNEASY = 0.12  # a looser rewording needs this chance of being corrective: most are the next task on one subject
WORTH_FAMILIES = -3.0  # log odds of a lesson, about 5%: below it, a family of the catalogue seldom makes one
NOTED = 0.8  # the chance that a "#" note is a lesson: a few are mere facts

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
        scores = weights.scores(features(batch))
        for number, lesson in enumerate(scores[:, HEADS.index("lesson")].tolist()):
            if lesson >= WORTH_FAMILIES and (found := family_columns(batch[number]))[0]:
                scores[number] += weights.gain(*found)
        for seen, row in zip(batch, chances_of(scores).tolist(), strict=True):
            judged.append(decide(seen, dict(zip(HEADS, row, strict=True)), weights))
    return judged


def decide(seen: Seen, chances: Chances, weights: Weights) -> Judged:
    tags = tags_of(seen)
    if seen.exchange.prompt.via == "memory" and "temporary" not in tags:  # the training data has none of these
        return Judged(Label("directive", True, LABELLER, "Typed as a note to remember", 0.0, NOTED), tags)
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
    complaint, request = likeliest("correction", "fix_request", "challenge"), likeliest("missed_step", "directive")
    if corrective and chances[complaint] >= chances[request]:
        return "rephrase" if not complains(seen) and rewording(seen) else complaint
    if corrective or lesson:
        return request
    name = likeliest("accept", "missed_step")
    if chances[name] >= LIKELY:
        return name
    alike = rewording(seen)
    return "rephrase" if alike >= PLAINLY_REWORDED or (alike and chances["corrective"] >= UNEASY) else "neutral"
