"""Finds the commands, paths and code in a sentence, with or without quotes, and puts markers in their place."""

import re

from limbic_tui.propose.derive import vocabulary as known
from limbic_tui.propose.derive.languages import in_english
from limbic_tui.propose.derive.sentence import Sentence

_QUOTED = re.compile(r"`+([^`\n]+)`+|\"([^\"\n]+)\"|“([^”\n]+)”|「([^」\n]+)」|(?<!\w)['‘]([^'’\n]+)['’](?!\w)")
_A_PLACE = re.compile(r" (?:folder|directory|dir|file)\b")
_TOKEN = re.compile(r"§\w\d+|(?:dbg|println|panic|todo)!|[\w@*~./!-][\w@*~./:=+'{}-]*(?:\(\))?|\S", re.ASCII)
_RUNS = re.compile(r"run|runs|running|rerun|re-run|execute|executing|invoke")
_USES = re.compile(rf"{_RUNS.pattern}|use|using|call|with|via|through|prefer|of|than|over|avoid|or|and|nor")
_PLACES = frozenset(("in", "under", "into", "inside", "edit", "modify", "touch", "to", "editing", "changing", "of"))
_ASIDE = re.compile(r" \((?! ?(?:§|(?:not|never|use|run|prefer|except|unless|or|e\.g)\b))[^()]*\)")
_DECORATION = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s+|(?<![/*])\*\*(?![/*])|§")


def read(sentence: str) -> Sentence:
    values: list[str] = []

    def mark(kind: str, value: str) -> str:
        values.append(value)
        return f"§{kind}{len(values) - 1}"

    def quoted(found: re.Match[str]) -> str:
        value = next(group for group in found.groups() if group).strip().removeprefix("$ ")
        return f" {mark(_quoted_kind(value, found), value)} " if value else " "

    text = _QUOTED.sub(quoted, _DECORATION.sub("", sentence)).replace("’", "'")
    pieces, tokens, at = [], _tokens(text), 0
    while at < len(tokens):
        kind, length = _bare(tokens, at)
        words = [token for _, token in tokens[at : at + length]]
        value = " ".join([words[0].lower() if words[0].lower() in known.PROGRAMS else words[0], *words[1:]])
        pieces.append(tokens[at][0] + (mark(kind, value) if kind else value.lower()))
        at += length
    text = re.sub(r" (?=[,;.:!](?: |$))", "", " ".join(_ASIDE.sub("", "".join(pieces)).split()))
    return Sentence(in_english(text), values)


def _quoted_kind(value: str, found: re.Match[str]) -> str:
    before = "".join(found.string[: found.start()].lower().split()[-1:])
    as_place = _A_PLACE.match(found.string, found.end()) or before in ("edit", "modify", "under", "inside")
    if as_place and re.fullmatch(r"[\w-]+", value):
        return "p"
    prose = not found[0].startswith("`") and value.partition(" ")[0] not in known.PROGRAMS
    return _kind(value, bool(_RUNS.fullmatch(before)), prose)


def _tokens(text: str) -> list[tuple[str, str]]:
    """Each with the space before it. A full stop or colon at the end of a word is a token of its own."""
    tokens = []
    for found in _TOKEN.finditer(text):
        space, word = " " * text[found.start() - 1 : found.start()].isspace(), found[0]
        bare = word if word == "." or word.endswith("/...") else word.rstrip(".:") or word
        bare = "." if word == ".." else bare
        tokens += [(space, bare), *[("", word[-1])] * (bare != word)]
    return tokens


def _is_path(word: str) -> bool:
    name = word.rpartition("/")[2].lower()
    if not word.strip("/"):
        return False
    if word.lower() in known.NOT_FILES or not re.fullmatch(r"[\w@*~./{},\\:-]*[\w*/}]", word) or "://" in word:
        return False
    dotfile = re.fullmatch(r"\.[a-z][\w.*-]+", name) and name not in (".only", ".skip", ".unwrap", ".then")
    has_suffix = "." in name and name.rpartition(".")[2] in known.SUFFIXES
    return bool("/" in word or dotfile or has_suffix or name in known.FILE_NAMES)


def _kind(value: str, after_run: bool, prose: bool) -> str:
    first = value.split()[0]
    if re.match(r"--?[a-zA-Z]", value):
        return "o"
    if after_run or (first in known.PROGRAMS and "(" not in value) or (first.startswith("./") and first[-1] != "/"):
        return "c"
    if _is_path(value):
        return "p"
    if value in ("main", "master"):
        return "b"
    command = re.fullmatch(r"(?:[A-Z_]+=\S* )*[a-z][\w./-]*(?: [\w@*~./:=-]+)*", value) and first not in known.CODE
    return "c" if command and not prose and (" " in value or re.fullmatch(r"[a-z0-9-]+", value)) else "t"


def _bare(tokens: list[tuple[str, str]], at: int) -> tuple[str, int]:
    """The kind and length of a term without quotes that starts at this token."""
    word = tokens[at][1]
    before = tokens[at - 1][1].lower() if at else ""
    after = [token for _, token in tokens[at + 1 : at + 9]]
    if re.fullmatch(r"--?[a-zA-Z][\w=-]*", word) and (tokens[at][0] or not at):
        return "o", 1
    product = word.istitle() and before not in ("", "use", "run", "not", "never", "no", "of", "than", "over", ".")
    if not product and _is_program(word.lower(), before, after):
        return "c", 1 + _arguments(word.lower(), after, [space for space, _ in tokens[at + 1 : at + 9]])
    if _is_path(word) and ("/" not in word or re.search(r"[.*_]|/$|^/", word) or before in _PLACES):
        return "p", 1
    code = re.fullmatch(
        r"@?[A-Za-z_]\w+(?:\.[A-Za-z_]\w+)+(?:\(\))?|\.?\w+\(\)|@[\w-]+|![a-z]+|(?:dbg|println|panic|todo)!", word
    )
    return ("t" if code and word.lower() not in known.NOT_FILES - {"process.env"} else ""), 1


def _is_program(word: str, before: str, after: list[str]) -> bool:
    following = after[0].lower() if after else "."
    if word not in known.PROGRAMS:
        script = word.startswith("./") or word.endswith(".sh") or (_is_path(word) and word[-1] != "/")
        named = re.fullmatch(r"[a-z][a-z0-9-]+", word) and word not in known.NOT_A_PROGRAM and word[-1] != "s"
        ends = following in (".", ";", "before", "after") or following.startswith("-")
        named_alone = named and ends and before != "running" and not word.endswith("ly")
        return bool(_RUNS.fullmatch(before) and (script or named_alone))
    if following in ("files", "file", "code", "hooks", "hook", "history", "repo", "project", "projects"):
        return False
    if word not in known.ALSO_ENGLISH:
        return before not in ("a", "the", "in", "into") or following in ("command", "cli")
    has_target = following in known.SUBCOMMANDS and word in known.WITH_SUBCOMMANDS
    if has_target and (word != "just" or before in ("run", "use")):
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
