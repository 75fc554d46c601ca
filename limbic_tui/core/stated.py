"""Tells whether an instruction file states a rule."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from limbic_tui.core.instructions import File

# A passage says the same as a rule when it has this share of the rule's telling words, and both or neither forbid.
SAME_WORDS = 0.75
_FORBIDDING = frozenset(("never", "not", "no", "dont", "don", "avoid", "without"))
_PLAIN = "a an the to of in on for and or is are be it its this that with you your we do t s always must should please"
_FILLER = _FORBIDDING | {*_PLAIN.split(), "any", "all", "use", "instead"}
_ENDS = (". ", "! ", "? ")
_SPACES = str.maketrans(dict.fromkeys("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~’“”。，、：；！", " "))


def states(text: str, sentence: str) -> bool:
    """Whether a text has this very sentence, whatever its case, punctuation and line breaks."""
    wanted = " ".join(words_of(sentence))
    return bool(wanted) and f" {wanted} " in f" {' '.join(words_of(text))} "


def spelling_out(found: Iterable[File], texts: Iterable[str]) -> dict[str, str]:
    """For each text whose very sentences a file has as sentences of its own, that file's path.

    Only such a file can take a rule's place: "Use npm, not pnpm" and "Never use pnpm" do not say "Use pnpm".
    """
    wanted = {text: _passages(text.replace("\n", " ")) for text in texts}
    stated: dict[str, str] = {}
    for file in found if wanted else ():
        passages = _passages(file.text)
        for text, sentences in wanted.items():
            if sentences and all(_has_sentence(passages, sentence) for sentence in sentences):
                stated.setdefault(text, file.path)
    return stated


def _passages(text: str) -> list[list[str]]:
    """The words of each sentence or line."""
    for end in _ENDS:
        text = text.replace(end, "\n")
    lines = [line.lstrip().lstrip("0123456789") if _numbered(line) else line for line in text.split("\n")]
    return [words for line in lines if (words := words_of(line))]


def _numbered(line: str) -> bool:
    return line.partition(") ")[0].strip().isdigit() and ") " in line


def _has_sentence(passages: list[list[str]], sentence: list[str]) -> bool:
    """A sentence may be wrapped over several lines."""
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
    wanted = {sentence: set(words_of(sentence)) for sentence in sentences}
    stated: dict[str, str] = {}
    for file in found if wanted else ():
        plain = file.text.lower().translate(_SPACES)
        flat, lines, known = f" {' '.join(plain.split())} ", plain.split("\n"), set(plain.split())
        for sentence, words in wanted.items():
            whole = words <= known and f" {' '.join(words_of(sentence))} " in flat
            if words and (whole or _nearly(flat, lines, words, known)):
                stated.setdefault(sentence, file.path)
    return stated


def _nearly(flat: str, lines: list[str], words: set[str], known: set[str]) -> bool:
    telling = words - _FILLER
    needed = max(2, SAME_WORDS * len(telling))
    present = telling & known
    if len(present) < needed:
        return False
    # A line with enough of the words has one of these, and looking for them is far quicker than splitting it.
    rare = sorted(present, key=flat.count)[: len(present) - int(needed) + 1]
    passages = (set(line.split()) for word in rare for line in lines if word in line)
    forbids = words.isdisjoint(_FORBIDDING)
    return any(len(telling & line) >= needed and line.isdisjoint(_FORBIDDING) == forbids for line in passages)


def words_of(text: str) -> list[str]:
    return text.lower().translate(_SPACES).split()
