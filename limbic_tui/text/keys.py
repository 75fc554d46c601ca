"""Which of the hook's keys say nothing, and which name a subject, by the words of `rules/words.yaml`."""

from collections.abc import Iterable
from functools import cache

from limbic_tui.core.demands import BANS
from limbic_tui.core.tokens import keys
from limbic_tui.text.clauses import lexicon

# What all work with git is about. An order that names nothing else, such as "commit and open a PR", only steers.
_WORKFLOW = (
    "commit push pull request pr prs merge branch main master remote github change plan test issue fix task ci code "
    "repo git origin against 提交 推送 合并 合併 コミット プッシュ マージ 커밋 푸시"
)


@cache
def filler_keys() -> frozenset[str]:
    """With the bans, since what a sentence forbids is compared apart from what it names."""
    return _keys_of((*lexicon().filler, *BANS, "always"))


def subject_keys(found: set[str]) -> set[str]:
    """Without verbs, vague nouns and words of manner, for which another word does as well."""
    return found - _plain_keys()


def is_steering(found: set[str]) -> bool:
    """Whether a bare order with these keys takes a decision each time, and so is no instruction to keep."""
    return subject_keys(found) <= _workflow_keys()


def marking_keys(found: set[str]) -> set[str]:
    """The subjects that tell an instruction from others: "changelog" in "commit and update the changelog"."""
    return subject_keys(found) - _workflow_keys() or subject_keys(found)


@cache
def _workflow_keys() -> frozenset[str]:
    return _keys_of(_WORKFLOW.split())


@cache
def _plain_keys() -> frozenset[str]:
    known = lexicon()
    moods = (word for word, starts in known.spaced.items() if any(not r and name in known.moods for r, name in starts))
    return _keys_of((*known.verbs, *known.vague, *moods)) - _keys_of(known.topics)


def _keys_of(words: Iterable[str]) -> frozenset[str]:
    return frozenset(key for word in words for key in keys(word))
