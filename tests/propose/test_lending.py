import pytest

from limbic_tui.model.candidate import Candidate
from limbic_tui.propose.mining.lending import completed


def check_of(sentence):
    return completed(Candidate(text=sentence, evidence=(), rank=0.5, origin="sentence")).check


@pytest.mark.parametrize(
    ("sentence", "moments"),
    [
        ("Pull latest before reading the code.", None),
        ("Pull latest.", None),
        ("Pull latest before pushing.", ["push"]),
        ("Update the docs.", None),
        ("Run the tests.", ["stop"]),
        ("Run the tests first.", None),
        ("Run the linter.", ["stop"]),
        ("Make sure CI is green.", None),
    ],
)
def test_a_check_is_lent_only_for_the_moments_that_the_sentence_states(sentence, moments):
    assert (check_of(sentence) or {}).get("before") == moments


def test_a_sentence_that_names_one_ban_of_a_family_is_not_lent_the_others():
    assert check_of("不要强制推送")["never"] == ["git push --force", "git push --force-with-lease"]
    assert check_of("Never create a new branch.")["never"] == ["git checkout -b", "git switch -c"]
