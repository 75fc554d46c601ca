"""The shapes of strategy: how much precedent each needs, how it is worded, and when it is told."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from limbic_tui.insight.course.runs import Run


class Shape(NamedTuple):
    sessions: int  # in which it must have held
    days: int  # on so many different days
    share: float  # of the sessions in which its subject came up
    worth: float  # beside the other shapes: a wasted step that it saves counts for more than a hint
    says: str
    seen: str  # what one session showed
    id: str  # the words of a rule's id
    paths: tuple[str, ...] = ()  # which of its two names are files or folders

    @property
    def portable(self) -> bool:
        """It names no file, so it may hold in other projects."""
        return not self.paths


SHAPES = {
    "fix": Shape(
        3, 1, 0.6, 1.0,
        "When `{subject}` fails, look in `{answer}` first: the fix was there {times}.",
        "`{subject}` failed, and passed after an edit of `{answer}`", "fix {subject} {answer}", ("answer",),
    ),
    "missing": Shape(
        2, 1, 0.6, 1.0,
        "Use `{answer}`, since `{subject}` was not found in {hits} sessions.",
        "`{subject}` was not found, and `{answer}` worked", "use {answer} not {subject}",
    ),
    "refused": Shape(
        2, 1, 0.6, 0.9,
        "Do not run `{subject}`: it was refused as unknown in {hits} sessions.",
        "`{subject}` was refused as unknown", "no {subject}",
    ),
    "setup": Shape(
        2, 2, 0.6, 0.9,
        "If `{subject}` fails, try `{answer}` first: that was enough in {hits} sessions.",
        "`{subject}` failed, and passed after `{answer}`", "{answer} before {subject}",
    ),
    "fragile": Shape(
        3, 2, 0.4, 0.8,
        "After changing `{subject}`, run `{answer}` early: it broke in {hits} of {cases} sessions.",
        "`{answer}` failed after a change to `{subject}`", "{subject} breaks {answer}", ("subject",),
    ),
    "rough": Shape(
        4, 3, 0.5, 0.6,
        "Take care in `{subject}`: the user corrected work there in {hits} of {cases} sessions.",
        "changed `{subject}`, and was corrected", "care in {subject}", ("subject",),
    ),
    "together": Shape(
        4, 3, 0.75, 0.7,
        "When you change `{subject}`, check `{answer}` too: {share} sessions changed both.",
        "changed `{subject}` and `{answer}`", "{subject} with {answer}", ("subject", "answer"),
    ),
    "topic": Shape(
        3, 3, 0.6, 0.7,
        "For a request about “{subject}”, look in `{answer}`: {hits} of {cases} sessions changed it.",
        "asked about “{subject}”, and `{answer}` was changed", "{subject} in {answer}", ("answer",),
    ),
    "proof": Shape(
        5, 2, 0.7, 0.6,
        "Check work on `{subject}` with `{answer}`, as {hits} of {cases} sessions did.",
        "changed `{subject}`, and `{answer}` passed", "check {subject} {answer}", ("subject",),
    ),
}  # fmt: skip
_LANGUAGES = {
    "Python": ("py",), "Go": ("go",), "Rust": ("rs",), "Ruby": ("rb",), "Java": ("java",), "Swift": ("swift",),
    "C#": ("cs",), "PHP": ("php",), "JavaScript and TypeScript": ("ts", "tsx", "js", "jsx"),
}  # fmt: skip
_BY_SUFFIX = {suffix: name for name, suffixes in _LANGUAGES.items() for suffix in suffixes}
# Programs that belong to no language, so that the projects in which one was met say nothing about where it holds.
_ANYWHERE = ("git", "gh", "docker", "make", "just", "kubectl", "curl", "timeout")


def language_of(runs: Sequence[Run], subject: str) -> str:
    """The language that all these sessions mostly wrote, or ""."""
    written = (Counter(_BY_SUFFIX.get(path.rpartition(".")[2], "") for path in run.session.edited) for run in runs)
    main = {next((name for name, _ in each.most_common() if name), "") for each in written} - {""}
    return main.pop() if len(main) == 1 and subject.partition(" ")[0] not in _ANYWHERE else ""


def sentence(shape: str, subject: str, answer: str, counts: tuple[int, int, int], language: str = "") -> str:
    """`counts` are the sessions in which it held, those in which it came up, and how many of the last it held in."""
    hits, cases, streak = counts
    times = f"the last {hits} times" if streak == hits else f"{hits} of the last {cases} times"
    share = f"all {hits}" if hits == cases else f"{hits} of the {cases}"
    text = SHAPES[shape].says.format(subject=subject, answer=answer, hits=hits, cases=cases, times=times, share=share)
    return f"For {language} projects: {text}" if language else text


def name_of(shape: str, subject: str, answer: str) -> str:
    """Such as "fix test_totals rates". A path gives its last part, without a suffix."""
    subject, answer = (name if " " in name else PurePosixPath(name).stem for name in (subject, answer))
    return SHAPES[shape].id.format(subject=subject, answer=answer)


def trigger(shape: str, subject: str, by: str = "", language: str = "") -> dict[str, Any]:
    """The check that says when a strategy is told.

    A language's strategy is told at the first file of that language, which is most often before its command.
    """
    when: dict[str, list[str]]
    if shape == "fix" and by != subject:
        when = {"prompt": [subject], "command": [by or "<tests>"]}
    elif shape == "topic":
        when = {"prompt": [subject]}
    elif shape in ("fragile", "rough", "together", "proof"):
        when = {"path": [f"/{subject}"]}
    else:  # a reminder arrives after its step, so a refused command is told of at its relatives: "gh pr" or "rtk"
        when = {"command": [" ".join(subject.split()[:-1][:2]) if shape == "refused" else subject]}
    if language:
        when["path"] = [f"*.{suffix}" for suffix in _LANGUAGES[language]]
    return {"kind": "trigger", **when}
