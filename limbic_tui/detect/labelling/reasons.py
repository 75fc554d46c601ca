"""Says what stands out in an exchange, in fixed words that never quote the prompt."""

from limbic_tui.detect.labelling.views import Seen
from limbic_tui.model.event import LabelName
from limbic_tui.model.text import RECORD_LIMIT

STANDING = frozenset({"always", "never", "henceforth", "remember"})

_READS_AS = {
    "correction": "Reads as a redirect",
    "fix_request": "Reads as a report of broken work",
    "challenge": "Reads as pushback",
    "rephrase": "Rewords the request before it",
    "missed_step": "Reads as a step left out",
    "directive": "Reads as a standing instruction",
    "accept": "Reads as approval",
    "neutral": "No sign of a complaint",
    "not_typed": "Reads as a program's text",
}
# The clearest signs first. Only cues that the model weighs towards the label belong here.
_COMPLAINT = {
    "unasked": "says that it was not asked for",
    "habit": "says that it keeps happening",
    "told": "refers to what was asked before",
    "henceforth": "speaks of the future",
    "never": "forbids something for good",
    "always": "asks for it every time",
    "remember": "asks the agent to remember",
    "forgot": "names something forgotten",
    "didyou": "asks whether it was done",
    "forbid": "forbids something",
    "revert": "asks to undo",
    "wrong": "calls something wrong",
    "whyyou": "asks why the agent did it",
    "still": "says that it persists",
    "broken": "says that something does not work",
    "instead": "names an alternative",
    "no": "contradicts the agent",
    "doubt": "voices doubt",
    "excess": "finds it too much",
    "why": "asks why",
}
_APPROVAL = {"works": "says that it works", "praise": "praises", "thanks": "thanks", "commit": "speaks of committing"}
_CONTEXT = {"conceded": "the agent agreed or apologised", "interrupted": "it follows an interrupt or a denial"}


def tags_of(seen: Seen) -> tuple[str, ...]:
    """Facts about the whole prompt and its context, which the stored excerpt may no longer show."""
    exchange, cues = seen.exchange, seen.cues
    standing = not STANDING.isdisjoint(cues)
    facts = {
        "first": exchange.position == 0 and exchange.prompt.via != "history",
        "interrupted": exchange.interrupted,
        "long": len(exchange.prompt.text) > RECORD_LIMIT,
        "pasted": seen.pasted,
        "standing": standing,
        "temporary": "temporary" in cues and not standing,
        "conceded": "concede" in seen.answer_cues or "apology" in seen.answer_cues,
    }
    return tuple(tag for tag, holds in facts.items() if holds)


def why(name: LabelName, lesson: bool, seen: Seen, tags: tuple[str, ...]) -> str:
    """The reason for a label, in words: the plainest of the hundreds of features that the model weighed."""
    if name in ("neutral", "not_typed", "rephrase"):
        return _READS_AS[name]
    cues = set(seen.cues)
    signs = [sign for cue, sign in (_APPROVAL if name == "accept" else _COMPLAINT).items() if cue in cues][:2]
    context = [sign for tag, sign in _CONTEXT.items() if tag in tags and name != "accept"][:1]
    parts = [f"{_READS_AS[name]}: it {' and '.join(signs)}" if signs else _READS_AS[name], *context]
    if lesson and name != "directive":
        parts.append("likely to apply again")
    elif "temporary" in tags and name != "accept":
        parts.append("meant for this once")
    return "; ".join(parts)
