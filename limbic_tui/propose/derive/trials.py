"""Tries a check before it is offered, whoever wrote it: the reader, the catalogue, a model or a corrected step."""

import re
from collections.abc import Iterator, Sequence

from limbic_tui.checks import texts
from limbic_tui.checks.language import Check, breakable, normal, problems
from limbic_tui.checks.samples import fires, flaw
from limbic_tui.core.step import Step
from limbic_tui.model.event import Event
from limbic_tui.propose.derive.frames import frame_of
from limbic_tui.propose.derive.steps import steps_of
from limbic_tui.propose.derive.terms import read

NEARLY_ALL = 0.9  # an agent that breaks a rule this often is rarer than a check that asks for the wrong thing
ENOUGH = 5  # sessions; below that, "every time" is an everyday run of bad luck
MISSED = 2  # corrections; one may answer an earlier step than the one that is kept with it
# "use X" at the start of a clause, with nothing after it that could make X only a part of what is meant.
_RECOMMENDS = re.compile(
    r"(?:^|[.;,:—(] )(?:(?:always|only|just|please|we) )*(?:use|prefer|run|edit) (?P<way>§\w\d+ (?:or §\w\d+ )*)"
    r"(?=$|[.;,—()] |(?:instead|rather|over|for|to) )"
)


def offered(check: Check, sentence: str) -> Check | None:
    """The check without empty keys or repeated entries, if it passes its trials."""
    short = {key: list(dict.fromkeys(v)) if isinstance(v, list) else v for key, v in check.items() if v}
    return None if problems(short) or refusal(short, sentence) else short


def refusal(
    check: Check,
    sentence: str,
    must_fire: Sequence[str] = (),
    must_pass: Sequence[str] = (),
    corrections: Sequence[Event] = (),
) -> str:
    """Why a well-formed check is not to be offered for this sentence, or ""."""
    if not breakable(check):
        return ""
    try:
        return flaw(check) or next(_failures(check, sentence, must_fire, must_pass, corrections), "")
    except ValueError as error:
        return str(error)


def fires_nearly_everywhere(applied: int, broken: int) -> bool:
    """Of the sessions where a check applied. Such a check gives no headline figure, and suggests no guard."""
    return applied >= ENOUGH and broken >= NEARLY_ALL * applied


def _failures(
    check: Check, sentence: str, must_fire: Sequence[str], must_pass: Sequence[str], corrections: Sequence[Event]
) -> Iterator[str]:
    recommended = (way for kind, way in _recommended(sentence) if _stops(normal(check), kind, way))
    yield from (f"it fires on `{way}`, which its sentence recommends" for way in recommended)
    yield from (f"it must fire on `{line}`, and does not" for line in must_fire if not fires(check, steps_of(line)))
    yield from (f"it must pass `{line}`, and fires" for line in must_pass if fires(check, steps_of(line)))
    caught = [_catches(normal(check), event.step) for event in corrections if event.corrective]
    if caught.count(False) >= MISSED and True not in caught:
        yield "it fires on none of the steps that drew its corrections"


def _recommended(text: str) -> Iterator[tuple[str, str]]:
    """Each command, file to edit and piece of code that the sentence advises, after its kind of term."""
    *labels, _ = text.split(": ")
    if any(frame_of(label) == "ban" for label in labels):
        return  # "NEVER: use yarn"
    sentence = read(text)
    for advice in _RECOMMENDS.finditer(sentence.words):
        for kind in "cp" if "edit " in advice[0] else "ct":
            yield from ((kind, way) for way in sentence.named(advice["way"], kind))


def _stops(check: Check, kind: str, way: str) -> bool:
    if check["kind"] == "content":
        return kind == "t" and texts.find(check["never"], way) is not None
    edit = Step("edit", path=way + "x" if way.endswith("/") else way)
    step = edit if kind == "p" else Step("command", command=re.sub(r"<[^>]*>", "x", way))
    return check["kind"] in ("command", "path") and kind != "t" and fires(check, [step])


def _catches(check: Check, corrected: str) -> bool | None:
    """Whether a check is about a step such as "ran git restore", or None if that step cannot have been the cause.

    The ledger keeps the names of commands without their arguments, so only the start of each pattern is compared.
    """
    verb, _, what = corrected.partition(" ")
    if check["kind"] == "path" and verb == "edited" and "…" not in what and not check["reads"] and not check["acts"]:
        return fires(check, [Step("edit", path=what)])
    if check["kind"] != "command" or verb != "ran":
        return None
    steps = [Step("command", command=name) for name in what.split(", ")]

    def starts_alike(words: int) -> bool:
        starts = [" ".join(pattern.partition(" -")[0].split()[:words]) for pattern in check["never"]]
        return fires({"kind": "command", "never": starts}, steps)

    return starts_alike(2) if starts_alike(1) else None
