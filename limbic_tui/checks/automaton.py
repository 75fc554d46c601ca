"""Runs a regular expression in time that is linear in the text.

`re` can take hours over one line, and nothing can interrupt it on Windows. This automaton never backtracks.
"""

from __future__ import annotations

from limbic_tui.checks.regex import Node, is_word, parse

MAX_NODES = 1500  # a pattern that a person would write has under 200
MAX_WORK = 150_000  # nodes visited in one search, about 50 ms; real patterns need under 5,000 for any text
MAX_STATES = 5000


class Automaton:
    """A Thompson automaton, made deterministic as the text needs it. Raises ValueError for a pattern it cannot run."""

    def __init__(self, source: str, ignore_case: bool) -> None:
        self._ignore_case = ignore_case
        self._nodes: list[tuple[Node | None, list[int]]] = [(None, [])]  # the first one accepts
        self.tree = parse(source)
        self._start = self._build(self.tree, 0)
        self._moves: dict[tuple[frozenset[int], str, str], frozenset[int] | None] = {}
        self._states: dict[frozenset[int], frozenset[int]] = {}  # one object for each, so keys compare at once
        self._work = 0

    def first_match(self, lines: list[str]) -> int:
        """The index of the first line that has a match, or -1. The search gives up after `MAX_WORK`."""
        self._work = 0
        if len(self._moves) > MAX_STATES:
            self._moves.clear()
            self._states.clear()
        moves = self._moves
        for number, line in enumerate(lines):
            state: frozenset[int] | None = frozenset()
            before = ""
            for char in (*line, ""):
                assert state is not None
                key = (state, before, char)
                state = moves[key] if key in moves else self._move(key)
                if state is None:
                    return number
                if self.gave_up():
                    return -1
                before = "a" if char.isalnum() or char == "_" else " "
        return -1

    def gave_up(self) -> bool:
        """Whether the last search used up its budget."""
        return self._work > MAX_WORK

    def _move(self, key: tuple[frozenset[int], str, str]) -> frozenset[int] | None:
        """The state after a character, or None if the pattern has matched before it."""
        state, before, char = key
        waiting, seen, reached = [self._start, *state], set(), set()
        while waiting:
            at = waiting.pop()
            if at not in seen:
                seen.add(at)
                node, following = self._nodes[at]
                if node is None or (node.kind == "edge" and _at_edge(node.value, before, char)):
                    waiting += following
                elif node.kind == "char" and char and node.takes(char, self._ignore_case):
                    reached.update(following)
        self._work += len(seen)
        after = frozenset(reached)
        result = self._moves[key] = None if 0 in seen else self._states.setdefault(after, after)
        return result

    def _add(self, node: Node | None, following: list[int]) -> int:
        if len(self._nodes) > MAX_NODES:
            raise ValueError(f"it is too large: its repeats come to more than {MAX_NODES:,} steps")
        self._nodes.append((node, following))
        return len(self._nodes) - 1

    def _build(self, node: Node, then: int) -> int:
        if node.kind == "row":
            for part in reversed(node.parts):
                then = self._build(part, then)
            return then
        if node.kind == "choice":
            return self._add(None, [self._build(part, then) for part in node.parts])
        if node.kind != "repeat":
            return self._add(node, [then])
        start = then
        if node.most < 0:
            start = self._add(None, [then])
            self._nodes[start][1].append(self._build(node.parts[0], start))
        for _ in range(node.most - node.least):
            start = self._add(None, [then, self._build(node.parts[0], start)])
        for _ in range(node.least):
            start = self._add(None, [self._build(node.parts[0], start)])
        return start


def _at_edge(sign: str, before: str, char: str) -> bool:
    if sign in "^$":
        return not (before if sign == "^" else char)
    return (is_word(before) != is_word(char)) == (sign == "b")
