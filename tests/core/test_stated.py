"""Whether an instruction file states a rule."""

import pytest

from limbic_tui.core import instructions
from limbic_tui.core.stated import spelling_out, stating


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("- never **commit**\n  generated files", True),
        ("Generated files: do not commit them.", True),
        ("Commit generated files.", False),
        ("Never commit secrets.\nGenerated files are in gen/.", False),
    ],
)
def test_near_wording_counts_and_the_opposite_does_not(text, stated):
    found = [instructions.File("CLAUDE.md", "project", text)]
    assert bool(stating(found, ["Never commit generated files."])) == stated


@pytest.mark.parametrize(
    ("text", "spelt"),
    [
        ("# Tools\n\n- use PNPM,\n  not `npm`\n- Be kind.", True),
        ("Be kind. Use pnpm, not npm! Be brief.", True),
        ("12) Use pnpm, not npm.", True),
        ("Use npm, not pnpm.", False),
        ("It is a myth that we use pnpm, not npm.", False),
        ("Use pnpm, not npm, only in web/.", False),
        ("Use pnpm", False),
    ],
)
def test_only_its_own_sentence_spells_a_rule_out(text, spelt):
    assert bool(spelling_out([instructions.File("f", "project", text)], ["Use pnpm, not npm."])) == spelt
