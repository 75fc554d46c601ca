"""Takes the commands, paths and code out of a sentence, and leaves plain lower-case English with markers.

"Never run make clean in gen/" becomes "never run §c0 in §p1": c is a command, p a path, o an option, t other text.
"""

import re
from typing import NamedTuple

from limbic_tui.propose.derive import vocabulary as known
from limbic_tui.propose.derive.languages import in_english

_QUOTED = re.compile(r"`+([^`\n]+)`+|\"([^\"\n]+)\"|“([^”\n]+)”|「([^」\n]+)」|(?<!\w)['‘]([^'’\n]+)['’](?!\w)")
_A_PLACE = re.compile(r" (?:folder|directory|dir|file)\b")
_TOKEN = re.compile(r"§\w\d+|[\w@*~./!-][\w@*~./:=+'{}-]*(?:\(\))?|\S", re.ASCII)
_RUNS = re.compile(r"run|runs|running|rerun|re-run|execute|executing|invoke")
_USES = re.compile(rf"{_RUNS.pattern}|use|using|call|with|via|through|prefer|of|than|over|avoid|or|and|nor")
NEGATIVE = (
    r"never|not|no|don't|dont|doesn't|avoid|avoiding|stop|quit|cannot|can't|mustn't|shouldn't|won't|nor|refrain|"
    r"instead of|rather than|in place of|ban|forbid|hands off|stay out of|keep out of|stay away from"
)
_POSITIVE = r"use|using|prefer|always|only|instead|but|except|other than|stick|go with|switch to|try"
_CUE = re.compile(
    rf"\b(?:({NEGATIVE})|{_POSITIVE})\b(?!-)|(\bover\b)|[;:.!—–]|\s-+\s|[,(](?= ?(?:run|edit|put|call|do|write|regenerate|it|it's|they|which|this|that)\b)|\b(?:because|since)\b"
)
_AFTERWARDS = re.compile(
    r"(?: (?:or|and) §\w\d+| [a-z]+){0,2} (?:(?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|off[ -]limits|"
    r"read[ -]only|deprecated|not (?:allowed|permitted|to be)|never)|as (?:read[ -]only|off[ -]limits)|"
    r"(?:must|should|may) (?:not|never)|mustn't|shouldn't|alone)\b"
)


class Term(NamedTuple):
    kind: str
    text: str
    at: int
    end: int


class Sentence(NamedTuple):
    text: str
    values: list[str]

    def terms(self, kinds: str, start: int = 0, end: int | None = None) -> list[Term]:
        marks = re.compile(rf"§([{kinds}])(\d+)").finditer(self.text, start, len(self.text) if end is None else end)
        return [Term(mark[1], self.values[int(mark[2])], mark.start(), mark.end()) for mark in marks]

    def named(self, kinds: str, piece: str) -> list[str]:
        return [self.values[int(number)] for number in re.findall(rf"§[{kinds}](\d+)", piece)]

    def plain(self) -> str:
        """With every term back in its place."""
        return re.sub(r"§\w(\d+)", lambda mark: self.values[int(mark[1])].lower(), self.text)

    def forbids(self, at: int, end: int = 0) -> bool:
        """Whether what stands at this place is what the sentence rules out."""
        if end and _AFTERWARDS.match(self.text, end):
            return True
        negative, last = False, 0
        for cue in _CUE.finditer(self.text, 0, at):
            between = self.text[last : cue.start()]
            if cue[1] or cue[2]:
                negative = bool(cue[1]) or "prefer" in self.text[:at] or "§" in between
            elif not (negative and cue[0] in ("use", "using", "try", ":") and not re.search("[§,]", between)):
                negative = False  # but "never use" stays negative
            last = cue.end()
        return negative and not re.search(r"\b(?:forget|fail|skip|hesitate)\w* (?:to )?(?:\w+ )?$", self.text[:at])


def read(sentence: str) -> Sentence:
    values: list[str] = []

    def mark(kind: str, value: str) -> str:
        values.append(value)
        return f"§{kind}{len(values) - 1}"

    def quoted(found: re.Match[str]) -> str:
        value = next(group for group in found.groups() if group).strip().removeprefix("$ ")
        before = found.string[: found.start()].lower().split()[-1:]
        named_as_place = _A_PLACE.match(found.string, found.end()) or set(before) & {
            "edit",
            "modify",
            "under",
            "inside",
        }
        if named_as_place and re.fullmatch(r"[\w-]+", value):
            return f" {mark('p', value)} "
        prose = not found[0].startswith("`") and value.partition(" ")[0] not in known.PROGRAMS
        return f" {mark(_kind(value, bool(before and _RUNS.fullmatch(before[0])), prose), value)} " if value else " "

    text = re.sub(r"^\s*(?:[-*+]|\d+[.)])\s+|(?<![/*])\*\*(?![/*])|§", "", sentence)
    text = _QUOTED.sub(quoted, text).replace("’", "'")
    pieces, tokens, at = [], _tokens(text), 0
    while at < len(tokens):
        kind, length = _bare(tokens, at)
        words = [token for _, token in tokens[at : at + length]]
        value = " ".join([words[0].lower() if words[0].lower() in known.PROGRAMS else words[0], *words[1:]])
        pieces.append(tokens[at][0] + (mark(kind, value) if kind else value.lower()))
        at += length
    return Sentence(in_english(re.sub(r" (?=[,;.:!](?: |$))", "", " ".join("".join(pieces).split()))), values)


def _tokens(text: str) -> list[tuple[str, str]]:
    """Each with the space before it. A full stop or colon at the end of a word is a token of its own."""
    tokens = []
    for found in _TOKEN.finditer(text):
        space, word = " " * text[found.start() - 1 : found.start()].isspace(), found[0]
        bare = word if word == "." or word.endswith("/...") else word.rstrip(".:") or word
        bare = "." if word == ".." else bare
        tokens += [(space, bare), *[("", word[-1])] * (bare != word)]
    return tokens


def is_path(word: str) -> bool:
    name = word.rpartition("/")[2].lower()
    if word.lower() in known.NOT_FILES or not re.fullmatch(r"[\w@*~./{},\\:-]*[\w*/}]", word) or "://" in word:
        return False
    dotfile = re.fullmatch(r"\.[a-z][\w.*-]+", name) and name not in (".only", ".skip", ".unwrap", ".then")
    return bool(
        "/" in word
        or dotfile
        or name in known.FILE_NAMES
        or ("." in name and name.rpartition(".")[2] in known.SUFFIXES)
    )


def _kind(value: str, after_run: bool, prose: bool) -> str:
    first = value.split()[0]
    if re.match(r"--?[a-zA-Z]", value):
        return "o"
    if after_run or (first in known.PROGRAMS and "(" not in value) or (first.startswith("./") and first[-1] != "/"):
        return "c"
    if is_path(value):
        return "p"
    command = re.fullmatch(r"(?:[A-Z_]+=\S* )*[a-z][\w./-]*(?: [\w@*~./:=-]+)*", value) and first not in known.CODE
    return "c" if command and not prose and (" " in value or re.fullmatch(r"[a-z0-9-]+", value)) else "t"


def _bare(tokens: list[tuple[str, str]], at: int) -> tuple[str, int]:
    """The kind and length of a term without quotes that starts at this token."""
    word = tokens[at][1]
    before = tokens[at - 1][1].lower() if at else ""
    after = [token for _, token in tokens[at + 1 : at + 9]]
    if re.fullmatch(r"--?[a-zA-Z][\w=-]*", word) and (tokens[at][0] or not at):
        return "o", 1
    if _is_program(word.lower(), before, after):
        return "c", 1 + _arguments(word.lower(), after, [space for space, _ in tokens[at + 1 : at + 9]])
    if is_path(word) and (word.count("/") != 1 or re.search(r"[.*_]|/$|^/", word) or before in _PLACES):
        return "p", 1
    code = re.fullmatch(r"@?[A-Za-z_]\w+(?:\.[A-Za-z_]\w+)+(?:\(\))?|\.?\w+\(\)|@[\w-]+|![a-z]+", word)
    return ("t" if code and word.lower() not in known.NOT_FILES - {"process.env"} else ""), 1


_PLACES = frozenset(("in", "under", "into", "inside", "edit", "modify", "touch", "to", "editing", "changing", "of"))


def _is_program(word: str, before: str, after: list[str]) -> bool:
    following = after[0].lower() if after else "."
    if word not in known.PROGRAMS:
        script = word.startswith("./") or word.endswith(".sh") or (is_path(word) and word[-1] != "/")
        named = re.fullmatch(r"[a-z][a-z0-9-]+", word) and word not in known.NOT_A_PROGRAM and word[-1] != "s"
        ends = following in (".", ";", "before", "after") or following.startswith("-")
        return bool(_RUNS.fullmatch(before) and (script or (named and ends and not word.endswith("ly"))))
    if following in ("files", "file", "code", "hooks", "hook", "history", "repo", "project", "projects"):
        return False
    if word not in known.ALSO_ENGLISH:
        return before not in ("a", "the", "in", "into") or following in ("command", "cli")
    if (
        following in known.SUBCOMMANDS
        and word in known.WITH_SUBCOMMANDS
        and (word != "just" or before in ("run", "use"))
    ):
        return before not in ("the", "a", "in") and (word, following) not in (("make", "all"), ("make", "tests"))
    stands_alone = not following[0].isalnum() or following in ("to", "for", "instead", "directly", "or", "here")
    if _USES.fullmatch(before) and before not in ("and", "or", "nor"):
        return stands_alone or before == "run" or following in known.NOT_AN_ARGUMENT - {"the", "a", "an", "it"}
    return stands_alone and before in ("not", "never", "no", "or", "and", "nor") and (word, following) != ("go", "to")


def _arguments(program: str, after: list[str], spaces: list[str]) -> int:
    plain = 2 + (after[:1] in (["run"], ["push"])) if program in known.WITH_SUBCOMMANDS else 0
    for count, word in enumerate(after):
        if not spaces[count] or word.startswith("§") or not word.isascii() or word in ("-", "--"):
            return count
        if word in (".", "/", "*") or re.search(r"^-\w|^--|\w[./:=]\w|\w/$|^[.~/*]+[\w/]|^HEAD|^\d+$", word):
            plain += word in ("-m", "manage.py")
            continue
        english = word.lower() in known.NOT_AN_ARGUMENT and (program, word) != ("make", "all")
        if english or (word.endswith("ly") and word != "apply") or not re.fullmatch(r"[a-z][\w-]*", word):
            return count
        if plain <= 0 and word not in known.SUBCOMMANDS and not (program == "sudo" and word in known.PROGRAMS):
            return count
        plain -= 1
    return len(after)
