"""Tells whether a person typed a prompt, and which of its words are their own."""

from __future__ import annotations

from limbic_tui.core.typed import typed_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.hook.call import Call

TAIL = 200_000  # bytes at the end of a transcript; the row that starts a turn comes before its instructions
_PASTE, _FENCE = "pasted_content", "```"


def is_there(call: Call) -> bool:
    """False for a subagent, and for a run that a script started, as far as the agent lets that be seen."""
    if call.subagent or call.is_scripted():
        return False
    field, value = call.agent.scripted_turn
    return not (field and _last(call.text("transcript_path"), field).startswith(value.encode()))


def own_words(prompt: str) -> str:
    """Without what a machine wrote, what was pasted, and what is fenced or quoted."""
    if _PASTE in prompt:
        prompt = f"{prompt.partition(f'<{_PASTE}')[0]}\n{prompt.rpartition(f'</{_PASTE}')[2].partition('>')[2]}"
    unfenced = "\n".join(typed_words(prompt).split(_FENCE)[::2])
    return "\n".join([line for line in unfenced.split("\n") if not line.lstrip().startswith(">")])


def _last(transcript: str, field: str) -> bytes:
    """What follows the last mention of a field in a transcript."""
    try:
        with open(transcript, "rb") as file:
            file.seek(max(file.seek(0, 2) - TAIL, 0))
            _, found, after = file.read().rpartition(field.encode())
    except (OSError, ValueError):
        return b""
    return after if found else b""
