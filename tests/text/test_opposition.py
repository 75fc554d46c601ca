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


@pytest.mark.parametrize(
    ("instruction", "prompt"),
    [
        ("Update the changelog.", "don't update the changelog for a small internal refactor like this"),
        ("Update the changelog.", "no need for a changelog entry"),
        ("Update the changelog.", "you don't have to update the changelog"),
        ("Update the changelog.", "I don't want a changelog update"),
        ("Update the changelog.", "a changelog update isn't needed"),
        ("Update the changelog.", "can you not update the changelog?"),
        ("Update the changelog.", "leave the changelog alone"),
        ("Update the changelog.", "fix the footer, no changelog"),
        ("Update the changelog.", "revert the changelog update"),
        ("Run the linter.", "skip the linter"),
        ("Run the linter.", "commit without running the linter"),
        ("Run the linter before you commit.", "just commit without running the linter"),
        ("Commit and push.", "commit, but don't push yet"),
        ("Commit and push.", "don’t push until I say so"),
        ("Push the branch.", "don't commit, push or merge"),
        ("Publish the package.", "don't tag and publish the package"),
        ("Squash the commits.", "hold off squashing the commits"),
        ("Use pnpm, not npm.", "use npm, not pnpm"),
        ("Use pnpm, not npm.", "use npm instead of pnpm"),
        ("Use pnpm.", "prefer npm over pnpm"),
        ("Use Redis for the queue.", "use SQS for the queue instead of Redis, because Redis lost jobs"),
        ("Use npm.", "you used npm again. never use npm"),
        ("Do not commit without being asked.", "commit but do not push"),
        ("Never squash the commits.", "can you squash the commits?"),
        ("Do not open draft PRs.", "open a draft PR for the footer"),
        ("Do not add comments, use good names.", "add comments"),
        ("更新文档。", "不用更新文档"),
        ("テストを追加して。", "テストは追加しないで"),
        ("테스트 추가해줘.", "테스트 추가하지 마"),
    ],
)
def test_a_prompt_that_refuses_the_instruction_is_no_evidence_even_as_a_correction(instruction, prompt):
    assert not agrees(prompt, instruction, corrects=True)


@pytest.mark.parametrize(
    ("instruction", "prompt"),
    [
        ("Run the linter.", "don't skip the linter"),
        ("Run the linter.", "why did you skip the linter?"),
        ("Run the linter.", "stop forgetting to run the linter"),
        ("Run the linter.", "you committed without running the linter"),
        ("Run the linter.", "never commit without running the linter"),
        ("Commit on a feature branch.", "don't commit to master, use a feature branch"),
        ("Use pnpm or bun.", "don't use npm, use pnpm or bun"),
        ("Commit, but do not push.", "commit, don't push yet"),
        ("Commit without pushing.", "commit but don't push"),
        ("Remove the debug prints.", "no debug prints"),
        ("Do not push.", "don't commit, push or merge"),
        ("テストを追加して。", "テストの追加を忘れないで"),
    ],
)
def test_a_negation_that_asks_for_the_same_is_evidence(instruction, prompt):
    assert agrees(prompt, instruction, corrects=True)
