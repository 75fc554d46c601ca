"""Reads an exchange once, and gives the labeller several views of it, each a list of tokens."""

import re
from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct

from limbic_tui.checks.step import Step
from limbic_tui.detect.cues import cues_in, groups, tokens
from limbic_tui.detect.exchange import Exchange
from limbic_tui.detect.prose import own_words

# How much of each text is read, in characters, and of each turn, in steps. More made labelling slower and no better.
PROMPT_START, PROMPT_END, OPENING, ECHO = 400, 200, 120, 1000
STEPS = 8

# Each view's weight against the others, and its shapes: a token alone, or with the one so many places after it.
ONE, PAIR, SKIP_ONE, SKIP_TWO = SHAPES = 0, 1, 2, 3
VIEWS: dict[str, tuple[float, tuple[int, ...]]] = {
    "words": (1.3, (ONE, PAIR)),
    "first words": (0.5, (ONE, PAIR)),
    "cues": (0.7, (ONE,)),
    "cue pairs": (0.7, (PAIR, SKIP_ONE, SKIP_TWO)),
    "cues in their setting": (0.6, (ONE,)),
    "groups of cues": (0.6, (ONE,)),
    "answer's first words": (0.7, (ONE, PAIR)),
    "answer's cues": (0.5, (ONE, PAIR)),
    "work": (0.6, (ONE,)),
    "facts": (1.2, (ONE,)),
}

_FILES = re.compile(
    r"(?P<instructions>claude\.md|agents\.md|skill\.md|memory)|(?P<tests>test|spec)|(?P<docs>\.md$)"
    r"|(?P<screens>(?:sx|css|html|vue|svelte)$)|(?P<settings>(?:json|ml)$)"
)
_COMMANDS = re.compile(
    r"git (?:commit|push|checkout|rebase|reset|restore|worktree)|gh (?:pr \w+|api|run)|test|lint|fmt|build"
)
_FAILURE = re.compile(r"rror|ERR|ail|FAIL|xception|panic")


class Seen(Struct, frozen=True):
    """An exchange in tokens. `answer` is the start of what the agent said to the prompt."""

    exchange: Exchange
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
    return Seen(exchange, pasted, words, cues_in(words), answer, cues_in(answer))


def views(seen: Seen) -> list[list[str]]:
    """The tokens of every view, in the order of `VIEWS`. `^` and `$` mark a start and an end."""
    exchange = seen.exchange
    before, after = _work(exchange.before.steps[-STEPS:]), _work(exchange.after.steps[:STEPS])
    edited = any(work.startswith("edit") for work in before)
    setting = "first " if not exchange.position else "cut " if exchange.interrupted else "edit " if edited else "talk "
    return [
        ["^", *seen.words, "$"],
        ["^", *seen.words[:6]],
        seen.cues,
        ["^", *seen.cues, "$"],
        [setting + cue for cue in seen.cues],
        _groups(seen, setting),
        ["^", *seen.answer[:12]],
        ["^", *seen.answer_cues],
        [*before, *(f"then {work}" for work in after), *(f"new {work}" for work in after - before)],
        _facts(seen),
    ]


def _work(steps: Sequence[Step]) -> set[str]:
    """The sorts of thing that the agent did, such as "edit tests" and "git push"."""
    sorts = set()
    for step in steps:
        if step.kind == "edit":
            found = _FILES.search(step.path[-60:].lower())
            sorts.add(f"edit {found.lastgroup if found else 'code'}")
        elif step.kind == "command" and (found := _COMMANDS.search(step.command, 0, 120)):
            sorts.add(found[0])
        else:
            sorts.add(step.kind)
    return sorts


def _groups(seen: Seen, setting: str) -> list[str]:
    """A lesson is often a matter of practice together with an objection, in whatever words."""
    group_of = groups().__getitem__
    found = list(map(group_of, seen.cues))
    own = set(found) - {"other"}
    answered = {"concession", "practice"}.intersection(map(group_of, seen.answer_cues))
    present = sorted([*own, *map(str.upper, answered), setting])
    return [
        *map(" ".join, combinations(present, 2)),
        *(f"{group} {min(found.count(group), 4)}" for group in own),
        f"share of practice {20 * found.count('practice') // (len(seen.words) + 4)}",
    ]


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
