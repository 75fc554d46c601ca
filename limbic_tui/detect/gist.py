"""Chooses what to keep of a prompt that is too long for a record."""

from limbic_tui.detect.exchange import Exchange
from limbic_tui.detect.features import features, see
from limbic_tui.detect.prose import own_words, sentences
from limbic_tui.detect.weights import HEADS, Weights
from limbic_tui.model.redact import redact
from limbic_tui.model.text import cut, excerpt, one_line, printable
from limbic_tui.model.transcript import Prompt

READ = 20_000  # characters: redacting takes time, and a point made later than this is lost in any case
SENTENCES_WEIGHED = 12  # at each end
GAP = " … "
_LESSON, _CORRECTIVE = HEADS.index("lesson"), HEADS.index("corrective")


def gist(text: str, limit: int, weights: Weights) -> str:
    """The sentences that most read as a complaint or an instruction, in their order, without what was pasted."""
    if len(text) <= limit and "\n" not in text:
        return excerpt(text, limit)
    # A secret can span lines, so it is redacted before any line is dropped.
    prose, _ = own_words(redact(printable(text[:READ])))
    parts = [one_line(sentence) for sentence in sentences(prose)]
    if len(text) <= limit and len(prose) < limit // 10:  # a short paste is the point of "fix this:"
        return excerpt(text, limit)
    if len(parts) < 2 or sum(map(len, parts)) + len(parts) <= limit:
        return excerpt(prose, limit)
    numbers = sorted({*range(len(parts))[:SENTENCES_WEIGHED], *range(len(parts))[-SENTENCES_WEIGHED:]})
    chances = weights.chances(features([see(Exchange(Prompt("", "", parts[n]), position=1)) for n in numbers]))
    worth = chances[:, _LESSON] + chances[:, _CORRECTIVE] / 3
    return excerpt(_joined(parts, [numbers[index] for index in (-worth).argsort()], limit), limit)


def _joined(parts: list[str], best_first: list[int], limit: int) -> str:
    kept = {best_first[0]: cut(parts[best_first[0]], limit)}
    room = limit - len(kept[best_first[0]])
    for number in best_first[1:]:
        if len(parts[number]) + len(GAP) <= room:
            kept[number] = parts[number]
            room -= len(parts[number]) + len(GAP)
    text = "".join((" " if number - 1 in kept else GAP) + kept[number] for number in sorted(kept))
    return text.removeprefix(GAP)
