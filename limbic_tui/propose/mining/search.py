"""Tries the likeliest phrases as the seeds of groups."""

from collections.abc import Iterator

import numpy as np

from limbic_tui.text.phrases.groups import Group, grow
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.reading import Flags

MOST_SEEDS = 900  # bounds the work on a history of any length; only the best few dozen groups become cards
LONGEST_SEED = 40  # words
ECHO, LESSON = 3.0, 0.3  # what it counts for that a phrase's terms come back, and that its prompt is a lesson
SAME_SEED = 0.75  # the cosine from which a phrase would grow the group that another has grown


def groups(index: Index, allowed: Flags | None = None) -> Iterator[tuple[int, Group]]:
    """Each with its seed. `allowed` marks the phrases that may be one."""
    returning = np.sqrt(index.sums(index.weight**2 * (index.spread > 1))) / index.length
    promise = index.wish + ECHO * returning + LESSON * index.prompts.lesson[index.prompt]
    done = (index.reading.size > LONGEST_SEED) | (returning == 0)
    if allowed is not None:
        done |= ~allowed
    tried: set[bytes] = set()
    waiting = np.flatnonzero(~done)
    for seed in waiting[np.argsort(-promise[waiting], kind="stable")].tolist():
        if len(tried) == MOST_SEEDS:
            return
        if done[seed] or (terms := (vector := index.vector(seed)).terms.tobytes()) in tried:
            continue
        tried.add(terms)
        if group := grow(index, vector):
            done[group.phrases[group.like_seed >= SAME_SEED]] = True
            if len(group.phrases) > 1:
                yield seed, group
