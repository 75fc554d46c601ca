"""Tells a person's words from a machine's. The hook and the readers share it, so both judge a prompt alike."""

from __future__ import annotations

from limbic_tui.core.agent_table import TABLE

_AGENTS = TABLE.values()
# These stand around or beside what the person typed: the agents' own, those of front ends, and limbic's.
_WRAPPERS = [tag for agent in _AGENTS for tag in agent.wrapper_tags]
_WRAPPERS += ["system_instruction", "system-instruction", "limbic", "limbic-rules"]
_MACHINE_TAGS = {tag for agent in _AGENTS for tag in agent.machine_tags}
# Each version of a client adds tags, and names them like the ones it had.
_MACHINE_TAG_ENDINGS = (
    "-notification", "_notification", "-message", "-stdout", "-stderr", "-event", "-activity", "-hook", "_context",
    "_instructions",
)  # fmt: skip
_MACHINE_OPENINGS = ("[limbic] ", *[opening for agent in _AGENTS for opening in agent.machine_openings])
_MACHINE_TEXTS = {text for agent in _AGENTS for text in agent.machine_texts}
# A long text that opens by casting the agent in a role is an orchestrator's template. A short one may be a remark.
_ROLE_OPENINGS = ("You are a ", "You are an ", "You are the ")
_ROLE_BRIEF_LENGTH = 400
_REQUEST_HEADINGS = [agent.request_heading for agent in _AGENTS if agent.request_heading]
_LONGEST_TAG = 60
ANSWERS = ("keep", "guard", "no")  # to an offer; each is typed after "limbic"
_LONGEST_KEPT = 400  # characters of the sentence in `limbic keep SENTENCE`


def typed_words(text: str) -> str:
    """What the person wrote to the agent in a prompt; "" if a machine wrote all of it, or it was meant for limbic."""
    text = without_wrappers(text)
    if _is_machine_made(text) or (text[:6].lower() == "limbic" and answer_in(text)):
        return ""
    return _pastes_last(text) if "<pasted_content" in text else text


def without_wrappers(text: str) -> str:
    if "<" in text:
        for tag in _WRAPPERS:
            if "<" + tag in text:
                text = _without_element(text, tag)
    text = text.strip()
    for heading in _REQUEST_HEADINGS:
        if text[:1] == "#" and heading in text:
            text = text.partition(heading)[2].strip()
    return text


def answer_in(prompt: str) -> tuple[str, str] | None:
    """The verb and the sentence of a prompt that is an answer to an offer and nothing else."""
    text = prompt.strip()
    name, verb, sentence = (*text.split(None, 2), "", "", "")[:3]
    verb = verb.lower().rstrip(".!:")
    if name.lower() != "limbic" or verb not in ANSWERS or len(text.splitlines()) > 1:
        return None
    if "<pasted_content" in sentence:
        return None
    if sentence and (verb != "keep" or len(sentence) > _LONGEST_KEPT or sentence.endswith("?")):
        return None
    quoted = len(sentence) > 1 and sentence[0] == sentence[-1] and sentence[0] in "\"'"
    return verb, sentence[1:-1] if quoted else sentence


def leading_tag(text: str) -> str:
    """The name of the tag that a text opens with, or ""."""
    if text[:1] != "<":
        return ""
    return text[1:_LONGEST_TAG].replace(">", " ").replace("\n", " ").partition(" ")[0]


def _is_machine_made(text: str) -> bool:
    tag = leading_tag(text)
    if tag:
        # "<error-message> is too wide" is a person speaking of their own markup: a client closes its tags.
        return tag in _MACHINE_TAGS or (tag.endswith(_MACHINE_TAG_ENDINGS) and _is_block(text, tag))
    if text.startswith(_ROLE_OPENINGS):
        return len(text) > _ROLE_BRIEF_LENGTH and "\n" in text
    return text.startswith(_MACHINE_OPENINGS) or text in _MACHINE_TEXTS


def _is_block(text: str, tag: str) -> bool:
    return f"</{tag}>" in text or text.partition(">")[2][:1] != " "


def _without_element(text: str, tag: str) -> str:
    """The text without the elements of a tag.

    One that is never closed is cut only where it opens the text; elsewhere the person is naming the tag.
    """
    kept, closing = [], f"</{tag}>"
    position = searched = 0
    while (start := text.find("<" + tag, searched)) >= 0:
        searched = start + len(tag) + 1
        if text[searched : searched + 1] not in (">", " ", "\n"):
            continue
        end = text.find(closing, searched)
        if end < 0:
            if not position and not text[:start].strip():
                return ""
            break
        kept.append(text[position:start])
        position = searched = end + len(closing)
    return "".join(kept) + text[position:]


def _pastes_last(text: str) -> str:
    """Moves pasted text behind the person's own words, because only the start of a prompt is kept."""
    first, *pieces = text.split("<pasted_content")
    written, pasted = [first], []
    for piece in pieces:
        inside, closed, after = piece.partition("</pasted_content")
        if closed:
            pasted.append(inside.partition(">")[2])
            written.append(after.partition(">")[2])
        else:
            written[-1] += "<pasted_content" + piece
    return "\n".join([part.strip() for part in written + pasted if part.strip()])
