"""Ranks strategies by the task at hand."""

from __future__ import annotations

from limbic_tui.core.tokens import words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data

READ = 2000  # characters of a prompt
SHORTEST = 3  # letters of a word that names something


def by_task(rules: list[Data], task: str, only: bool = False) -> list[Data]:
    """The rules with the strategies last: first those that share most words with the task, then the surest.

    With `only`, strategies that share no word are left out. Only what a strategy has in backticks or quotes counts,
    since the rest of its sentence is a template.
    """
    words = _words(task[:READ])

    def shared(rule: Data) -> int:
        return len(words & _words(" ".join(named_in(rule["text"])) or rule["text"]))

    strategies = [rule for rule in rules if rule["kind"] == "strategy" and (not only or shared(rule))]
    strategies.sort(key=lambda rule: (-shared(rule), -rule.get("rank", 0)))
    return [rule for rule in rules if rule["kind"] != "strategy"] + strategies


def named_in(text: str) -> list[str]:
    """What a text has in backticks or curly quotes."""
    return text.replace("“", "`").replace("”", "`").split("`")[1::2]


def _words(text: str) -> set[str]:
    return {word for word in words_of(text) if len(word) >= SHORTEST}
