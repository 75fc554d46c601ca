"""Takes from a transcript what is worth remembering: decisions, preferences, causes, and failures with their fixes."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from limbic_tui.detect import salience
from limbic_tui.detect.episodes import Episode, episodes
from limbic_tui.detect.salience import Salience, names_in, of_episode, of_statement
from limbic_tui.memory.capturing.fixes import memory_of, with_package
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory, MemoryKind
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import RECORD_LIMIT, excerpt, one_line, printable
from limbic_tui.model.transcript import Transcript, Turn
from limbic_tui.text.prose import own_words, sentences
from limbic_tui.text.remarks import belief

BRIEFING = 1200  # characters from which a prompt is a task's brief, whose "always" holds for that task alone
READ = 8000  # characters of a prompt or a reply that are read
TERSE = 100  # bytes; a shorter finding names its cause and does not explain it
_KINDS: dict[str, MemoryKind] = {"preference": "opinion", "cause": "experience"}
# Searching for these is many times quicker than the patterns, which then see only the few lines that have one.
_PROMPT_GATE = (
    "decid", "decisi", "chose", "settled", "agreed", "opted", "lets ", "let's", "let’s", "we ", "we'", "we’", "go with",
    "ing with", "nt with", "switch", "ing to", "always", "never", "now on", "forward", "a rule", "future", "prefer",
    "t like", "t ever", "note", "remember", "fyi", "in mind", "r context", "important:", "vamos", "ahora",
    "entschieden", "ab jetzt", "instead of", "rather than", ", not ",
)  # fmt: skip
_REPLY_GATE = (
    "oot cause", "oot Cause", "bug was", "problem was", "issue was", "cause was", "urns out", "ecision", "ecided",
    " chose", " opted", "went with", "ll use", "ll go with", "根因", "原因", "caused by",
    "ailing because",
)  # fmt: skip
_OTHER_SCRIPT = re.compile("[\u0400-\u04ff\u3040-\ud7af]")
_MARKUP = re.compile(r"\*\*|^[\s>#*•-]+|^\d+[.)]\s+|\]\([^)\s]*\)|\[(?=[^\]]*\]\()")
_LEAD = re.compile(
    r"(?i)^(?:(?:ok(?:ay)?|yes|yeah|so|also|and|but|oh|hmm+|btw|alright|nvm)[\s,.!]+"
    r"|(?:no|well|great|(?:looks )?good|nice|now|perfect|cool|similarly)(?:[,.!]+| -)\s*)+"
)
_NEXT_STEP = re.compile(r"(?i)(?:let me|let['’]s|i['’](?:ll|m)|now|here)\b")
_UNFINISHED = re.compile(r"[^.。!]$")
_CAUSE_HEADING = re.compile(r"(?i)[#*\s]*(?:the )?root cause[:*\s]*")
_FOR_GOOD = re.compile(
    r"(?i)decision\b|from now on|going forward"
    r"|decided(?: to (?:not )?(?:use|go with|keep|drop|stick|switch|store)| on| that| against)"
)
# A choice that says neither what it is for, nor why, nor against what, makes sense only in its conversation.
_PLACED = re.compile(
    r"(?i)\b(?:for|as|because|since|so|instead|rather|not|over|from|store|standardi[sz]e|throughout|everywhere)\b"
    r"|\b(?:switch\w*|mov\w+|migrat\w+) \S+.* to\b|decid|decision|entschieden"
)
# Something that the project's code left out is in it once it is mended, and nobody needs to remember that it was not.
_OMISSION = re.compile(
    r"(?i)\b(?:(?:was|were|is|are) (?:missing|never)|(?:was|were|did)(?:n['’]t| not)|never \w+ed|forgot|typo)\b"
)
_FILE = re.compile(r"(?<![\w/:.~-])(?:[\w.-]+/)+[\w.-]+\.[A-Za-z]{1,5}\b")


def capture(
    transcript: Transcript,
    project: str,
    events: Sequence[Event],
    floor: float = salience.KEEP,
    mended: Sequence[Episode] | None = None,
) -> list[Memory]:
    """The same transcript always gives the same ids. `events` are its own, with the labels of its prompts.

    `mended` are its episodes, where the caller has them already.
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
        scored = [each for each in _statements(turn.prompt.text, event, named) if each[2].total >= floor]
        scored += _plain_facts(turn.prompt.text, {each[0] for each in scored}) if floor <= salience.RESCUE else []
        if scored:
            yield _statement(event.id, event.ts, scored, event, named)
    for reply in dict.fromkeys((turn.opening, turn.reply)):
        if scored := [each for each in _findings(reply, named) if each[2].total >= floor][:1]:
            yield _statement(f"m{fingerprint([turn.id, scored[0][0]])}", turn.ts, scored, event, named, agent=True)


def _statements(prompt: str, event: Event, named: set[str]) -> Iterator[tuple[str, str, Salience]]:
    lowered = prompt[:READ].lower()
    gate = [word for word in _PROMPT_GATE if word in lowered]
    if not gate and not _ungated(lowered):
        return
    parts = sentences(own_words(prompt[:READ])[0])
    if not any(_topic(_plain(s)) for s in parts if _ungated(low := s.lower()) or any(map(low.__contains__, gate))):
        return
    # A secret can span lines, so it is redacted before the text is split.
    for sentence in map(_plain, sentences(own_words(redact(printable(prompt[:READ])))[0])):
        if topic := _topic(sentence):
            prior = {"decision": 0.35, "note": 0.35, "preference": 0.1 + 0.6 * min(belief(event), 0.6)}[topic]
            prior -= 0.15 * bool(re.match(r"(?i)note\b", sentence))  # most often an aside on the task at hand
            prior -= 0.1 * (topic == "decision" and sentence.isascii() and not _PLACED.search(sentence))
            prior += 0.2 * bool(_FOR_GOOD.search(sentence))
            yield sentence, topic, of_statement(sentence, prior - 0.2 * (len(prompt) > BRIEFING), named, event.surprise)


def _plain_facts(prompt: str, known: set[str]) -> list[tuple[str, str, Salience]]:
    """What the person merely states is of use to the same session, though too often passing to keep for later ones."""
    said = map(_plain, sentences(own_words(redact(printable(prompt[:READ])))[0]))
    facts = (sentence for sentence in said if sentence not in known and salience.PLAIN.search(sentence))
    least = Salience(salience.RESCUE)
    return [(fact, "note", least) for fact in facts if of_statement(fact, least.prior, set()).prior >= least.prior]


def _ungated(lowered: str) -> bool:
    """Other scripts, and a plain statement such as "the queue is Redis", have no word to search for."""
    return lowered.startswith(("the ", "our ", "use ")) or (
        not lowered.isascii() and bool(_OTHER_SCRIPT.search(lowered))
    )


def _topic(sentence: str) -> str:
    if salience.DECIDED.search(sentence):
        return "decision"
    wished = salience.PREFERRED.search(sentence) or salience.ORDERED.search(sentence)
    return "preference" if wished else "note" if salience.STATED.search(sentence) else ""


def _findings(reply: str, named: set[str]) -> Iterator[tuple[str, str, Salience]]:
    """A reply may have been cut short, so a finding counts only as far as its sentences end."""
    reply = reply[:READ]
    starts = {reply.rfind("\n", 0, at) + 1 for word in _REPLY_GATE if (at := reply.find(word)) >= 0}
    for line in (_line_at(reply, at) for at in sorted(starts) if not reply.count("```", 0, at) % 2):
        if any(map(_finding, map(_plain, sentences(line)))):
            said = [_plain(sentence) for sentence in sentences(redact(printable(line)))]
            for at, sentence in enumerate(said):
                if (topic := _finding(sentence)) and not _UNFINISHED.search(sentence):
                    whole = _explained(sentence, said[at + 1 :])
                    prior = 0.25 if topic == "decision" or len(whole.encode()) > TERSE else 0.1
                    prior -= 0.3 * bool(topic == "cause" and _OMISSION.search(sentence))
                    yield whole, topic, of_statement(sentence, prior, named)


def _line_at(reply: str, at: int) -> str:
    """A heading is read with the line under it."""
    line, _, rest = reply[at:].partition("\n")
    if _CAUSE_HEADING.fullmatch(line):
        return "Root cause: " + rest.lstrip().partition("\n")[0]
    return line


def _explained(finding: str, rest: Sequence[str]) -> str:
    """What follows a finding mostly says what came of it, or how it was mended."""
    for sentence in rest:
        if (
            len(finding) + len(sentence) >= salience.LONGEST
            or _NEXT_STEP.match(sentence)
            or _UNFINISHED.search(sentence)
        ):
            break
        finding += f" {sentence}"
    return finding


def _finding(sentence: str) -> str:
    return "cause" if salience.CAUSED.search(sentence) else "decision" if salience.CHOSE.search(sentence) else ""


def _plain(sentence: str) -> str:
    return _LEAD.sub("", _MARKUP.sub("", one_line(sentence[: 2 * RECORD_LIMIT])).strip())


def _statement(
    id: str,
    ts: str,
    scored: list[tuple[str, str, Salience]],
    event: Event | None,
    named: set[str],
    agent: bool = False,
) -> Memory:
    """The most salient sentences of one speaker's turn, as many as fit, in the order in which they were said."""
    ranked, room, kept = sorted(scored, key=lambda each: -each[2].total), RECORD_LIMIT, set()
    for sentence, _, _ in ranked:
        if len(sentence) < room:
            kept.add(sentence)
            room -= len(sentence) + 1
    text = excerpt(" ".join(dict.fromkeys(sentence for sentence, _, _ in scored if sentence in kept)))
    named.update(names_in(text))
    _, topic, best = ranked[0]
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
