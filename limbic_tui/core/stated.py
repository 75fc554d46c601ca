"""Tells whether an instruction file states a rule."""

from __future__ import annotations

from limbic_tui.core.demands import BANS, SAME_KEYS, Demands, telling_keys
from limbic_tui.core.tokens import KEY_LETTERS, plain, stem, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from limbic_tui.core.instructions import File

_SENTENCE_ENDS = (". ", "! ", "? ")


def states(text: str, sentence: str) -> bool:
    """Whether a text has this very sentence, whatever its case, punctuation and line breaks."""
    wanted = " ".join(words_of(sentence))
    return bool(wanted) and f" {wanted} " in f" {' '.join(words_of(text))} "


def spells_out(document: str, text: str) -> bool:
    """Whether a document has a text's very sentences as sentences of its own."""
    return _has_all(_passages(document), _sentences(text))


def spelling_out(found: Iterable[File], texts: Iterable[str]) -> dict[str, str]:
    """For each text whose very sentences a file has as sentences of its own, that file's path.

    Only such a file can take a rule's place: "Use npm, not pnpm" and "Never use pnpm" do not say "Use pnpm".
    """
    wanted = {text: _sentences(text) for text in texts}
    stated: dict[str, str] = {}
    for file in found if wanted else ():
        passages = _passages(_uncommented(file.text))
        for text, sentences in wanted.items():
            if _has_all(passages, sentences):
                stated.setdefault(text, file.path)
    return stated


def _uncommented(text: str) -> str:
    """Without the HTML comments that begin a line, which an agent drops or takes for switched off."""
    kept, *commented = f"\n{text}".split("\n<!--")
    return "\n".join([kept, *[part.partition("-->")[2] for part in commented]])


def _sentences(text: str) -> list[list[str]]:
    return _passages(text.replace("\n", " "))


def _has_all(passages: list[list[str]], sentences: list[list[str]]) -> bool:
    return bool(sentences) and all(_has_sentence(passages, sentence) for sentence in sentences)


def _passages(text: str) -> list[list[str]]:
    """The words of each sentence or line."""
    for end in _SENTENCE_ENDS:
        text = text.replace(end, "\n")
    lines = [line.lstrip().lstrip("0123456789") if _numbered(line) else line for line in text.split("\n")]
    return [words for line in lines if (words := words_of(line))]


def _numbered(line: str) -> bool:
    return line.partition(") ")[0].strip().isdigit() and ") " in line


def _has_sentence(passages: list[list[str]], sentence: list[str]) -> bool:
    """Whether one passage is the sentence, or several in a row are, since a sentence may be wrapped."""
    for at in range(len(passages)):
        words = passages[at]
        while words == sentence[: len(words)]:
            if words == sentence:
                return True
            at += 1
            words = words + (passages[at] if at < len(passages) else [""])
    return False


def stating(found: Iterable[File], sentences: Iterable[str]) -> dict[str, str]:
    """For each sentence that a file states, in these words or nearly, that file's path. It finds leaks, and may err."""
    wanted = {sentence: words_of(sentence) for sentence in sentences}
    stated: dict[str, str] = {}
    for file in found if wanted else ():
        text = plain(file.text)
        all_words = text.split()
        flat, known = f" {' '.join(all_words)} ", set(all_words)
        known_keys = {stem(word)[:KEY_LETTERS] for word in known}
        lines = list(zip(text.split("\n"), file.text.split("\n"), strict=True))
        for sentence, words in wanted.items():
            keys = telling_keys(words)  # far quicker than reading the sentence, and most end here
            present = keys & known_keys
            quoted = known.issuperset(words) and _quotes(flat, words)
            if quoted or (len(present) >= SAME_KEYS * len(keys) and _has_line(flat, lines, present, Demands(sentence))):
                stated.setdefault(sentence, file.path)
    return stated


def _quotes(flat: str, words: list[str]) -> bool:
    """Whether a file's words include these, in a row and with no ban before them."""
    before, quoted, _ = flat.partition(f" {' '.join(words)} ")
    return bool(words and quoted) and (words[0] in BANS or before.rpartition(" ")[2] not in BANS)


def _has_line(flat: str, lines: list[tuple[str, str]], present: set[str], demands: Demands) -> bool:
    """Whether one line gives the instruction, of whose keys the file has those that are `present`.

    `lines` has each line without its punctuation, and as it was written.
    """
    needed = min(demands.keys_needed(), len(present))
    # A line with enough of the keys has one of the rarest, and searching a line is far quicker than reading it.
    rarest = sorted(present, key=flat.count)[: int(len(present) - needed) + 1]
    likely = {written: line for key in rarest for line, written in lines if key in line}
    return any(
        sum(map(line.__contains__, present)) >= needed and demands.given_by(Demands(written))
        for written, line in likely.items()
    )
