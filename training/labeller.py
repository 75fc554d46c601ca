"""Trains the labeller, or cross-validates it by history.

    python -m training.labeller train DATA HISTORIES
    python -m training.labeller validate DATA HISTORIES [--keep FOLDER]

DATA holds labels.jsonl, and HISTORIES a folder for each history. `--keep` saves, for each history, the weights that did
not see it (NAME.npz) and the events that they make of it (NAME.json), so that later stages can be cross-validated too.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import msgspec

from limbic_tui.detect.events import events_of
from limbic_tui.detect.labelling.exchange import Exchange
from limbic_tui.detect.labelling.labeller import judge
from limbic_tui.detect.labelling.weights import SHIPPED, Weights
from limbic_tui.model.event import CORRECTIVE, Label
from limbic_tui.model.transcript import Transcript
from training.corpus import Example, labels_of, real_examples, transcripts_of
from training.fit import Table, fit, folds_of, table_of


def fold_labellers(table: Table) -> dict[str, Weights]:
    """For each history, weights and thresholds that were fitted without it. `events_of` takes them as `weights`."""
    labellers = {}
    for fold in folds_of(table):
        labellers |= dict.fromkeys(fold, fit(table.without(fold)))
    return labellers


def figures(pairs: list[tuple[Example, Label]]) -> dict[str, list[float]]:
    """Precision, recall, F1 and the number of true cases."""
    true, said, hit = Counter(), Counter(), Counter()
    for example, label in pairs:
        truth, guess = _classes(example.label, example.lesson), _classes(label.name, label.lesson)
        true.update(truth)
        said.update(guess)
        hit.update(truth & guess)
    shares = {n: (hit[n] / max(said[n], 1), hit[n] / true[n], 2 * hit[n] / (said[n] + true[n])) for n in sorted(true)}
    return {name: [*(round(share, 3) for share in own), true[name]] for name, own in shares.items()}


def validate(examples: list[Example], labellers: dict[str, Weights]) -> None:
    pairs, alone = [], []
    for history, weights in labellers.items():
        own = [example for example in examples if example.history == history]
        exchanges = [example.exchange for example in own]
        pairs += zip(own, (judged.label for judged in judge(exchanges, weights)), strict=True)
        bare = [Exchange(e.prompt, position=e.position) for e in exchanges]
        alone += zip(own, (judged.label for judged in judge(bare, weights)), strict=True)
    asian = [pair for pair in pairs if sum("\u3040" <= c <= "\ud7af" for c in pair[0].exchange.prompt.text[:300]) > 1]
    for title, some in (("all", pairs), ("Chinese, Japanese and Korean", asian), ("without context", alone)):
        print(title, json.dumps(figures(some)))


def keep(folder: Path, histories: dict[str, list[Transcript]], labellers: dict[str, Weights]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for history, weights in labellers.items():
        events = {}
        for transcript in histories[history]:
            for event in events_of(transcript, transcript.cwd, weights=weights):
                events.setdefault(event.id, event)  # a fork's copy of a prompt counts once
        (folder / f"{history}.json").write_bytes(msgspec.json.encode(list(events.values())))
        weights.save(folder / f"{history}.npz")


def _classes(name: str, lesson: bool) -> set[str]:
    return {name} | ({"corrective"} if name in CORRECTIVE else set()) | ({"lesson"} if lesson else set())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=("train", "validate"))
    parser.add_argument("data", type=Path)
    parser.add_argument("histories", type=Path)
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    labels = labels_of(options.data)
    histories = {name: transcripts_of(options.histories / name) for name in labels}
    examples = [example for name in labels for example in real_examples(histories[name], labels[name])]
    if options.task == "train":
        fit(table_of(examples)).save(SHIPPED)
        return print(f"Wrote {SHIPPED}. Raise LABELLER in limbic_tui/detect/labelling/version.py.")
    labellers = fold_labellers(table_of(examples))
    validate(examples, labellers)
    if options.keep:
        keep(options.keep, histories, labellers)


if __name__ == "__main__":
    main()
