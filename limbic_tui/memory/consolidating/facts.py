"""Offers to the Inbox the facts that every later session should know."""

from collections.abc import Iterable, Mapping

from limbic_tui.memory.search.strength import Past
from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import GLOBAL

MINER = "memory"
USES = 3
RANK = 0.1  # below any lesson that the person had to repeat


def proposals(memories: Iterable[Memory], past: Past, known: Mapping[str, Memory | Event]) -> Mined:
    """Proposes lasting facts as rules.

    The evidence is a memory and its `known` sources, so forgetting any of them withdraws the proposal.
    """
    reasons = ((memory, _reason(memory, past)) for memory in memories if memory.kind == "fact" and not memory.against)
    candidates = (
        Candidate(
            text=memory.text,
            evidence=_evidence(memory, known),
            rank=RANK,
            origin=MINER,
            scope=memory.project or GLOBAL,
            kind="fact",
            advice=f"{reason} These are the agent's words." if memory.by == "agent" and not memory.approved else reason,
        )
        for memory, reason in reasons
        if reason
    )
    return Mined(MINER, tuple(candidates))


def _evidence(memory: Memory, known: Mapping[str, Memory | Event]) -> tuple[Event, ...]:
    cited = {id: known[id] for id in (memory.id, *memory.sources) if id in known}
    return tuple(Event(id=id, ts=each.ts, text=each.text, project=each.project) for id, each in cited.items())


def _reason(memory: Memory, past: Past) -> str:
    if memory.topic == "learned":
        return f"From {memory.why}."
    if memory.sessions > 1:
        return f"Stated in {memory.sessions} sessions."
    return f"Recalled and used {past.used[memory.id]} times." if past.used[memory.id] >= USES else ""
