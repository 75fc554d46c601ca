import pytest

from limbic_tui.text.opposition import agrees

EAGER = "Always commit after each change, without being asked."
NO_LINE = "Do not add a line to CHANGELOG.md."


@pytest.mark.parametrize(
    ("instruction", "prompt", "corrects", "agreed"),
    [
        (EAGER, "don't commit without being asked", True, False),
        (EAGER, "stop committing after each change", True, False),
        (EAGER, "never commit unless you are asked", True, False),
        ("Never commit without being asked.", "commit without being asked", False, False),
        ("Run the tests before you commit.", "don't commit before you run the tests", True, True),
        ("Merge if CI is green.", "don't merge if CI is red", True, True),
        (NO_LINE, "dont forget the changelog line", False, False),
        (NO_LINE, "rename it, and don't add a changelog line", False, True),
        (NO_LINE, "you added a changelog line again", True, True),
        (NO_LINE, "take the line out of CHANGELOG.md", True, True),
    ],
)
def test_a_prompt_on_the_subject_agrees_only_if_it_takes_the_same_side(instruction, prompt, corrects, agreed):
    assert agrees(prompt, instruction, corrects) == agreed
