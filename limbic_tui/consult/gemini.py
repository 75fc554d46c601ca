"""Has Gemini analyse, research and summarise files for an agent."""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from limbic_tui.agents.gemini import NAME
from limbic_tui.consult import sources
from limbic_tui.consult.questions import ANALYSE, RESEARCH, SUMMARISE, Finding, Focus
from limbic_tui.history import projects
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import fingerprint
from limbic_tui.model.text import excerpt
from limbic_tui.oracle.backends.client import find_client
from limbic_tui.oracle.question import A, Item, Question
from limbic_tui.oracle.report import Report, Spend
from limbic_tui.oracle.setup import oracle_for
from limbic_tui.store.home import Home

BYTES_PER_TOKEN = 2  # of source code, with room to spare for its escapes in JSON and for the instructions
LONGEST_QUESTION = 4000  # characters


class Summary(NamedTuple):
    file: str
    text: str  # for a large file, a paragraph for each part in turn


def is_available(home: Home) -> bool:
    return home.config().gemini_tools and find_client(NAME, home.env) is not None


class Gemini:
    """One agent session's questions. They share the caps of one run, since the agent chooses how often to ask."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._spent = Spend()
        self._turn = threading.Lock()

    def analyse(self, names: Sequence[str], focus: Focus) -> list[Finding]:
        _require(names, "Name the files to analyse.")
        [analysis] = self._ask(ANALYSE, [{"focus": focus, "files": self._together(names)}])
        return analysis.findings

    def research(self, question: str, names: Sequence[str]) -> str:
        _require(question.strip(), "There is no question.")
        asked = {"question": excerpt(question, LONGEST_QUESTION), "files": self._together(names)}
        return self._ask(RESEARCH, [asked])[0].text

    def summarise(self, names: Sequence[str], focus: str) -> list[Summary]:
        _require(names, "Name the files to summarise.")
        files = self._read(names)
        parts = [
            {"file": file, "part": number, "focus": excerpt(focus), "text": part}
            for file, text in files.items()
            for number, part in enumerate(sources.parts(text, self._room()), 1)
        ]
        answered = list(zip(parts, self._ask(SUMMARISE, parts), strict=True))
        return [Summary(file, "\n\n".join(a.text for part, a in answered if part["file"] == file)) for file in files]

    def _read(self, names: Sequence[str]) -> dict[str, str]:
        return sources.read(sources.project_folder(self._home), names)

    def _room(self) -> int:
        """How many bytes of files one call carries."""
        return self._home.config().input_limit * BYTES_PER_TOKEN

    def _together(self, names: Sequence[str]) -> list[dict[str, str]]:
        files = self._read(names)
        if sum(len(text.encode()) for text in files.values()) > self._room():
            hint = "Name fewer, or have the large ones summarised."
            raise LimbicError(f"These files hold more than the {self._room():,} bytes that one call carries.", hint)
        return [{"file": file, "text": text} for file, text in files.items()]

    def _ask(self, question: Question[A], asked: Sequence[Mapping[str, object]]) -> list[A]:
        """An answer for each, or an error. What was answered stays in the cache until the project is forgotten."""
        home, config = self._home, self._home.config()
        _require(config.gemini_tools, "The user has switched these tools off.")
        folder = str(sources.project_folder(home))
        _require(not projects.is_barred(home, folder), "The user had this project forgotten, so its files stay here.")
        project = projects.resolve(home, folder)
        items = [Item(fingerprint(data), data, (project,)) for data in asked]
        with self._turn:
            calls, cost = max(config.max_calls - self._spent.calls, 0), max(config.max_cost - self._spent.cost, 0)
            oracle = oracle_for(home, calls, cost, config.gemini_model, client=NAME)
            answers = oracle.ask(question, items)
            report = oracle.report()
            self._spent += Spend(report.calls, cost=report.cost)
        if report.left:
            raise _unanswered(report)
        return [answers[item.id] for item in items]


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise LimbicError(otherwise)


def _unanswered(report: Report) -> LimbicError:
    if report.stopped in ("max-calls", "max-cost"):
        setting = report.stopped.replace("-", "_")
        return LimbicError(
            f"Asking {report.model} could take this session past its cap.",
            f"The user can raise it with `limbic config {setting}`.",
        )
    return LimbicError(
        report.error or f"{report.model} gave no usable answer.",
        "The user can check that `gemini` runs, and limbic's settings gemini_model and timeout.",
    )
