"""Takes from a transcript what is worth remembering: decisions, preferences, causes, and failures with their fixes."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from limbic_tui.detect import salience
from limbic_tui.detect.episodes import Episode, episodes
from limbic_tui.detect.salience import names_in, of_episode
from limbic_tui.memory.capturing.fixes import memory_of, with_package
from limbic_tui.memory.capturing.sentences import Scored, in_prompt, in_reply, plain_facts
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory, MemoryKind
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import RECORD_LIMIT, excerpt
from limbic_tui.model.transcript import Transcript, Turn

_KINDS: dict[str, MemoryKind] = {"preference": "opinion", "cause": "experience"}
_FILE = re.compile(r"(?<![\w/:.~-])(?:[\w.-]+/)+[\w.-]+\.[A-Za-z]{1,5}\b")


def capture(
    transcript: Transcript,
    project: str,
    events: Sequence[Event],
    floor: float = salience.KEEP,
    mended: Sequence[Episode] | None = None,
) -> list[Memory]:
    """The memories in a transcript whose salience reaches `floor`. The same transcript always gives the same ids.

    `events` are its own, with the labels of its prompts. `mended` are its episodes, if the caller has them already.
    """
    judged = {event.id: event for event in events}
    named: set[str] = set()
    found = [memory for turn in transcript.turns for memory in _said(turn, judged, named, floor)]
    first_edit = next((step.ts for step in transcript.steps() if step.kind == "edit"), "")
    for episode in episodes(transcript) if mended is None else mended:
        if (score := of_episode(episode, named, "" < first_edit < episode.failed.ts)).total >= floor:
            found.append(memory_of(with_package(episode, transcript), score))
            named.add(episode.subject)
    placed = {"session": transcript.session, "project": project}
    unique = {memory.text: memory for memory in reversed(found)}
    return [replace(memory, ts=memory.ts or transcript.started, **placed) for memory in reversed(unique.values())]


def files_in(text: str) -> tuple[str, ...]:
    """The paths inside a project that a text names."""
    return tuple(dict.fromkeys(path for path in _FILE.findall(text) if not re.match(r"\.\./|[\w-]+\.\w+/", path)))


def _said(turn: Turn, judged: Mapping[str, Event], named: set[str], floor: float) -> Iterator[Memory]:
    event = judged.get(turn.prompt.id) if turn.prompt else None
    if turn.rewound:
        return
    if turn.prompt and event and event.typed:
        scored = [each for each in in_prompt(turn.prompt.text, event, named) if each.salience.total >= floor]
        if floor <= salience.RESCUE:
            scored += plain_facts(turn.prompt.text, {each.text for each in scored})
        if scored:
            yield _statement(event.id, event.ts, scored, event, named)
    for reply in dict.fromkeys((turn.opening, turn.reply)):
        if scored := [each for each in in_reply(reply, named) if each.salience.total >= floor][:1]:
            yield _statement(f"m{fingerprint([turn.id, scored[0].text])}", turn.ts, scored, event, named, agent=True)


def _statement(
    id: str,
    ts: str,
    scored: list[Scored],
    event: Event | None,
    named: set[str],
    agent: bool = False,
) -> Memory:
    """The most salient sentences of one speaker's turn, as many as fit, in the order in which they were said."""
    ranked, room, kept = sorted(scored, key=lambda each: -each.salience.total), RECORD_LIMIT, set()
    for sentence in ranked:
        if len(sentence.text) < room:
            kept.add(sentence.text)
            room -= len(sentence.text) + 1
    text = excerpt(" ".join(dict.fromkeys(each.text for each in scored if each.text in kept)))
    named.update(names_in(text))
    topic, best = ranked[0].topic, ranked[0].salience
    return Memory(
        id=id,
        ts=ts,
        text=text,
        kind=_KINDS.get(topic, "fact"),
        topic=topic,
        by="agent" if agent else "person",
        files=files_in(text),
        salience=best.total,
        signals=best.signals,
        confidence=best.total if topic == "preference" else 0.0,
        sources=(event.id,) if event else (),
    )
