"""What the second model is asked about files, and the shape of its answers."""

from typing import Literal

from msgspec import Struct

from limbic_tui.oracle.question import Question

Focus = Literal["security", "quality", "architecture"]


class Finding(Struct, frozen=True):
    file: str
    where: str
    severity: Literal["high", "medium", "low"]
    text: str


class Analysis(Struct, frozen=True):
    findings: list[Finding]


class Prose(Struct, frozen=True):
    text: str


ANALYSE = Question(
    "file-analysis",
    "Each item holds files of one software project, and a focus. Review the files for that focus alone. security: "
    "what untrusted input or an untrusted user could make the code do. quality: bugs, unhandled errors and needless "
    "complexity. architecture: how the files divide their work and depend on each other. Give at most ten findings, "
    "the gravest first, and none that the files do not show. `where` names the function or quotes the line. `text` "
    "says in at most 200 characters what is wrong and what follows from it. Secrets were replaced before you got the "
    "files. If you find nothing, give an empty list.",
    Analysis,
    batch=1,
    tokens=1000,
)
RESEARCH = Question(
    "file-research",
    "Each item has a programmer's question, and may have files of their project. Answer the question in at most 400 "
    "words, in its language. Name the file for each claim that rests on one, and say which claims rest on general "
    "knowledge alone. If the files do not settle it, say so.",
    Prose,
    batch=1,
    tokens=800,
)
SUMMARISE = Question(
    "file-summary",
    "Each item is a file of a software project, or one part of a large one. Summarise it in at most 200 words for a "
    "programmer who will not read it: what it is for, its main parts by name, and anything surprising. If the item "
    "has a `focus`, say most about that. Add nothing that the text does not show.",
    Prose,
    batch=1,
    tokens=400,
)
