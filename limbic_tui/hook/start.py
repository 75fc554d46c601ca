"""Gives a session its rules when it starts, resumes or has been compacted, and passes them on to its subagents."""

from __future__ import annotations

import os

from limbic_tui.core import due, hook_files, repo
from limbic_tui.core.digest import digest
from limbic_tui.core.hook_files import writing
from limbic_tui.core.hook_files.brief import wrapped
from limbic_tui.core.hook_files.places import RECALL_FOLDER
from limbic_tui.hook import arms
from limbic_tui.hook.brief import load, recognise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.agent_table import Agent
    from limbic_tui.core.hook_files.session import SessionFile
    from limbic_tui.core.quick_json import Data
    from limbic_tui.hook.call import Call, Reply

EMPTY_BUDGET = 1000  # characters for withdrawing rules, in a home that has none left
NONE_LEFT = "All earlier limbic rules are withdrawn."
WITHDRAWN = "\nThe user has withdrawn these, so they no longer apply:"


def session(call: Call, reply: Reply) -> None:
    brief, record = load(call), arms.open_session(call)
    source = call.text("source") or "startup"
    root, remote = repo.locate(call.cwd) if call.cwd else ("", "")
    if doubtful := due.doubtful_projects(brief["rules"], root, remote):
        brief = recognise(call, root, [remote, sorted(set(doubtful))])
    place = {"folder": call.cwd, "root": root, "remote": remote}
    start = record.add("start", source=source, model=call.text("model"), instructions="", **place)

    first = record.all("start")[0]  # a compaction may find the agent in another folder
    here = due.in_scope(brief["rules"], first["folder"], first["root"], first["remote"])
    graduated = [rule for rule in here if rule["graduated"]]
    tested = [rule for rule in here if rule["share"] or _was_held(record, rule)]
    stated: dict[str, str] = {}
    filed: dict[str, str] = {}
    if tested or graduated:  # the instruction files bear on no other rule
        from limbic_tui.hook.instructions import compare

        start["instructions"], stated, filed = compare(call, tested, graduated)
    fitting = due.fit(due.untold(here, filed), brief, call.agent, record.rules("arm"))
    owed = fitting + [rule for rule in here if rule["enforced"] and rule not in fitting]
    given = arms.enrol(call, brief, record, owed, stated, [rule["id"] for rule in graduated])
    said = [rule for rule in fitting if rule in given]

    # A fork holds its parent's text, and the hook is not told which session that was. After compaction the old
    # words are gone, so they are not brought back by naming them.
    gone = _withdrawn(record, here, brief["graduated"])
    if gone or (source == "fork" and (said or brief.get("decided"))):
        text = _replacing(said, [] if source == "compact" else gone, brief["max_chars"] or EMPTY_BUDGET, call.agent)
    else:
        text = due.listed(said)
    if text:
        _count(record, said, text, repeated=source == "resume")
        reply.context.append(text)
    arms.save(call, record)
    writing.claim(call.home, f"seen-{call.agent.name}", str(int(call.now)))


def after_compaction(call: Call, reply: Reply) -> None:
    if call.text("source") == "compact":
        from limbic_tui.hook.rescue import hand_back

        hand_back(call, reply)


def recall(call: Call, reply: Reply) -> None:
    load(call)  # which has the index rebuilt too, if a setting has changed
    if os.path.isdir(hook_files.place(call.home, RECALL_FOLDER)):
        from limbic_tui.hook.recall import start

        start(call, reply)


def notice(call: Call, reply: Reply) -> None:
    if load(call)["waiting"]:
        from limbic_tui.hook.notice import waiting

        waiting(call, reply)


def subagent(call: Call, reply: Reply) -> None:
    """A subagent gets none of its session's context, so it is told the same rules, from the same arms."""
    brief, record = load(call), arms.open_session(call)
    if starts := record.all("start"):
        placed = record.rules("arm")
        here = due.in_scope(brief["rules"], starts[0]["folder"], starts[0]["root"], starts[0]["remote"])
        fitting = due.fit([rule for rule in here if rule["id"] in placed], brief, call.agent)
    else:  # the hooks were installed in mid-session
        here = due.in_scope(brief["rules"], call.cwd, *repo.locate(call.cwd))
        fitting = due.fit([rule for rule in here if not rule["graduated"]], brief, call.agent)
    if said := [rule for rule in fitting if arms.arm_of(call, brief, record, rule)[0] != "held"]:
        reply.context.append(due.listed(said))
        record.said(said, [len(due.line(rule)) for rule in said])
        arms.save(call, record)


def _was_held(record: SessionFile, rule: Data) -> bool:
    return any(line["rule"] == rule["id"] and line["arm"] == "held" for line in record.all("arm"))


def _withdrawn(record: SessionFile, here: list[Data], graduated: list[str]) -> list[str]:
    """The openings of rules that this session was told, and that have since been taken back or reworded."""
    current = {rule["id"]: rule["text"][: arms.OPENING] for rule in here}
    told = dict.fromkeys((line["rule"], line["opening"]) for line in record.all("arm") if line["arm"] != "held")
    return [opening for rule, opening in told if rule not in graduated and current.get(rule) != opening]


def _replacing(said: list[Data], gone: list[str], budget: int, agent: Agent) -> str:
    """The text that replaces the rules which a session was told earlier.

    The heading alone withdraws what is not listed; the rules that are gone are named as far as there is room.
    """
    text, named = due.listed(said, due.REPLACING) or NONE_LEFT, ""
    for opening in gone:
        line = due.line({"text": f"{opening}…" if len(opening) == arms.OPENING else opening})
        if due.size(wrapped(text + WITHDRAWN + named + line), agent) <= budget:
            named += line
    return text + (named and WITHDRAWN + named)


def _count(record: SessionFile, said: list[Data], text: str, *, repeated: bool) -> None:
    """On resume the agent drops a text that it already holds, so that one costs nothing."""
    hashed = digest(text.encode())
    if not (repeated and any(line.get("text") == hashed for line in record.all("said"))):
        record.said(said, [len(due.line(rule)) for rule in said], text=hashed)
