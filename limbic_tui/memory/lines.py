"""Words a memory for an agent: labelled with its source, and quoted, so that it reads as a note and not as an order."""

import json

from limbic_tui.memory.usage import SHORT_ID
from limbic_tui.model.memory import Memory
from limbic_tui.model.text import one_line


def source(memory: Memory) -> str:
    if memory.by == "bank":
        return "from the shared bank, not approved"
    if memory.unapproved:
        return "the agent's words, not approved"
    if memory.inferred:
        return "inferred"
    return "observed" if memory.by == "limbic" else "approved by the user" if memory.approved else "the user said"


def line(memory: Memory) -> str:
    """Never with `output`, which a tool wrote."""
    quoted = json.dumps(one_line(memory.text), ensure_ascii=False)
    return f"- {memory.id[:SHORT_ID]} ({memory.topic}, {source(memory)}, {memory.last[:10]}): {quoted}"
