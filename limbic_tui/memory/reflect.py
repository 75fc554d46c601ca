"""Answers a question from memories, and cites them. Without a model the answer is a digest."""

import re

from msgspec import Struct

from limbic_tui.memory.consolidating.questions import REFLECT, Answer
from limbic_tui.memory.hindsight import recall as bank_recall
from limbic_tui.memory.lines import source, whose
from limbic_tui.memory.memories import Shown, memories
from limbic_tui.memory.recall import Recalled, recall
from limbic_tui.memory.screen import screen_of, under_test
from limbic_tui.model.config import Config
from limbic_tui.model.memory import LESSON, PROMPT, Memory
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import SHORT_ID, printable
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.question import Item
from limbic_tui.store.home import Home
from limbic_tui.text.prose import asks

CONSIDERED = 12
LIKELY = 0.5  # chance from which a prompt is reported as a preference; recall shows far less likely ones
FLOOR_STEP = 0.15  # share of the best match's score that each step of literalism asks of the others
LITERAL = 4  # the literalism from which a memory must have the question's words
EMPATHETIC = 4  # the empathy from which preferences come first
UNFEELING = 1  # the empathy at which they are left out
STRICTEST = 5  # the skepticism at which a doubted memory is left out
NOTHING = "No memory bears on that."
DOUBTFUL, OVERTURNED = "Unconfirmed", "Contradicted"
_HEADINGS = {"fact": "Known", "experience": "What happened", "observation": "What recurs", "opinion": "Preferences"}
_CITATION = re.compile(r"\[(\d{1,4})\]")


class Reflection(Struct, frozen=True):
    answer: str
    by: str  # "digest", "model", or "bank" for a Hindsight server's model
    sections: dict[str, list[str]]  # the ids of the digest, by heading
    cites: list[Shown]
    disposition: dict[str, int]


def reflect(
    home: Home, question: str, project: str | None = None, oracle: Oracle | None = None, *, agent: bool = False
) -> Reflection:
    """Answers a question from memories.

    If the model fails, or cites what it was not given, the digest is the answer.
    """
    config = home.config()
    disposition = {name: getattr(config, name) for name in ("skepticism", "literalism", "empathy")}
    found = _relevant(recall(home, question, project, CONSIDERED, agent=agent, only=is_statement), config)
    sections = _sections(found, config)
    ids = {heading: [each.id for each in own] for heading, own in sections.items()}
    if oracle and found.results and (answer := _asked(oracle, question, found, disposition)):
        text = _CITATION.sub(lambda number: f"[{found.results[int(number[1]) - 1].id[:SHORT_ID]}]", answer.answer)
        cited = [found.results[number - 1] for number in sorted(_cited(answer))]
        return Reflection(printable(text), "model", ids, cited, disposition)
    # The server's model reads the whole bank, so nothing could keep a held-out rule from an agent.
    if not (oracle or (agent and under_test(home))) and (
        told := bank_recall.answer(home, question, project, disposition)
    ):
        ours, screen = {each.id for each in told.cites}, screen_of(home)
        if not agent or all(screen.deliverable(m, project) for m in memories(home) if m.id in ours):
            return Reflection(told.text, "bank", ids, told.cites, disposition)
    digest = "\n\n".join("\n".join([f"{heading}:", *map(_line, own)]) for heading, own in sections.items())
    return Reflection(
        digest or NOTHING, "digest", ids, [each for own in sections.values() for each in own], disposition
    )


def _relevant(found: Recalled, config: Config) -> Recalled:
    """The matches that are near enough to the best one for the literalism that is set."""
    floor = FLOOR_STEP * (config.literalism - 1) * max((match.score for match in found.matches), default=0)
    kept = [at for at, m in enumerate(found.matches) if m.score >= floor and (m.literal or config.literalism < LITERAL)]
    return found._replace(results=[found.results[at] for at in kept], matches=[found.matches[at] for at in kept])


def is_statement(memory: Memory) -> bool:
    """Whether it can be reported as known or wanted. A question cannot, nor can a prompt that may teach nothing."""
    if memory.kind == "opinion" and asks(memory.text):
        return False
    doubtful = memory.topic == PROMPT or (memory.topic == LESSON and memory.confidence < LIKELY)
    return memory.vouched or not doubtful


def _sections(found: Recalled, config: Config) -> dict[str, list[Shown]]:
    order = list(_HEADINGS.values())
    order = [order[-1], *order[:-1]] if config.empathy >= EMPATHETIC else order
    sections: dict[str, list[Shown]] = {heading: [] for heading in (*order, DOUBTFUL, OVERTURNED)}
    for each in found.results:
        doubted = _doubted(each, config.skepticism)
        if (doubted and config.skepticism == STRICTEST) or (each.kind == "opinion" and config.empathy == UNFEELING):
            continue
        sections[OVERTURNED if each.contradicted_by else DOUBTFUL if doubted else _HEADINGS[each.kind]].append(each)
    return {heading: own for heading, own in sections.items() if own}


def _doubted(memory: Shown, skepticism: int) -> bool:
    """Whether a memory is reported as unconfirmed. Each step of the scale doubts one more sort of memory."""
    unsure = memory.basis == "inferred" or (memory.confidence is not None and memory.confidence < LIKELY)
    return any((False, memory.missing_files, not memory.approved, unsure)[:skepticism])


def _line(memory: Shown) -> str:
    remarks = [memory.ts[:10]]
    if memory.copies:
        remarks.append(f"{len(memory.copies):,} more like it")
    if not memory.approved:
        remarks.append(whose(memory.by, memory.topic))
    if memory.basis == "inferred":
        remarks.append("inferred")
    if memory.why:
        remarks.append(f"why: {memory.why}")
    remarks += [f"{path} is gone" for path in memory.missing_files]
    return f"- {memory.text} [{memory.id[:SHORT_ID]}] ({'; '.join(remarks)})"


def _asked(oracle: Oracle, question: str, found: Recalled, disposition: dict[str, int]) -> Answer | None:
    known = [match.memory for match in found.matches]
    rows = [
        {
            "number": n,
            "text": m.text,
            "why": m.why,
            "source": source(m),
            "day": m.last[:10],
            "contradicted": bool(m.against),
        }
        for n, m in enumerate(known, 1)
    ]
    rests_on = tuple(id for memory in known for id in (memory.id, *memory.sources))
    item = Item(fingerprint(question), {"question": question, "memories": rows, "disposition": disposition}, rests_on)
    numbers = set(range(1, len(known) + 1))
    return oracle.ask(REFLECT, [item], valid=lambda _, answer: _cited(answer) <= numbers).get(item.id)


def _cited(answer: Answer) -> set[int]:
    return {*answer.cites, *map(int, _CITATION.findall(answer.answer))}
