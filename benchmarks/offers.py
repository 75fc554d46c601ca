"""Walks histories forward in time, sends each prompt to the hook, and scores its offers. It prints figures only.

    python -m benchmarks.offers DATA HISTORIES

DATA holds repeats.jsonl and perhaps labels.jsonl, and HISTORIES a folder for each history.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from limbic_tui.core import hook_files
from limbic_tui.core.hook_files import offers
from limbic_tui.core.hook_files.places import INSTRUCTIONS_FILE
from limbic_tui.deliver.building.instructions import index_of
from limbic_tui.detect.events import events_of
from limbic_tui.hook.ending import MOST_AT_ONCE, STALE
from limbic_tui.hook.run import handle
from limbic_tui.model.clock import moment
from limbic_tui.model.config import Config
from limbic_tui.model.event import Event
from limbic_tui.model.rule import Rule
from limbic_tui.model.session import Session
from limbic_tui.propose.earlier import Earlier
from limbic_tui.propose.mining import lessons
from limbic_tui.propose.mining.reconcile import rule_of
from limbic_tui.propose.mining.repeats import repeats_in
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.prompts import prompts_of
from training.corpus import labels_of, real_examples, transcripts_of

GROWTH = 2  # the cards are mined again when the history has grown by this factor; limbic does so after each session
FEWEST = 20  # prompts from which cards are mined
OFTEN, EARLY = 5, 3  # a repeat that is typed so often should be offered by this time


class History(NamedTuple):
    """`typed` has the whole text of each prompt, and `lessons` the ids of those that are labelled as one."""

    index: Index
    sessions: list[Session]
    typed: dict[str, str]
    lessons: set[str]


def read(folder: Path, labels: list[dict]) -> History:
    transcripts = transcripts_of(folder)
    events = {event.id: event for each in reversed(transcripts) for event in events_of(each, folder.name)}
    sessions = [
        Session(id=t.session, ts=t.started, agent=t.agent, parent=t.parent, headless=t.headless) for t in transcripts
    ]
    typed = {turn.prompt.id: turn.prompt.text for each in transcripts for turn in each.turns if turn.prompt}
    taught = {example.exchange.prompt.id for example in real_examples(transcripts, labels) if example.lesson}
    return History(Index(prompts_of(events.values(), sessions)), sessions, typed, taught)


def cards_from(history: History, known: np.ndarray) -> list[Rule]:
    places = np.flatnonzero(known)
    events = [history.index.prompts.events[at] for at in places]
    index = Index(prompts_of(events, history.sessions), history.index.reading.of(places), history.index.weights)
    found = lessons.mined(repeats_in(index), events).candidates
    return [replace(rule_of(candidate, ""), id=f"card-{len(events)}-{n}") for n, candidate in enumerate(found)]


def replayed(events: list[Event]) -> Iterator[np.ndarray]:
    """Before each prompt, which prompts the hook has had read: at a session's end, or to catch up with an open one."""
    last, known = {event.session: at for at, event in enumerate(events)}, np.zeros(len(events), bool)
    unread: dict[str, list[int]] = {}
    times, started = [moment(event.ts).timestamp() for event in events], set()
    for at, event in enumerate(events):
        if event.session not in started:
            started.add(event.session)
            for session in list(unread)[-MOST_AT_ONCE:]:
                known[unread.pop(session)] = True
        yield known
        unread.setdefault(event.session, []).append(at)
        stale = [id for id, places in unread.items() if id != event.session and times[at] - times[places[0]] >= STALE]
        for session in stale[-MOST_AT_ONCE:] + [event.session] * (at == last[event.session]):
            known[unread.pop(session)] = True


def walk(history: History, home: str) -> Iterator[tuple[Event, dict]]:
    """Each prompt that got an offer, with the offer. Nobody answers."""
    events, earlier = history.index.prompts.events, Earlier(history.index)
    index_file, cards, indexed, mined = Path(hook_files.place(home, INSTRUCTIONS_FILE)), [], 0, FEWEST / GROWTH
    index_file.parent.mkdir()
    for event, known in zip(events, replayed(events), strict=True):
        if known.sum() > indexed:
            if (indexed := known.sum()) >= GROWTH * mined:
                cards, mined = cards_from(history, known), indexed
            index_file.write_bytes(index_of(cards, earlier.likeliest(known), [], Config()))
        prompt = {"session_id": event.session, "cwd": home, "prompt": history.typed.get(event.id, event.text)}
        if handle({"hook_event_name": "UserPromptSubmit", **prompt}, home, env={}, now=moment(event.ts).timestamp()):
            yield event, offers.read(home)[-1]
    if trouble := hook_files.read(hook_files.place(home, "trouble.log")):
        raise SystemExit(f"The hook logged trouble: {trouble.decode()}")


def score(history: History, repeats: list[set[str]], made: list[tuple[Event, dict]]) -> Counter:
    """An offer is true if one repeat has its prompt and half of those that it cites. A first wish may be a lesson."""
    events, tally, first = history.index.prompts.events, Counter(), {}
    for event, offer in made:
        cited, kind = set(offer["prompts"]), offer["kind"] if offer["prompts"] else "wish"
        true = [n for n, ids in enumerate(repeats) if event.id in ids and 2 * len(cited & ids) >= len(cited)]
        first = dict.fromkeys(true, event.ts) | first
        tally[kind] += 1
        tally[f"{kind} true"] += bool(true) or (kind == "wish" and event.id in history.lessons)
    for number, ids in enumerate(repeats):
        if len(times := [event.ts for event in events if event.id in ids]) >= OFTEN:
            tally.update(often=1, ever=int(number in first), early=int(first.get(number, "~") <= times[EARLY - 1]))
    return tally + Counter(prompts=len(events))


def report(tally: Counter) -> str:
    kinds = ("wish", "said", "card")
    made, true = sum(tally[kind] for kind in kinds), sum(tally[f"{kind} true"] for kind in kinds)
    lines = [f"{made} offers in {tally['prompts']} prompts, of which {true} are true ({true / max(made, 1):.2f})"]
    lines += [f"  {kind}: {tally[f'{kind} true']} of {tally[kind]}" for kind in kinds]
    lines.append(f"Of {tally['often']} frequent repeats, offered early: {tally['early']}; ever: {tally['ever']}")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("histories", type=Path)
    options, repeats, tally = parser.parse_args(), defaultdict(list), Counter()
    for row in map(json.loads, (options.data / "repeats.jsonl").read_bytes().splitlines()):
        repeats[row["history"]].append(set(row["prompts"]))
    labels = labels_of(options.data) if (options.data / "labels.jsonl").exists() else defaultdict(list)
    for folder in sorted(path for path in options.histories.iterdir() if path.is_dir()):
        history = read(folder, labels[folder.name])
        with TemporaryDirectory() as home:
            tally += score(history, repeats[folder.name], list(walk(history, home)))
    print(report(tally))


if __name__ == "__main__":
    main()
