"""Chooses what to keep of a prompt that is too long for a record."""

from limbic_tui.detect.labelling.cues import cues_in, groups, tokens
from limbic_tui.model.redact import redact
from limbic_tui.model.text import cut, excerpt, one_line, printable
from limbic_tui.text.prose import own_words, sentences

READ = 6000  # characters: redacting takes time, and few people make their point later than this
GAP = " … "
# What a sentence is worth for each group of cues that it has. Rules are worded from what is kept.
WORTH = {"standing": 4, "objection": 3, "practice": 2, "omission": 2, "doubt": 1, "failure": 1}
LONG_SENTENCE = 150  # characters that cost one point, since a long sentence collects cues by chance


def gist(text: str, limit: int) -> str:
    """The sentences that most read as a complaint or an instruction, in their order, without what was pasted."""
    if len(text) <= limit:
        return excerpt(text, limit)
    # A secret can span lines, so it is redacted before any line is dropped.
    start = text if len(text) <= READ else text[:READ].rpartition(" ")[0] or text[:READ]
    prose, _ = own_words(redact(printable(start)))
    parts = [one_line(sentence) for sentence in sentences(prose)]
    if sum(map(len, parts)) < limit // 10:  # all that "fix this:" means is in the paste
        return excerpt(text, limit)
    if sum(map(len, parts)) + len(parts) <= limit:
        return excerpt(prose, limit)
    best_first = sorted(range(len(parts)), key=lambda number: -_worth(parts[number]))
    return excerpt(_joined(parts, best_first, limit), limit)


def _worth(sentence: str) -> float:
    found = {groups()[cue] for cue in cues_in(tokens(sentence))}
    return sum(WORTH.get(group, 0) for group in found) - len(sentence) // LONG_SENTENCE


def _joined(parts: list[str], best_first: list[int], limit: int) -> str:
    kept = {best_first[0]: cut(parts[best_first[0]], limit)}
    room = limit - len(kept[best_first[0]])
    for number in best_first[1:]:
        if len(parts[number]) + len(GAP) <= room:
            kept[number] = parts[number]
            room -= len(parts[number]) + len(GAP)
    text = "".join((" " if number - 1 in kept else GAP) + kept[number] for number in sorted(kept))
    return text.removeprefix(GAP)
