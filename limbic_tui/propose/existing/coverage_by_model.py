"""`curate --llm`: a model writes checks for the lines that gave none, and finds the rules that they bear on."""

from collections.abc import Sequence

from msgspec import Struct

from limbic_tui.agents.instructions import File
from limbic_tui.model.rule import Rule, fingerprint
from limbic_tui.model.text import excerpt
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.question import Item, Question
from limbic_tui.propose.derive.by_model import Said, write_checks
from limbic_tui.propose.existing.coverage import Link
from limbic_tui.propose.existing.statements import around
from limbic_tui.propose.existing.written import Written

MOST_RULES = 100  # they go with every call
INSTRUCTIONS = """Each item is one sentence from a developer's instruction file for their coding agent. The context \
lists `rules` that were drawn from corrections they typed.

- `same`: the ids of rules that ask for the same behaviour as this sentence. Sharing a topic is not enough.
- `opposite`: the ids of rules that cannot be obeyed together with it."""


class Reading(Struct, frozen=True):
    same: list[str]
    opposite: list[str]


QUESTION = Question("curate", INSTRUCTIONS, Reading, batch=40, tokens=20, stage="Reading your instructions")


def read_lines(
    oracle: Oracle, files: Sequence[File], lines: Sequence[Written], rules: Sequence[Rule]
) -> tuple[list[Written], list[Link]]:
    """The lines with the checks that the model adds, and the links that it sees."""
    source = {file.path: file.text.splitlines() for file in files}
    said = {
        line.rule.id: Said(line.said.text, line.said.under, around=around(source[line.file], line.said))
        for line in lines
        if not line.rule.check
    }
    checks = write_checks(oracle, list(said.values()))
    written = {id: checks[words] for id, words in said.items() if words in checks}
    checked = [
        line._replace(rule=written[line.rule.id].given_to(line.rule)) if line.rule.id in written else line
        for line in lines
    ]
    return checked, _links(oracle, [line.rule for line in lines], rules) if rules else []


def _links(oracle: Oracle, lines: Sequence[Rule], rules: Sequence[Rule]) -> list[Link]:
    known = {rule.id: excerpt(rule.text) for rule in rules[:MOST_RULES]}
    items = {fingerprint(line.text): {"sentence": line.text} for line in lines}
    shared = {"rules": [{"id": id, "text": text} for id, text in known.items()]}
    answers = oracle.ask(QUESTION, [Item(id, data) for id, data in items.items()], shared=shared)
    found = []
    for line in lines:
        answer = answers.get(fingerprint(line.text), Reading([], []))
        found += [Link(id, line.id, id not in answer.opposite) for id in answer.same + answer.opposite if id in known]
    return found
