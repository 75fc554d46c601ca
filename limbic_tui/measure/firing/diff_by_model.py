"""Has a model read a diff against the rules that have no check."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from limbic_tui.history.sources.diff import Change
from limbic_tui.measure.firing.diff import Finding
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import Rule, fingerprint
from limbic_tui.model.text import excerpt
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.question import Item, Question

LINES = 80  # in one item: about a function or two, which is enough to judge a rule of style by
INSTRUCTIONS = """You review a code change against rules that its owner has set.
Each item is part of one file: the lines that the change adds, with their numbers. `rules` is the same for all items.
Report a breach only where these lines themselves plainly go against a rule. A rule about how to work, what to run or
how to reply cannot be broken by a diff. Most items have no breach. Give the rule's id, the line's number, and the
reason in one short sentence."""


class Breach(Struct, frozen=True):
    rule: str
    line: int
    why: str


class Reading(Struct, frozen=True):
    breaches: list[Breach]


QUESTION = Question("review", INSTRUCTIONS, Reading, batch=6, tokens=80, stage="Reading the diff")


class _Part(NamedTuple):
    path: str
    lines: dict[int, str]  # by their numbers


def read_diff(oracle: Oracle, rules: Sequence[Rule], changes: Sequence[Change]) -> list[Finding]:
    """The breaches that a model finds, less any of a rule that it was not given or on a line it was not shown."""
    known = {rule.id: rule for rule in rules}
    parts = {}
    for change in changes:
        lines = _safe_lines(change)
        for start in range(0, len(lines), LINES):
            parts[fingerprint([change.path, start])] = _Part(change.path, dict(lines[start : start + LINES]))
    items = [
        Item(id, {"file": path, "lines": [f"{number}: {line}" for number, line in lines.items()]})
        for id, (path, lines) in parts.items()
    ]
    answers = oracle.ask(QUESTION, items, shared={"rules": [{"id": rule.id, "text": rule.text} for rule in rules]})
    return [
        Finding(rule=b.rule, text=known[b.rule].text, what=excerpt(b.why), file=parts[id].path, line=b.line, by="model")
        for id, answer in answers.items()
        for b in answer.breaches
        if b.rule in known and b.line in parts[id].lines
    ]


def _safe_lines(change: Change) -> list[tuple[int, str]]:
    """The added lines that may be sent. The file is redacted as a whole, since a key can span several lines."""
    whole = set(redact("\n".join(line for _, line in change.added)).split("\n"))
    return [(number, excerpt(line)) for number, line in change.added if line.strip() and redact(line) in whole]
