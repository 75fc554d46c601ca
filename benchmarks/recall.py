"""Compares recall with SQLite FTS5 and BM25 on the same records, and times it on 20,000 memories.

    python -m benchmarks.recall DATA HISTORIES [--events FOLDER] [--semantic]

Each prompt of a theme in DATA/themes.jsonl is a query, and a hit is another prompt of that theme in the top five.
There are four sets of records: the labelled lessons of a history and all of its labelled prompts, each stored as
`retain` would; what `replay` makes searchable for the person; and the part of that which an agent may get.
FOLDER holds, for each history, a labeller that did not see it
(`python -m training.labeller validate --keep`); without it the shipped labeller, which did, flatters the figures.
"""

import argparse
import json
import random
import re
import sqlite3
import statistics
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from limbic_tui.detect.events import events_of
from limbic_tui.detect.labelling.weights import load
from limbic_tui.memory.meaning import embedder
from limbic_tui.memory.recall import recall
from limbic_tui.memory.search.shelf import library
from limbic_tui.memory.search.strength import Past
from limbic_tui.model.event import Event
from limbic_tui.model.memory import PROMPT, Memory
from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home
from limbic_tui.text.catalogue import families
from training.corpus import labels_of, transcripts_of

TOP, MANY = 5, 20_000
AGENTS = "an agent's"
NOW = datetime.now(UTC)
TOKENIZERS = {"fts5": "unicode61", "fts5 porter": "porter unicode61"}


def labelled_events(name, rows, options):
    """Each event under the id that the labels give it."""
    if options.events:
        events = msgspec.json.decode((options.events / f"{name}.json").read_bytes(), type=list[Event])
    else:
        events = [e for transcript in transcripts_of(options.histories / name) for e in events_of(transcript, name)]
    ids = {row["id"]: row["id"] for row in rows} | {datetime.fromisoformat(row["ts"]): row["id"] for row in rows}
    named = ((e, ids.get(e.id) or (e.ts and ids.get(datetime.fromisoformat(e.ts)))) for e in events if e.text)
    return {id or e.id: msgspec.structs.replace(e, id=id or e.id) for e, id in named if e.kind == "prompt"}


def retained(events):
    return library([Memory(id=e.id, ts="2026-01-01", text=e.text, salience=0.8) for e in events], [], Past())


def bm25(shelf, tokenizer, allowed):
    database = sqlite3.connect(":memory:")
    database.execute(f"create virtual table t using fts5(id unindexed, text, tokenize='{tokenizer}')")
    records = [(memory.id, text) for memory, text in zip(shelf.memories, shelf.texts, strict=True) if allowed(memory)]
    database.executemany("insert into t values (?, ?)", records)

    def search(event):
        words = " OR ".join(f'"{word}"' for word in dict.fromkeys(re.findall(r"\w+", event.text.lower()))) or '""'
        rows = database.execute(
            "select id from t where t match ? and id != ? order by rank limit ?", (words, event.id, TOP)
        )
        return [id for (id,) in rows]

    return search


def ours(shelf, allowed, embed=None):
    vectors = embed(list(shelf.texts)) if embed and shelf.texts else None

    def search(event):
        meaning = None if vectors is None else vectors @ embed([event.text])[0]
        found = shelf.search(event.text, NOW, TOP, lambda memory: memory.id != event.id and allowed(memory), meaning)
        return [match.memory.id for match in found]

    return search


def compare(name, rows, themes, events, embed, labeller):
    shelves = {
        "retained lessons": retained(events[row["id"]] for row in rows if row["lesson"] and row["id"] in events),
        "retained prompts": retained(events[row["id"]] for row in rows if row["id"] in events),
        "replayed": library([], events.values(), Past()),
    }
    count = Counter()
    for records, shelf in (shelves | {AGENTS: shelves["replayed"]}).items():
        allowed = (lambda memory: memory.topic != PROMPT) if records == AGENTS else (lambda memory: True)
        shelf.labeller = labeller
        searches = {label: bm25(shelf, tokenizer, allowed) for label, tokenizer in TOKENIZERS.items()}
        searches |= {"limbic": ours(shelf, allowed)}
        searches |= {"limbic semantic": ours(shelf, allowed, embed)} if embed else {}
        for theme in (set(theme["prompts"]) for theme in themes if theme["history"] == name):
            for event in (events[id] for id in sorted(theme) if id in events):
                for group in (records, f"{records}, CJK")[: 1 + bool(re.search("[\u3040-\ud7af]", event.text))]:
                    count[group, "queries"] += 1
                    for label, search in searches.items():
                        count[group, label] += not theme.isdisjoint(search(event))
    return count


def timed(texts):
    """Halves of real prompts, joined at random, in one month of a temporary home with ten rules under test."""
    draw = random.Random(0)
    joined = [draw.choice(texts)[:100] + " " + draw.choice(texts)[:100] for _ in range(MANY)]
    with tempfile.TemporaryDirectory() as folder:
        home = Home({"HOME": folder, "LIMBIC_HOME": folder})
        home.ledger.put(Memory(id=f"m{n}", ts=home.stamp(), text=text) for n, text in enumerate(joined))
        for number, family in enumerate(list(families().values())[:10]):
            home.rules.write(Rule(id=f"rule-{number}", text=family.text, status="accepted", holdout=0.2))
        print(f"{MANY:,} memories: {milliseconds(home, 'load', False) / 1000:.1f} s to load")
        for who in ("person", "agent"):
            times = [milliseconds(home, query, who == "agent") for query in draw.sample(texts, 200)]
            print(f"a query of the {who}: {statistics.median(times):.0f} ms, at most {max(times):.0f}")


def milliseconds(home, query, agent):
    start = time.process_time()
    recall(home, query, agent=agent)
    return 1000 * (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("histories", type=Path)
    parser.add_argument("--events", type=Path)
    parser.add_argument("--semantic", action="store_true", help="also with the ONNX model, which must be fetched")
    options = parser.parse_args()
    embed = None
    if options.semantic:
        embed = embedder(Home(), "onnx")
    themes = [json.loads(line) for line in (options.data / "themes.jsonl").read_bytes().splitlines()]
    count, texts = Counter(), []
    for name, rows in sorted(labels_of(options.data).items()):
        events = labelled_events(name, rows, options)
        texts += [event.text for event in events.values()]
        if any(theme["history"] == name for theme in themes):
            labeller = load(options.events / f"{name}.npz") if options.events else None
            count.update(compare(name, rows, themes, events, embed, labeller))
    for group in sorted({group for group, _ in count}):
        shares = {label: hits / count[group, "queries"] for (own, label), hits in count.items() if own == group}
        ratios = {label: share / (shares["fts5"] or 1) for label, share in shares.items() if label != "queries"}
        shown = "  ".join(f"{label} {shares[label]:.3f} ({ratio:.2f}x)" for label, ratio in ratios.items())
        print(f"{group:22} {count[group, 'queries']:4} queries  {shown}")
    timed(texts)


if __name__ == "__main__":
    main()
