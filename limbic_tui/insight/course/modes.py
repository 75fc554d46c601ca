"""The ways in which a session goes wrong: how each is seen, its early sign, and what prevents it."""

from collections.abc import Callable
from typing import NamedTuple

from limbic_tui.insight.course.runs import Run

FAILED_EDITS = 2  # one edit that does not apply is routine


class Mode(NamedTuple):
    name: str
    means: str  # completes "In this session, …"
    sign: str
    prevention: str  # what the person can do
    happened: Callable[[Run], object]
    rule: str = ""  # what the agent could be told, where a standing rule might help


def _false_done(run: Run) -> bool:
    return any(run.course.legs[at].done and e.label in ("fix_request", "rephrase") for at, e in run.corrected.items())


def _wrong_file(run: Run) -> bool:
    legs, first = run.course.legs, run.course.files[:1]
    at = next((at for at, leg in enumerate(legs[:-1]) if leg.area), -1)
    undone = (
        each.then if each.kind == "lead" else (each.about,) for each in run.course.moments if each.kind in _ASTRAY
    )
    return (at in run.corrected and legs[at + 1].moved) or any(key in keys for keys in undone for key in first)


_ASTRAY = ("lead", "backtrack")
MODES = (
    Mode(
        "correction chain", "you corrected the agent twice in a row",
        "A first correction is answered with a quick patch.",
        "After one correction, have the agent restate the goal before it edits.",
        lambda run: run.corrected_again,
        "When you are corrected, restate the goal before you edit again.",
    ),
    Mode(
        "correction", "you corrected the agent",
        "The agent's first words describe a different task.",
        "Say what done looks like, and what must not change.",
        lambda run: run.corrections,
    ),
    Mode(
        "false done", "the agent said that it was done, and you reported the work broken",
        "A summary quotes no output.",
        "Ask for the command that shows it working, and its output.",
        _false_done,
        "Before you say that something works, run it and show the output.",
    ),
    Mode(
        "missed step", "you had to ask for a routine step",
        "The summary leaves out tests, docs or the commit.",
        "List the closing steps in the request, or accept a rule for them.",
        lambda run: any(event.label == "missed_step" for event in run.replies),
    ),
    Mode(
        "stopped", "you interrupted the agent or denied a step",
        "It acts at once on a request with two readings.",
        "Ask for a short plan first.",
        lambda run: run.halts,
        "Give a short plan first when a request has two readings.",
    ),
    Mode(
        "scope creep", "one turn changed ten files or more in four areas or more",
        "An edit in an area that nobody named.",
        "Name the folders that may change.",
        lambda run: run.count("sprawls"),
        "Ask before you change files that the request does not concern.",
    ),
    Mode(
        "wrong file first", "the first edit was undone, did not help, or was corrected to another file",
        "It edits before it has searched.",
        "Name the file, or ask where the behaviour lives first.",
        _wrong_file,
    ),
    Mode(
        "untested edits", "a turn changed code and ran no test, lint or build after",
        "Several edits and no run yet.",
        "Name the command to run before it stops.",
        lambda run: run.count("untested turns"),
        "Run the tests after you change code.",
    ),
    Mode(
        "loop", "the same command or edit failed three times running",
        "The same error comes a second time.",
        "After two failures, ask for the cause before another try.",
        lambda run: run.count("loop"),
        "After two failures, find the cause before you try again.",
    ),
    Mode(
        "false lead", "an edit did not mend a failure, and one elsewhere did",
        "It edits before it has read the error.",
        "Ask it to find the failing line first.",
        lambda run: run.count("lead"),
    ),
    Mode(
        "backtrack", "an edit or a turn was undone",
        "It tries a change to see what happens.",
        "Settle the approach first, and commit what works.",
        lambda run: run.count("backtrack"),
    ),
    Mode(
        "failed edits", "two edits or more did not apply",
        "A formatter or a subagent changes the same files.",
        "Have it read a file again after anything else has changed it.",
        lambda run: run.failures("edits") >= FAILED_EDITS,
        "Read a file again before you edit it, if it may have changed.",
    ),
    Mode(
        "out of context", "the conversation was compacted",
        "Long logs and whole files are read early.",
        "Split the task, and leave searches to subagents.",
        lambda run: run.count("compactions"),
        "Leave long searches and logs to subagents.",
    ),
)  # fmt: skip
