"""`curate --llm`: a model writes checks for the lines that gave none, and finds the rules that they bear on."""

from collections.abc import Sequence

from msgspec import Struct

from limbic_tui.checks.language import Check
from limbic_tui.model.rule import Rule, fingerprint
from limbic_tui.model.text import excerpt
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.question import Item, Question
from limbic_tui.propose.derive.by_model import FORMS, check_in
from limbic_tui.propose.existing.coverage import Link

MOST_RULES = 100  # they go with every call
INSTRUCTIONS = f"""Each item is one sentence from a developer's instruction file for their coding agent. The context \
lists `rules` that were drawn from corrections they typed.

- `same`: the ids of rules that ask for the same behaviour as this sentence. Sharing a topic is not enough.
- `opposite`: the ids of rules that cannot be obeyed together with it.
- `check`: "" if the sentence only describes something. Also "", unless a breach of it shows for certain in the \
agent's commands, edits or replies. Then it is a JSON object, written as a string, in one of these forms, with only \
commands and paths that the sentence names:
{FORMS}"""


class Reading(Struct, frozen=True):
    same: list[str]
    opposite: list[str]
    check: str = ""


QUESTION = Question("curate", INSTRUCTIONS, Reading, batch=40, tokens=40, stage="Reading your instructions")


def read_lines(oracle: Oracle, lines: Sequence[Rule], rules: Sequence[Rule]) -> tuple[dict[str, Check], list[Link]]:
    """Every line's check by its id, a line's own before the model's, and the links that the model sees."""
    known = {rule.id: excerpt(rule.text) for rule in rules[:MOST_RULES]}
    items = {fingerprint(line.text): {"sentence": line.text} for line in lines}
    shared = {"rules": [{"id": id, "text": text} for id, text in known.items()]}
    answers = oracle.ask(QUESTION, [Item(id, data) for id, data in items.items()], shared=shared)
    checks, found = {}, []
    for line in lines:
        answer = answers.get(fingerprint(line.text), Reading([], []))
        if check := line.check or check_in(answer.check):
            checks[line.id] = check
        found += [Link(id, line.id, id not in answer.opposite) for id in answer.same + answer.opposite if id in known]
    return checks, found
