"""Tries a check before it is offered, whoever wrote it: the reader, the catalogue, a model or a corrected step."""

import re
from collections.abc import Sequence

from limbic_tui.checks.language import Check, breakable, normal, problems
from limbic_tui.checks.samples import fires, flaw
from limbic_tui.core.step import Step
from limbic_tui.propose.derive.frames import frame_of
from limbic_tui.propose.derive.terms import read

# "use X" at the start of a clause, with nothing after it that could make X only a part of what is meant.
_RECOMMENDS = re.compile(
    r"(?:^|[.;,:—(] )(?:(?:always|only|just|please|we) )*(?:use|prefer|run|edit) (?P<way>§\w\d+ (?:or §\w\d+ )*)"
    r"(?=$|[.;,—()] |(?:instead|rather|over|for|to) )"
)


def offered(check: Check, sentence: str) -> Check | None:
    """The check without empty keys or repeated entries, if it passes its trials."""
    short = {key: list(dict.fromkeys(v)) if isinstance(v, list) else v for key, v in check.items() if v}
    return None if problems(short) or refusal(short, sentence) else short


def refusal(check: Check, sentence: str) -> str:
    """Why a well-formed check is not to be offered for this sentence, or ""."""
    if reason := flaw(check):
        return reason
    for way, step in _recommended(sentence) if breakable(check) else ():
        if normal(check)["kind"] in ("command", "path") and fires(check, [step]):
            return f"it fires on `{way}`, which its sentence recommends"
    return ""


def _recommended(text: str) -> Sequence[tuple[str, Step]]:
    if ":" in text and frame_of(text.partition(":")[0]) in ("ban", "warning") and text.partition(":")[0].count(" ") < 5:
        return []  # "NEVER: use yarn"
    sentence = read(text)
    found = []
    for advice in _RECOMMENDS.finditer(sentence.words):
        commands = sentence.named(advice["way"], "c")
        found += [(way, Step("command", command=re.sub(r"<[^>]*>", "x", way))) for way in commands]
        paths = sentence.named(advice["way"], "p") if "edit " in advice[0] else []
        found += [(way, Step("edit", path=way + "x" if way.endswith("/") else way)) for way in paths]
    return found
