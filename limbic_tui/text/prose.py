"""Finds a person's own words in a prompt, among the logs, code and quotations that they pasted."""

import re

LOOK = 1500  # characters read at each end of a prompt: people write before a paste and after it, seldom inside

_FENCE = re.compile(r"```.*?(?:```|\Z)", re.S)
_PASTED = re.compile(
    r"""
    \s*+(?:
        [>$❯⏺⎿│┃|+{}<\#✓✗✖×➜╭╰─=] | -- | // | \[(?!redacted)      # a quotation, a shell, a table or code
      | \d+\s*\| | \d+:\d | \d{4}[-/]\d\d                          # a line number or a time
      | (?<=\s)at\s | File\s" | [\w./-]{1,200}\.\w+:\d             # a place in a stack trace
      | \w{0,40}(?:Error|Exception|ERROR|WARN|FAIL)\w*[:\s] | (?:error|warning|fatal|panic)(?:\[\w+\])?:
      | [!-~]{40,}+\s*$                                            # a hash, a path or a URL alone
    )
    | .*[;{}]\s*+$
    """,
    re.X,
)
_ATTACHMENT = re.compile(r"\[(?:Image|Pasted text)[^\]\n]{0,200}\]")
_QUESTION = re.compile(
    r"""(?ix)
      [?？](?=[\s"')!?]|$) | [？¿] | [吗呢][。\s]*$
    | (?:^|[.!,;:…-]\s)(?:(?:and|but|so|also|ok|okay|wait|question)\W+)*  # one that was typed without its mark
      (?: (?:can|could|would|will|should|shall|did|does|is|are|was|were|has)(?:n['’]?t)?\s
          (?:i|we|you|u|it|they|this|that|there|the)\b
        | (?:do|have)(?:n['’]?t)?\s(?:i|we|you|u|they)\b
        | why\b
        | (?:what|which|where|when|who|how)(?:['’]?s|\s(?:if|about|come|is|are|was|do|does|did|can|should|would))\b
      )"""
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")


def own_words(text: str) -> tuple[str, bool]:
    """The lines that read as prose, and whether anything else was there. A prompt that is all paste stays whole."""
    if len(text) > 2 * LOOK:
        text = _ends(text)
    if "[" in text:
        text = _ATTACHMENT.sub("", text).strip() or text
    if "\n" not in text:
        return text, False
    lines = [line for line in _FENCE.sub("\n$\n", text).split("\n") if line and not line.isspace()]
    kept = [line for line in lines if not _PASTED.match(line)]
    return "\n".join(kept) or text, len(kept) < len(lines)


def sentences(text: str) -> list[str]:
    return [sentence for part in _SENTENCE_END.split(text) if (sentence := part.strip())]


def asks(text: str) -> bool:
    """Whether any sentence of a text is a question."""
    return bool(_QUESTION.search(text))


def _ends(text: str) -> str:
    """The start and the end of a long text.

    Cut between lines or words, so that no half of a secret is left where redaction would not know it.
    """
    text = _FENCE.sub("\n$\n", text)
    if len(text) <= 2 * LOOK:
        return text
    head, tail = text[:LOOK], text[-LOOK:]
    return f"{head.rpartition(' ')[0] or head}\n{tail.partition(chr(10))[2] or tail.partition(' ')[2]}"
