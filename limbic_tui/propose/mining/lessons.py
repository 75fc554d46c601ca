"""The local miner's cards: one for each repeat, and one for each standing wish that was stated only once."""

import re
from collections import Counter
from collections.abc import Sequence

from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.event import Event
from limbic_tui.model.rule import Quote
from limbic_tui.propose.mining.repeats import Repeat
from limbic_tui.propose.mining.sentence import sentences
from limbic_tui.propose.mining.wording import instruction
from limbic_tui.text.clauses import clauses
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.prompts import prompts_of
from limbic_tui.text.remarks import belief, lasting

MINER = "lessons"
ORIGIN = "sentence"
STANDING = 0.4  # a wish stated once must be about this likely a lesson, unless it says that it is meant to last
CLEAR = 0.7  # and its wording must be better than usable, as no second prompt explains it
ALONE = 0.2  # its rank: below every repeat that is not weak
LOOP_SESSIONS = 3  # a person may type the same words twice; a third copy comes from a script or a paste
_NUMBER = re.compile(r"\d+")
_LASTING = re.compile(
    r"(?i)from now on|going forward|^(?:\w+[,:] |please )?(?:always|never) |以后|以後|今后|今後|これから|앞으로"
)


def mined(repeats: Sequence[Repeat], prompts: Sequence[Event]) -> Mined:
    cited = {event.id for repeat in repeats for event in repeat.prompts}
    stated = [event for event in reversed(prompts) if event.id not in cited and _may_stand(event)]
    copies = Counter(_NUMBER.sub("", event.text) for event in stated)
    wishes = (_wish(event) for event in stated if copies[_NUMBER.sub("", event.text)] < LOOP_SESSIONS)
    return Mined(MINER, (*map(candidate, repeats), *filter(None, wishes)))


def candidate(repeat: Repeat) -> Candidate:
    return Candidate(
        text=repeat.text,
        evidence=repeat.prompts,
        opposed=tuple(Quote(event.id, event.ts[:10], event.text) for event in repeat.opposed),
        rank=repeat.chance,
        weak=repeat.weak,
        standing=bool(_LASTING.search(repeat.text)) and any(_LASTING.search(e.text) for e in repeat.prompts),
        kind="shortcut" if repeat.shortcut else "correction",
        origin=ORIGIN,
    )


def reworded(events: Sequence[Event], other_than: str) -> Candidate:
    """The best wording for prompts that the person has put together, however weak: at worst, one of them as it is."""
    index = Index(prompts_of(events, ()))
    best = index.best(index.wish, -float("inf")).tolist()
    texts = [sentence.wording.text for sentence in sentences(index, best)] if best else []
    text = next((text for text in (*texts, *(e.text for e in events)) if text and text != other_than), other_than)
    return Candidate(text=text, evidence=tuple(events), rank=0.0, origin=ORIGIN)


def _may_stand(event: Event) -> bool:
    return event.via == "memory" or event.lesson or belief(event) >= STANDING


def _wish(event: Event) -> Candidate | None:
    said = lasting(clauses(event.text))
    declared = event.lesson and (
        event.label == "directive" or (_LASTING.search(event.text) and "long" not in event.tags)
    )
    noted = event.via == "memory" or (declared and event.labeller != "local")
    marked = [c for c in said if "always" in c.places or (declared and "never" in c.text.lower())]
    worded = (instruction(each.text) for each in marked or (said if noted else ()))
    best = max(filter(None, worded), key=lambda wording: wording.quality, default=None)
    if best is None or best.quality < CLEAR:
        return None
    return Candidate(text=best.text, evidence=(event,), rank=ALONE, origin=ORIGIN, standing=True)
