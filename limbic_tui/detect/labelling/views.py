"""Reads an exchange once, and gives the labeller several views of it, each a list of tokens."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from limbic_tui.core.step import Step
from limbic_tui.detect.labelling.cues import cues_in, groups, tokens
from limbic_tui.detect.labelling.deeds import STEPS, ending, sorts
from limbic_tui.detect.labelling.exchange import Exchange
from limbic_tui.text.prose import own_words

# How much of each text is read, in characters. More made labelling slower and no better.
PROMPT_START, PROMPT_END, OPENING, ECHO = 400, 200, 120, 1000

# Each view's weight against the others, and its shapes: a token alone, or with the one so many places after it.
ONE, PAIR, SKIP_ONE, SKIP_TWO = SHAPES = 0, 1, 2, 3
VIEWS: dict[str, tuple[float, tuple[int, ...]]] = {
    "words": (1.3, (ONE, PAIR)),
    "first words": (0.5, (ONE, PAIR)),
    "cue pairs": (0.7, (PAIR, SKIP_ONE, SKIP_TWO)),
    "cues in their setting": (0.6, (ONE,)),
    "answer's first words": (0.7, (ONE, PAIR)),
    "answer's cues": (0.5, (ONE, PAIR)),
    "work": (0.6, (ONE,)),
    "facts": (1.2, (ONE,)),
    "sentence starts": (0.7, (ONE,)),
    "outline": (0.7, (PAIR, SKIP_ONE)),
    "practice and work": (0.6, (ONE,)),
    "ending": (0.6, (ONE,)),
}

_SENTENCE_ENDS = frozenset(".?!\n")
_FAILURE = re.compile(r"rror|ERR|ail|FAIL|xception|panic")


class Seen(Struct, frozen=True):
    """An exchange in tokens. `answer` is the start of what the agent said to the prompt."""

    exchange: Exchange
    prose: str
    pasted: bool
    words: list[str]
    cues: list[str]
    answer: list[str]
    answer_cues: list[str]


def see(exchange: Exchange) -> Seen:
    prose, pasted = own_words(exchange.prompt.text)
    if len(prose) > PROMPT_START + PROMPT_END:
        prose = f"{prose[:PROMPT_START]}\n{prose[-PROMPT_END:]}"
    words, answer = tokens(prose), tokens(exchange.after.opening[:OPENING].lstrip())
    return Seen(exchange, prose, pasted, words, cues_in(words), answer, cues_in(answer))


def views(seen: Seen) -> list[list[str]]:
    """The tokens of every view, in the order of `VIEWS`. `^` and `$` mark a start and an end."""
    exchange = seen.exchange
    before, after = sorts(exchange.before.steps[-STEPS:]), sorts(exchange.after.steps[:STEPS])
    edited = any(work.startswith("edit") for work in before)
    setting = "first " if not exchange.position else "cut " if exchange.interrupted else "edit " if edited else "talk "
    work = [*before, *(f"then {sort}" for sort in after), *(f"new {sort}" for sort in after - before)]
    group_of = groups()
    return [
        ["^", *seen.words, "$"],
        ["^", *seen.words[:6]],
        ["^", *seen.cues, "$"],
        [setting + cue for cue in seen.cues],
        ["^", *seen.answer[:12]],
        ["^", *seen.answer_cues],
        work,
        _facts(seen),
        _sentence_starts(seen.words),
        ["^", *(group if (group := group_of[cue]) in ("practice", "task") else cue for cue in seen.cues)],
        [cue + sort for cue in set(seen.cues) if group_of[cue] == "practice" for sort in work],
        ending(exchange),
    ]


def _sentence_starts(words: list[str]) -> list[str]:
    """How each sentence opens, alone and with the mark that closes it: "can we … ?" is not "can we … !"."""
    ends = [-1, *(at for at, word in enumerate(words) if word in _SENTENCE_ENDS), len(words)]
    found = []
    for last, end in pairwise(ends):
        if opening := words[last + 1 : min(last + 3, end)]:
            found += [opening[0], " ".join(opening), opening[0] + (words[end] if end < len(words) else ".")]
    return found


def _facts(seen: Seen) -> list[str]:
    exchange = seen.exchange
    before, after = exchange.before, exchange.after
    sizes = {
        "position": exchange.position,
        "length": len(exchange.prompt.text),
        "words": len(seen.words),
        "edits": int(exchange.edits**0.5),
        "steps before": len(before.steps),
        "said before": len(before.reply),
        "steps after": len(after.steps),
    }
    long_words = [word for word in seen.words[:24] if len(word) > 3]
    echoes = {"before": before.reply[-ECHO:], "previous": exchange.previous[:ECHO], "after": after.opening}
    return [
        *(f"{name} {size.bit_length()}" for name, size in sizes.items()),
        *(f"echo {name} {_fifths(long_words, text)}" for name, text in echoes.items()),
        f"via {exchange.prompt.via}",
        f"interrupted {exchange.interrupted} {exchange.tried}",
        f"interrupted after {after.interrupted}",
        f"same file {not _edited(before.steps[-4 * STEPS :]).isdisjoint(_edited(after.steps[:STEPS]))}",
        f"asked {'?' in before.reply[-200:]}",
        f"pasted {seen.pasted} {seen.pasted and bool(_FAILURE.search(exchange.prompt.text, 0, ECHO))}",
    ]


def _edited(steps: Sequence[Step]) -> set[str]:
    return {step.path for step in steps if step.kind == "edit"}


def _fifths(words: list[str], text: str) -> int:
    """How many of the words a text has too: a complaint takes up what the agent said, and a new task does not."""
    return 5 * sum(map(text.lower().__contains__, words)) // (len(words) + 1)
