"""Holds the counts of `stats` and `retrodict` against labelled repeats.

    python benchmarks/retyping.py REPEATS HOME...

REPEATS has a line {"rule", "prompts"} for each repeat, and each HOME has replayed and dreamed one history.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from limbic_tui.insight.stats import stats
from limbic_tui.measure.retrodict import retrodict
from limbic_tui.model.rule import Rule
from limbic_tui.propose.mining.recurrence import conversations_of, typed_again
from limbic_tui.propose.repeats import History
from limbic_tui.store.home import Home

SESSIONS = 2  # earlier ones that must have given a repeat, for a proposal to be possible


def tally(home: Home, labelled: list[dict]) -> Counter:
    """By the name of each count: what limbic `counted`, how much of that is `right`, and the `true` count."""
    history, count = History(home), Counter()
    events, conversation = history.index.prompts.events, conversations_of(history.index.prompts)
    repeats = {row["rule"]: ids for row in labelled if (ids := conversation.keys() & row["prompts"])}
    in_order = [[event for event in events if event.id in ids] for ids in repeats.values()]

    def add(name: str, counted: int, right: int, true: int) -> None:
        count.update({(name, "counted"): counted, (name, "right"): right, (name, "true"): true})

    giving = history.giving([Rule(id=text, text=text) for text in repeats])
    for text, ids in repeats.items():
        add("a rule's prompts", len(giving[text]), sum(event.id in ids for event in giving[text]), len(ids))

    retyped = set(stats(home).behind["retyped"])
    again = {event.id for repeat in in_order for event in typed_again(repeat, conversation)}
    add("stats", len(retyped), len(retyped & again), len(again))

    half = events[(len(events) + 1) // 2].ts
    for name, online in (("retrodict", False), ("retrodict --online", True)):
        found = retrodict(home, online)
        matches = (*found.matches, *found.other_matches)
        right = sum(any(m.event in ids and ids.intersection(m.evidence) for ids in repeats.values()) for m in matches)
        coverable = {
            event.id
            for repeat in in_order
            for event in repeat
            for cut in [event.ts if online else half]
            if event.ts >= cut
            and len({conversation[old.id] for old in repeat if old.ts < cut} - {conversation[event.id]}) >= SESSIONS
        }
        add(name, len(matches), right, len(coverable))
    return count


def main() -> None:
    labelled, total = [json.loads(line) for line in Path(sys.argv[1]).read_bytes().splitlines()], Counter()
    for folder in sys.argv[2:]:
        total.update(tally(Home({"HOME": folder, "LIMBIC_HOME": folder}), labelled))
    for name in dict.fromkeys(name for name, _ in total):
        print(name, *(f"{column} {total[name, column]}" for column in ("counted", "right", "true")), sep="   ")


if __name__ == "__main__":
    main()
