import pytest

from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.text.match import repeats
from tests.propose.said import said


@pytest.mark.parametrize(
    ("rule", "prompt", "repeat"),
    [
        ("Always commit with no signature.", "remove the signature from the commit", True),
        ("Always commit with no signature.", "you forgot the co-author line in the commit", False),
        ("Never push with no tests.", "you pushed with no tests again", True),
        ("Never push with no tests.", "don't push", False),
        ("Add tests for every change.", "you shipped this with no tests again", True),
        ("Add tests for every change.", "do it with no tests", False),
        ("Never run `make audit`.", "make it part of the audit", False),
        ("Never run `make audit`.", "why did you run make audit?", True),
        ("Always commit after each change.", "you forgot the conventional commit prefix again", False),
    ],
)
def test_a_prompt_repeats_a_rule_only_if_it_takes_its_side(rule, prompt, repeat):
    assert bool(repeats([Rule(id="r", text=rule, scope=GLOBAL)], [said(prompt)])["r"]) == repeat
