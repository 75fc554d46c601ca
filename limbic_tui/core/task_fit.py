"""Ranks strategies by the task at hand."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.hook_files.files import Data

READ = 2000  # characters of a prompt
SHORTEST = 3  # letters of a word that names something


def by_task(rules: list[Data], task: str, only: bool = False) -> list[Data]:
    """Other rules, then strategies by the words that they share with the task (`only` if any), then by confidence.

    Only what a strategy names counts, which it has in backticks or quotes: the rest of its sentence is a template.
    """
    words = _words(task[:READ])

    def shared(rule: Data) -> int:
        return len(words & _words(" ".join(named_in(rule["text"])) or rule["text"]))

    strategies = [rule for rule in rules if rule["kind"] == "strategy" and (not only or shared(rule))]
    strategies.sort(key=lambda rule: (-shared(rule), -rule.get("rank", 0)))
    return [rule for rule in rules if rule["kind"] != "strategy"] + strategies


def named_in(text: str) -> list[str]:
    return text.replace("“", "`").replace("”", "`").split("`")[1::2]


def _words(text: str) -> set[str]:
    spaced = "".join([char if char.isalnum() else " " for char in text.lower()])
    return {word for word in spaced.split() if len(word) >= SHORTEST}
