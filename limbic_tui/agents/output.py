"""Keeps the start and the end of what a tool printed, without decoding the rest."""

from msgspec import Raw, Struct
from msgspec.json import Decoder

from limbic_tui.agents.lines import value

# Enough for a compiler's first error at the start, and for a test runner's summary at the end.
END_SIZE = 1000
GAP = "\n…\n"


class _Block(Struct, gc=False):
    text: str | None = None


_CONTENT: "Decoder[str | list[_Block] | None]" = Decoder(str | list[_Block] | None)


def whole_text(content: Raw) -> str:
    """The text of a result that is a string or a list of blocks."""
    decoded = value(content, _CONTENT) if content else None
    return "\n".join([block.text for block in decoded if block.text]) if isinstance(decoded, list) else decoded or ""


def ends_of(content: Raw) -> str:
    if len(content) <= 2 * END_SIZE:
        return whole_text(content)
    view = memoryview(content)
    if view[0] != ord('"'):
        return ends(whole_text(content))
    # No escape and no multi-byte character holds a space, so a JSON string that is cut at one is still valid.
    start, end = bytes(view[1:END_SIZE]).rpartition(b" ")[0], bytes(view[-END_SIZE:-1]).partition(b" ")[2]
    if not start or not end:
        return ends(whole_text(content))
    return whole_text(Raw(b'"%s\\n\\u2026\\n%s"' % (start, end)))


def ends(text: str) -> str:
    """Cut between words where there are any, so that no secret is halved before it can be recognised."""
    if len(text) <= 2 * END_SIZE:
        return text
    start, end = text[:END_SIZE].rsplit(None, 1)[:1], text[-END_SIZE:].split(None, 1)[-1:]
    return GAP.join(start + end)
