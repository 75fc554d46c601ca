"""Chooses what to keep of a prompt that is too long for a record."""

from collections.abc import Iterator

from limbic_tui.model.redact import redact
from limbic_tui.model.text import LOOKAHEAD, cut, excerpt, one_line, printable
from limbic_tui.text.parts import parts
from limbic_tui.text.phrases.weights import Weights, load, wishes
from limbic_tui.text.prose import own_words, sentences

READ = 6000  # characters at each end: redacting takes time, and few people make their point in between
GAP = " … "
NEXT_LINE = " • "  # after a line that no mark ends, so that it stays a sentence of its own
LONG_SENTENCE = 170  # characters, from which a sentence is kept or left out in parts


def gist(text: str, limit: int, weights: Weights | None = None) -> str:
    """The sentences that are likeliest to be typed again, in their order, without what was pasted."""
    if len(text) <= limit:
        return excerpt(text, limit)
    prose, _ = own_words(_redacted_ends(text))
    pieces = [one_line(sentence) for sentence in sentences(prose)]
    if sum(map(len, pieces)) < limit // 10:  # all that "fix this:" means is in the paste
        return excerpt(text, limit)
    if len(whole := _joined(dict(enumerate(pieces)))) <= limit:
        return excerpt(whole, limit)
    pieces = [piece for sentence in pieces for piece in _pieces(sentence)]
    odds = wishes(pieces, weights or load())
    best, *rest = sorted(range(len(pieces)), key=lambda number: -odds[number])
    kept = {best: cut(pieces[best], limit)}
    room = limit - len(kept[best])
    for number in rest:
        if len(pieces[number]) + len(GAP) <= room:
            kept[number] = pieces[number]
            room -= len(pieces[number]) + len(GAP)
    return excerpt(_joined(kept), limit)


def _redacted_ends(text: str) -> str:
    """A secret can span lines, so it is redacted before any line is dropped. What is near a cut may be half of one."""
    if len(text) <= 2 * READ:
        return redact(printable(text))
    head, tail = redact(printable(text[:READ])), redact(printable(text[-READ:]))
    return f"{head[:-LOOKAHEAD]}\n{tail[LOOKAHEAD:]}"


def _pieces(sentence: str) -> Iterator[str]:
    """A long sentence is cut after its commas."""
    start = 0
    for part in parts(sentence)[1:] if len(sentence) >= LONG_SENTENCE else ():
        if (piece := sentence[start : part.start].rstrip()).endswith((",", "，", "、")):
            yield piece
            start = part.start
    yield sentence[start:]


def _joined(kept: dict[int, str]) -> str:
    text = ""
    for number in sorted(kept):
        if text:
            text += GAP if number - 1 not in kept else NEXT_LINE if text[-1] not in ".!?:;,。！？，、" else " "
        text += kept[number]
    return text
