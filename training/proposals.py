"""Cross-validates the proposals by history, or trains their ranking.

    python -m training.labeller validate DATA HISTORIES --keep FOLDER
    python -m training.proposals validate DATA HISTORIES FOLDER [--only NAMES] [--cards]
    python -m training.proposals retrodict DATA HISTORIES FOLDER
    python -m training.proposals match DATA HISTORIES FOLDER
    python -m training.proposals train DATA HISTORIES FOLDER

FOLDER holds, for each history, the events made by a labeller that did not see it. The ranking that is scored on a
history did not see it either. `match` uses the embedding model if $LIMBIC_HOME has one switched on.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression

from limbic_tui.detect.summary import session_of
from limbic_tui.measure.retrodict import look_back
from limbic_tui.memory import meaning
from limbic_tui.model.candidate import Candidate
from limbic_tui.model.event import CORRECTIVE, Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.model.session import Session
from limbic_tui.propose.mining import lessons, ranking
from limbic_tui.propose.mining.evidence import weigh
from limbic_tui.propose.mining.gathering import by_family
from limbic_tui.propose.mining.templates import Habits
from limbic_tui.store.home import Home
from limbic_tui.text.match import Near, repeats
from limbic_tui.text.remarks import Remark, remarks
from limbic_tui.text.similarity import Rarity
from training.corpus import labels_of, transcripts_of

LOOSENESS = 0.1  # scikit-learn's C, for facts of unit spread
USUAL_ROWS = 200  # prompts; those of a longer history weigh less, or the longest three would decide everything


class Row(NamedTuple):
    facts: ranking.Facts
    right: bool
    weight: float


class History(NamedTuple):
    name: str
    events: list[Event]
    sessions: list[Session]
    labels: list[dict]
    truth: dict[str, dict]  # an event's row of labels.jsonl
    themes: list[set[str]]
    rules: list[str]  # the sentence of each theme


def load(name: str, labels: list[dict], themes: list[dict], histories: Path, folder: Path) -> History:
    """Each history is one project. Its sessions are kept beside its events, to save reading the transcripts again."""
    cache = folder / f"{name}.sessions.json"
    if not cache.exists():
        cache.write_bytes(msgspec.json.encode([session_of(t, name, "") for t in transcripts_of(histories / name)]))
    events = msgspec.json.decode((folder / f"{name}.json").read_bytes(), type=list[Event])
    events = sorted((msgspec.structs.replace(event, project=name) for event in events), key=lambda e: (e.ts, e.id))
    rows = {row["id"]: row for row in labels} | {datetime.fromisoformat(row["ts"]): row for row in labels}
    found = ((e, rows.get(e.id) or (e.ts and rows.get(datetime.fromisoformat(e.ts)))) for e in events)
    truth = {event.id: row for event, row in found if row and event.kind == "prompt"}
    own = [theme for theme in themes if theme["history"] == name]
    sessions = msgspec.json.decode(cache.read_bytes(), type=list[Session])
    return History(name, events, sessions, labels, truth, [set(t["prompts"]) for t in own], [t["rule"] for t in own])


def remarks_of(history: History) -> list[Remark]:
    return remarks(history.events, {session.id: session for session in history.sessions})


def theme_of(history: History, ids: Sequence[str]) -> int | None:
    """The theme that holds two or more of these prompts, and at least half of the labelled ones."""
    known = {history.truth[id]["id"] for id in ids if id in history.truth}
    shared, theme = max(((len(known & theme), n) for n, theme in enumerate(history.themes)), default=(0, 0))
    return theme if shared >= 2 and 2 * shared >= len(known) else None


def lone_lesson(history: History, ids: Sequence[str]) -> bool:
    return len(ids) == 1 and history.truth.get(ids[0], {}).get("lesson", False)


def member_rows(history: History, said: Sequence[Remark]) -> list[Row]:
    """A labelled prompt belongs when it shares a theme with another prompt of its family."""
    rarity, rows = Rarity(remark.terms for remark in said), []
    for around in by_family(said).values():
        known = [(history.truth[r.event.id]["id"], f) for r, f in weigh(around, rarity) if r.event.id in history.truth]
        shared = (theme & {id for id, _ in known} for theme in history.themes)
        right = {id for ids in shared if len(ids) > 1 for id in ids}
        rows += [Row(facts, id in right, min(1.0, (USUAL_ROWS / len(said)) ** 0.5)) for id, facts in known]
    return rows


def group_rows(history: History, groups: Sequence[lessons.Group]) -> list[Row]:
    """Nothing in the data says whether an instruction said once is worth a card."""
    return [
        Row(group.features, theme_of(history, [member.event.id for member in group.members]) is not None, 1.0)
        for group in groups
        if group.features
    ]


def fit(rows: dict[str, list[Row]], without: str = "") -> ranking.Facts:
    facts, right, weight = zip(*(row for name, own in rows.items() if name != without for row in own), strict=True)
    names = list(facts[0])
    table = np.array([[each[name] for name in names] for each in facts])
    mean, spread = table.mean(axis=0), table.std(axis=0)
    model = LogisticRegression(C=LOOSENESS).fit((table - mean) / spread, right, weight)
    slopes = model.coef_[0] / spread
    weights = dict(zip(names, slopes, strict=True)) | {"bias": model.intercept_[0] - slopes @ mean}
    return {name: round(float(value), 3) for name, value in weights.items()}


class Study:
    """Each history's groups are gathered with member weights that did not see it."""

    def __init__(self, histories: Sequence[History]) -> None:
        said = {history.name: remarks_of(history) for history in histories}
        self.members = {history.name: member_rows(history, said[history.name]) for history in histories}
        self.groups = {
            h.name: lessons.lesson_groups(
                said[h.name], Habits(h.sessions), models=ranking.Models(fit(self.members, h.name), {})
            )
            for h in histories
        }
        self.judged = {history.name: group_rows(history, self.groups[history.name]) for history in histories}

    def models(self, without: str = "") -> ranking.Models:
        return ranking.Models(fit(self.members, without), fit(self.judged, without))

    def known_elsewhere(self, history: History, histories: Sequence[History]) -> list[lessons.Group]:
        """Without the families that are a theme here and in no other history, which may owe their place to it."""

        def themed(h: History) -> set[str]:
            groups = self.groups[h.name]
            return {g.family for g in groups if theme_of(h, [m.event.id for m in g.members]) is not None} - {""}

        own = themed(history).difference(*(themed(other) for other in histories if other is not history))
        return [group for group in self.groups[history.name] if group.family not in own]


def tally(history: History, cards: Sequence[Candidate]) -> Counter:
    """A proposal from one standing instruction takes no place if it is a lesson. An empty place is a miss."""
    cited = ([event.id for event in card.evidence] for card in cards)
    matches = [theme_of(history, ids) for ids in cited if not lone_lesson(history, ids)]
    big = {n for n, theme in enumerate(history.themes) if len(theme) >= 3}
    count = Counter(
        good=len(set(matches[:5]) - {None}),
        places=max(min(5, len(history.themes)), len(matches[:5])),
        found=len(big & set(matches[:20])),
        big=len(big),
    )
    for row in history.labels:
        count.update({"corrective true": row["label"] in CORRECTIVE, "lesson true": row["lesson"]})
    for event in (event for event in history.events if event.id in history.truth):
        row = history.truth[event.id]
        count.update({"corrective said": event.corrective, "lesson said": event.lesson})
        count["corrective hit"] += event.corrective and row["label"] in CORRECTIVE
        count["lesson hit"] += event.lesson and row["lesson"]
    return count


def retrodicted(history: History, online: bool) -> Counter:
    """A match is true when the correction shares a theme with evidence of its rule from another session."""
    found = look_back(history.events, history.sessions, online, 2, Progress())
    session = {event.id: event.session for event in history.events}
    themes = {id: {n for n, t in enumerate(history.themes) if row["id"] in t} for id, row in history.truth.items()}
    true = sum(
        any(themes.get(m.event, set()) & themes.get(id, set()) for id in m.evidence if session[id] != session[m.event])
        for m in found.matches
    )
    return Counter(corrections=found.corrections, claimed=found.covered, true=true)


def matched(history: History, near: Near | None) -> Counter:
    """Each theme's sentence stands as a rule with no evidence, and should find the theme's prompts."""
    rules = [Rule(id=str(n), text=text, scope=GLOBAL) for n, text in enumerate(history.rules)]
    found = repeats(rules, (event for event in history.events if event.id in history.truth), near)
    pairs = list(zip(found.values(), history.themes, strict=True))
    return Counter(
        prompts=sum(len(theme) for _, theme in pairs),
        claimed=sum(len(events) for events, _ in pairs),
        true=sum(history.truth[event.id]["id"] in theme for events, theme in pairs for event in events),
    )


def figures(count: Counter) -> dict[str, object]:
    f1 = {n: 2 * count[f"{n} hit"] / max(count[f"{n} said"] + count[f"{n} true"], 1) for n in ("corrective", "lesson")}
    shares = {"top5": (count["good"], count["places"]), "themes": (count["found"], count["big"])}
    return {f"{name}_f1": round(value, 3) for name, value in f1.items()} | {
        name: f"{part / max(whole, 1):.3f} ({part} of {whole})" for name, (part, whole) in shares.items()
    }


def validate(histories: Sequence[History], only: Sequence[str], show: bool) -> dict[str, Counter]:
    study, totals = Study(histories), defaultdict(Counter)
    for history in (history for history in histories if history.name in only):
        models = study.models(without=history.name)
        cards = lessons.candidates(study.groups[history.name], models)
        plainer = lessons.candidates(study.known_elsewhere(history, histories), models)
        totals["all"].update(tally(history, cards))
        totals["without its own families"].update(tally(history, plainer))
        for card in cards[: 5 * show]:
            ids = [event.id for event in card.evidence]
            mark = "theme" if theme_of(history, ids) is not None else "lesson" if lone_lesson(history, ids) else "-"
            print(f"{history.name[:14]:14} {card.rank:.2f} {len(ids):3} {mark:6} {card.text}")
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=("train", "validate", "retrodict", "match"))
    for name in ("data", "histories", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--only", help="comma-separated names of the histories to score")
    parser.add_argument("--cards", action="store_true", help="print the first five proposals of each")
    options = parser.parse_args()
    labels = labels_of(options.data)
    themes = [json.loads(line) for line in (options.data / "themes.jsonl").read_bytes().splitlines()]
    histories = [load(name, labels[name], themes, options.histories, options.folder) for name in sorted(labels)]
    only = options.only.split(",") if options.only else list(labels)
    if options.task == "retrodict":
        for online in (False, True):
            total = sum((retrodicted(history, online) for history in histories if history.name in only), Counter())
            print("online" if online else "halves", json.dumps(total))
    elif options.task == "match":
        for title, near in (("words", None), ("words and meaning", partial(meaning.near, Home()))):
            print(title, json.dumps(sum((matched(h, near) for h in histories if h.name in only), Counter())))
    elif options.task == "train":
        stored = {"version": ranking.VERSION, **Study(histories).models()._asdict()}
        ranking.WEIGHTS.write_text(json.dumps(stored, indent=2) + "\n")
    else:
        for title, total in validate(histories, only, options.cards).items():
            print(title, json.dumps(figures(total)))


if __name__ == "__main__":
    main()
