"""Everything that asks whether two texts give the same instruction gets the same answer."""

import pytest

from limbic_tui.core.instructions import File
from limbic_tui.core.stated import stating
from limbic_tui.memory.screen import Screen
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import Rule
from limbic_tui.text.match import lesson_of, paraphrases
from limbic_tui.text.same import agree, same_instruction
from limbic_tui.text.similarity import Rarity
from limbic_tui.text.twins import twins

SAME = [
    ("Never edit generated files.", "Do not edit a generated file."),
    ("Use pnpm, not npm.", "Always use `pnpm` instead of `npm`"),
    ("Never use npm.", "Don’t use npm!"),
]
DIFFERENT = [
    ("Use pnpm, not npm.", "Use npm, not pnpm."),
    ("Run pnpm install, not npm install.", "Run npm install, not pnpm install."),
    ("Never edit generated files.", "Edit generated files."),
    ("Use pnpm.", "Never use pnpm."),
]


def leaks(rule, text):
    return bool(stating([File("CLAUDE.md", "project", f"# Notes\n\n- {text}\n- Be brief.\n")], [rule]))


def are_twins(one, other):
    return bool(twins([Rule(id="one", text=one), Rule(id="other", text=other)])["one"])


def reword(one, other):
    return paraphrases(lesson_of(one, Rarity(())), lesson_of(other, Rarity(())))


CALLERS = [same_instruction, leaks, are_twins, reword, agree]


@pytest.mark.parametrize("asks", CALLERS)
@pytest.mark.parametrize(("one", "other"), SAME)
def test_two_wordings_of_one_instruction_are_the_same(asks, one, other):
    assert asks(one, other) and asks(other, one)


@pytest.mark.parametrize("asks", CALLERS)
@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_an_instruction_is_not_its_opposite(asks, one, other):
    assert not asks(one, other) and not asks(other, one)


@pytest.mark.parametrize(("rule", "text"), [*SAME, ("Use pnpm, not npm.", "Use npm, not pnpm.")])
def test_a_memory_on_the_subject_of_a_rule_under_test_is_withheld_whichever_side_it_takes(rule, text):
    screen = Screen([Rule(id="rule", text=rule)])
    assert not screen.deliverable(Memory(id="m", ts="", text=text))
    assert screen.deliverable(Memory(id="m", ts="", text="The queue is Redis."))


@pytest.mark.parametrize(
    ("rule", "line", "leaked"),
    [
        ("Use pnpm, not npm.", "Never use npm, use pnpm.", True),
        ("Use pnpm, not npm.", "Prefer pnpm over npm.", True),
        ("Use pnpm, not npm.", "Prefer npm over pnpm.", False),
        ("Use pnpm, not npm.", "Never use npm or pnpm.", False),
        ("Never edit generated files.", "Generated files must not be edited.", True),
        ("Never commit tokens.", "Do not commit keys, passwords or tokens.", True),
        ("Run the linter on changed files.", "Never push. Run the linter on each changed file.", True),
        ("Never commit without tests.", "Commit without tests.", False),
    ],
)
def test_a_line_leaks_a_rule_only_if_it_takes_the_same_side(rule, line, leaked):
    assert leaks(rule, line) == leaked


def test_a_detail_may_be_left_out_but_not_swapped_or_moved():
    assert agree("The queue is Redis.", "The job queue is Redis in production.")
    assert not agree("The queue is Redis.", "The queue is SQS.")
    assert not agree("Lint before tests.", "Tests before lint.")
    assert not agree("We run Python 3.1", "We run Python 3.1.2")
