"""Turns a sentence into lower-case words, with a marker in place of each command, path and piece of code.

"Never run make clean in gen/" becomes "never run §c0 in §p1 ". c is a command, p a path, o an option, t any other code,
and q words in quotation marks.
"""

import re
import unicodedata
from typing import NamedTuple

from limbic_tui.propose.derive import vocabulary as known
from limbic_tui.propose.derive.languages import in_english

_TOKEN = re.compile(
    r"`+[^`\n]+`+|\"[^\"\n]+\"|“[^”\n]+”|(?<!\w)'[^'\n]+'(?!\w)|e\.g\.|etc\.|[A-Za-z]*[À-ɏ][A-Za-zÀ-ɏ]*"
    r"|(?<=\s)\.(?=\s|$)|(?a:[\w@*~./=+'-]*[\w*/](?:\(\))?)"
    r"|[^\W\x00-\x7f]+|\S"
)
_EMPHASIS = re.compile(r"(`[^`]*`)|(?<![/*.])\*{1,2}(?=[A-Za-z`])|(?<=[\w`:!)]|(?<=[\w`)])\.)\*{1,2}(?![/*.\w]\w)|§")
_LINK = re.compile(r"\[([^][]+)\]\([^()\s]+\)")
_SHORT = {"don't": "do not", "dont": "do not", "mustn't": "must not", "shouldn't": "should not", "you're": "you are"}
_SHORT |= {"it's": "it is", "you've": "you have", "+": "and", "&": "and", "❌": "wrong :"}
_SHORT |= dict.fromkeys(".!—–-", ";") | {"--": ";"}
_RUNS = ("run", "running", "rerun", "re-run", "execute")
_BEFORE_A_PROGRAM = (*_RUNS, "use", "using", "not", "of", "than", "over", "with")
_NOT_A_PLACE = ("node.js", "next.js", "vue.js", "and/or", "ci/cd", "process.env")


class Sentence(NamedTuple):
    words: str
    values: list[str]

    def named(self, piece: str | None, kinds: str = "cpotq") -> list[str]:
        """What the markers in a piece of the sentence stand for."""
        return [self.values[int(number)] for number in re.findall(rf"§[{kinds}](\d+)", piece or "")]


def read(sentence: str) -> Sentence:
    plain = _EMPHASIS.sub(r"\1", _LINK.sub(r"\1", unicodedata.normalize("NFKC", sentence)))
    tokens: list[str] = _TOKEN.findall(plain.replace("’", "'").replace("‘", "'"))
    words: list[str] = []
    values: list[str] = []
    while tokens:
        before = next((word for word in reversed(words) if word not in (",", ":", "or", "and") and word[0] != "§"), "")
        kind, length = _term(tokens, before)
        text, tokens = " ".join(tokens[:length]), tokens[length:]
        text = _unquoted(text)
        if kind:
            words.append(f"§{kind}{len(values)}")
            values.append(text.lower() if text.lower() in known.PROGRAMS else text)
        elif text in _SHORT or unicodedata.category(text[0]) not in ("So", "Mn"):  # an emoji is decoration
            words += _SHORT.get(text.lower(), text.lower().removeprefix("origin/")).split()
    return Sentence(in_english("".join(word + " " for word in words)), values)


def _unquoted(token: str) -> str:
    if len(token) <= 2 or token[0] not in "`\"“'" or token[-1] not in "`\"”'":
        return token
    inside = token.strip("`") if token[0] == "`" else token[1:-1]
    return inside.strip().removeprefix("$ ") or token


def _term(tokens: list[str], before: str) -> tuple[str, int]:
    """The kind of term that these tokens start with, or "" for a plain word, and how many of them it takes."""
    token, text = tokens[0], _unquoted(tokens[0])
    first, following = text.split()[0], "".join(tokens[1:2]).lower()
    if text.removeprefix("origin/") in known.BRANCHES:
        return "", 1
    if text in known.TOOLS:
        return "c", 1
    if re.fullmatch(r"--?[a-zA-Z][\w=-]*", text):
        return "o", 1
    if re.fullmatch(r"[\w-]+", text) and following in ("folder", "directory") and before in ("the", "in", "under"):
        return ("p" if text != token or before == "the" else ""), 1
    script = re.fullmatch(r"\./\S*\w|\S+\.sh|/[a-z][\w:-]+", first) and (before in _RUNS or first != text)
    if text != token:
        unknown = before in _RUNS and re.fullmatch(r"[a-z][\w/-]*", first) and text not in known.SUBCOMMANDS
        has_options = re.fullmatch(r"[a-z][a-z-]*( [a-z]+)* --?[a-z].*", text)
        if script or unknown or has_options or (first in known.PROGRAMS and not re.search(r"^\S+ [=:]|\w\(", text)):
            return "c", 1
        folder = before in ("under", "edit") and re.fullmatch(r"[\w-]+", text)
        return ("p" if folder or _is_path(text) else "t" if token[0] == "`" else "q"), 1
    if script or _is_program(text.lower(), before, following):
        return "c", 1 + _arguments(tokens, before)
    if _is_path(text) and re.search(r"[.*_]|/$|^[^/]*$", text):
        return "p", 1
    return ("t" if re.fullmatch(r"console\.\w+|[\w.]+\(\)|@ts-\w+", text) else ""), 1


def _is_program(word: str, before: str, following: str) -> bool:
    if word in known.LANGUAGES and (
        following in ("file", "files", "code", "scripts") or before in ("in", "for", "all", "any")
    ):
        return False
    if word not in known.ALSO_ENGLISH:
        return word in known.PROGRAMS and following not in ("hook", "hooks", "history", "checklist", "commits")
    if following == "sure":
        return False
    has_target = word == "make" and following in known.SUBCOMMANDS
    alone = following in ("", ".", ",", ";", ")", "to", "for", "instead", "or")
    return has_target or before in _RUNS or (before in _BEFORE_A_PROGRAM and (alone or before == "use"))


def _arguments(tokens: list[str], before: str) -> int:
    """How many of the tokens after a program's name belong to its command."""
    for count, word in enumerate(tokens[1:]):
        target = before in _RUNS and tokens[count] in ("make", "just", "run") and word.isalpha()
        target = target and word not in ("before", "after", "when", "if", "in", "on", "for", "with", "or", "and")
        operand = re.fullmatch(r"--?\w[\w=-]*|\S*\w[./]\S*|[/*]|[0-7]{3}", word) or (
            word == "." and tokens[count] == "add"
        )
        if not (target or (operand and word[0] not in '`"') or word in known.SUBCOMMANDS):
            return count
    return len(tokens) - 1


def _is_path(text: str) -> bool:
    name = text.rpartition("/")[2].lower()
    if text.lower() in _NOT_A_PLACE or not re.fullmatch(r"(?!@|\.\.)[\w*~./-]*\w[\w*./-]*", text):
        return False
    has_suffix = name.startswith("*.") or ("." in name and name.rpartition(".")[2] in known.SUFFIXES)
    hidden = re.fullmatch(r"\.[a-zA-Z][\w.*-]+", name) and name not in (".only", ".skip", ".then")
    return bool("/" in text or hidden or has_suffix or name in known.FILE_NAMES)
