"""Words a memory for an agent: labelled with its source, and quoted, so that it reads as a note and not as an order."""

import json

from limbic_tui.model.memory import Memory
from limbic_tui.model.text import SHORT_ID, one_line


def whose(by: str, topic: str) -> str:
    """Says whose words these are, for a memory that the person has not approved."""
    others = {"learned": "from the project's files", "session": "a model's words"}
    return "from the shared bank" if by == "bank" else others.get(topic, "the agent's words")


def source(memory: Memory) -> str:
    if memory.unapproved:
        return f"{whose(memory.by, memory.topic)}, not approved"
    if memory.approved:
        return "approved by the user"
    if memory.inferred:
        return "inferred"
    return "observed" if memory.by == "limbic" else "the user said"


def line(memory: Memory) -> str:
    """A memory as an agent is told it. Its `output` is left out, since a tool wrote that."""
    quoted = json.dumps(one_line(memory.text), ensure_ascii=False)
    return f"- {memory.id[:SHORT_ID]} ({memory.topic}, {source(memory)}, {memory.last[:10]}): {quoted}"
