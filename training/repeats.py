"""Trains the weights by which repeats are found, or cross-validates them by history.

    python -m training.repeats train DATA HISTORIES FOLDER
    python -m training.repeats validate DATA HISTORIES FOLDER [--cards]

DATA holds repeats.jsonl, and HISTORIES a folder for each history. FOLDER is what `training.labeller validate --keep`
wrote: the labels of each history by weights that did not see it.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from limbic_tui.detect.gist import gist
from limbic_tui.model.event import Event
from limbic_tui.model.session import Session
from limbic_tui.model.text import RECORD_LIMIT, one_line
from limbic_tui.propose.mining.repeats import Repeat, repeats_in
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.prompts import prompts_of
from limbic_tui.text.phrases.weights import SHIPPED, Weights
from limbic_tui.text.prose import own_words
from training.corpus import transcripts_of
from training.groups import fit_linear, fit_members, group_rows, member_rows
from training.phrases import UNTRAINED, History, fit_terms, history_of

FOLDS = 5
SHORT, STRIDE = (12, 25, 50), 70  # prompts: the lengths of short histories, and how far apart they start
LOOSENESS = 0.1  # scikit-learn's C


class Source(NamedTuple):
    """A history whose events hold their whole prompts."""

    name: str
    events: list[Event]
    sessions: list[Session]
    repeats: list[dict]

    def whole(self) -> History:
        return self._with([replace(e, text=own_words(e.text)[0]) for e in self.events], UNTRAINED)

    def as_replayed(self, weights: Weights) -> History:
        kept = [replace(e, text=gist(e.text, RECORD_LIMIT - len(e.step) - len(e.then), weights)) for e in self.events]
        return self._with(kept, weights)

    def stretches(self, history: History) -> Iterator[History]:
        """Short runs of its prompts, as the history of someone who has just begun."""
        events = history.index.prompts.events
        for start in range(0, len(events), STRIDE):
            yield self._with(events[start : start + SHORT[start // STRIDE % len(SHORT)]], history.index.weights)

    def _with(self, events: list[Event], weights: Weights) -> History:
        return history_of(self.name, Index(prompts_of(events, self.sessions), weights=weights), self.repeats)


def sources(data: Path, histories: Path, folder: Path) -> list[Source]:
    repeats = defaultdict(list)
    for row in map(json.loads, (data / "repeats.jsonl").read_bytes().splitlines()):
        repeats[row["history"]].append(row)
    found = []
    for file in sorted(folder.glob("*.json")):
        transcripts = transcripts_of(histories / file.stem)
        texts = {turn.prompt.id: turn.prompt.text for each in transcripts for turn in each.turns if turn.prompt}
        events = msgspec.json.decode(file.read_bytes(), type=list[Event])
        whole = [replace(event, text=texts[event.id], project=file.stem) for event in events if event.id in texts]
        sessions = [Session(id=t.session, ts=t.started, agent=t.agent, parent=t.parent) for t in transcripts]
        found.append(Source(file.stem, whole, sessions, repeats[file.stem]))
    return found


def fit(every: Sequence[Source]) -> tuple[Weights, list[History]]:
    """The weights to ship, and each history with an index whose weights did not see it.

    Each stage learns from what the stages before it make of histories that they were fitted without.
    """
    ordered = sorted(every, key=lambda source: -len(source.events))
    folds = [{source.name for source in ordered[start::FOLDS]} for start in range(FOLDS)]
    whole, histories = [source.whole() for source in every], []
    for fold in folds:
        weights = fit_terms([history for history in whole if history.name not in fold])
        histories += [source.as_replayed(weights) for source in every if source.name in fold]
    by_name = {source.name: source for source in every}
    short = {history.name: list(by_name[history.name].stretches(history)) for history in histories}

    def stage(rows: dict, fitted) -> dict:
        for fold in folds:
            without = fitted([own for name, own in rows.items() if name not in fold])
            for history in (history for history in histories if history.name in fold):
                history.index.weights = history.index.weights._replace(**without)
        return fitted(list(rows.values()))

    def members(rows: list) -> dict:
        return fit_members([each for own in rows for each in own])

    def ranks(rows: list) -> dict:
        repeat, shortcut = (fit_linear(own, LOOSENESS) for own in zip(*rows, strict=True))
        return {"repeat": repeat, "shortcut": shortcut}

    network = stage(
        {h.name: [row for each in (h, *short[h.name]) for row in member_rows(each)] for h in histories}, members
    )
    ranking = stage({history.name: group_rows(history) for history in histories}, ranks)
    return fit_terms(whole)._replace(**network, **ranking), histories


def tally(cards: Sequence[Repeat], repeats: Sequence[dict]) -> Counter:
    """A card is a repeat when two of its prompts, and half of them, belong to it. docs/evaluation.md has the rest."""
    count, found = Counter(places=max(min(5, len(repeats)), len(cards[:5]))), []
    for place, card in enumerate(cards[:10]):
        cited = {event.id for event in card.prompts}
        best = max(repeats, key=lambda repeat: len(cited.intersection(repeat["prompts"])), default={"prompts": []})
        shared = len(cited.intersection(best["prompts"]))
        is_repeat = shared >= max(2, len(cited) / 2)
        count.update(strong=not card.weak, strong_true=is_repeat and not card.weak)
        if is_repeat and best not in found:
            found.append(best)
            faithful = all(any(word in card.text.lower() for word in spellings) for spellings in best["must"])
            count.update(first=place < 5, found=1, cited=shared / len(best["prompts"]), true=shared / len(cited))
            count.update(named=bool(best["must"]), faithful=faithful and bool(best["must"]))
            count.update(kind=card.shortcut == (best["kind"] == "shortcut"))
    count["spared"], count["retyped"] = (len({id for r in some for id in r["prompts"]}) for some in (found, repeats))
    return count


def validate(histories: Sequence[History], cards: bool) -> None:
    total = Counter()
    for history in histories:
        found = repeats_in(history.index, most=10)
        total.update(tally(found, history.repeats))
        for card in found if cards else ():
            print(
                history.name,
                f"{card.chance:.2f}",
                len(card.prompts),
                "shortcut" if card.shortcut else "rule",
                card.text,
            )
            print(*(f"    {one_line(event.text)}" for event in card.prompts[:3]), sep="\n")
    shares = {
        "first5": ("first", "places"), "spared": ("spared", "retyped"), "faithful": ("faithful", "named"),
        "counted": ("cited", "found"), "true quotes": ("true", "found"), "right kind": ("kind", "found"),
        "true, of cards not weak": ("strong_true", "strong"),
    }  # fmt: skip
    print(json.dumps({name: round(total[part] / total[whole], 3) for name, (part, whole) in shares.items()}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=("train", "validate"))
    for name in ("data", "histories", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--cards", action="store_true", help="print each history's first ten cards")
    options = parser.parse_args()
    weights, histories = fit(sources(options.data, options.histories, options.folder))
    if options.task == "validate":
        return validate(histories, options.cards)
    weights.save(SHIPPED)
    print(f"Wrote {SHIPPED}. Raise LABELLER in limbic_tui/detect/labelling/version.py.")


if __name__ == "__main__":
    main()
