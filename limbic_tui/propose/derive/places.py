"""The files that a piece of a sentence means: "Python files", "the changelog", "anything in src/"."""

import re

from limbic_tui.propose.derive import vocabulary as known
from limbic_tui.propose.derive.sentence import Sentence

_NOUNS = (
    (r"change ?log|release notes", ["CHANGELOG*"]),
    (r"changesets?", [".changeset/"]),
    (r"readmes?", ["README*"]),
    (r"lock ?files?", known.LOCK_FILES),
    (r"generated (?:files?|code)", ["*generated*", "gen/", "*.gen.*", "*_pb2.py", "*.pb.go"]),
    (r"vendored|vendor(?! lock)", ["vendor/", "third_party/"]),
    (r"migrations?", ["migrations/", "migrate/"]),
    (r"snapshots?", ["*.snap", "__snapshots__/"]),
    (r"fixtures?", ["fixtures/"]),
    (r"(?:ci|github actions?) (?:workflows?|config\w*)", [".github/workflows/"]),
    (r"docs|documentation", ["<docs>"]),
    (r"tests|test (?:files?|code|cases?)|an? (?:[\w-]+ )?test", ["<tests>"]),
)  # fmt: skip
EXCEPT = re.compile(r"\b(?:except|other than|apart from|outside|but not)\b[^;]*")
_FOLDER = re.compile(r"\b(?:the|in|under) (§[ct]\d+|[\w-]+) (?:folder|directory|dir)\b")
_LANGUAGE = re.compile(
    rf"\b({'|'.join(known.LANGUAGES)})\b(?: (?:files?|code|sources?|modules?|scripts?)\b|(?=[,.;]|\s*$))"
)
_NOT_A_NAME = frozenset(("same", "right", "wrong", "project", "root", "current", "home", "working", "this", "that"))


def paths(sentence: Sentence, piece: str) -> list[str]:
    """Paths that are written out. ".py files" is *.py, and a language narrows a folder."""
    named = [_glob(path) for path in sentence.named("p", piece)]
    for name in _FOLDER.findall(piece):
        named += [f"{folder}/" for folder in sentence.named("ct", name) or [name] if folder not in _NOT_A_NAME]
    kinds = [glob for name in _LANGUAGE.findall(piece) for glob in known.LANGUAGES[name]]
    kinds += [path for path in named if path.startswith("*.")]
    folders = [path for path in named if path.endswith("/")]
    if folders and kinds and re.search(r"files? (?:in|under|inside)\b", piece):
        return [f"{folder}**/{kind}" for folder in folders for kind in kinds]
    return named or kinds


def meant(sentence: Sentence, piece: str) -> list[str]:
    """As `paths`, or failing that the files that a well-known noun stands for."""
    return paths(sentence, piece) or nouns(piece)


def excepted(sentence: Sentence) -> list[str]:
    return [path for found in EXCEPT.finditer(sentence.text) for path in meant(sentence, found[0])]


def nouns(piece: str) -> list[str]:
    return [glob for noun, globs in _NOUNS if re.search(rf"\b(?:{noun})\b", piece) for glob in globs]


def _glob(path: str) -> str:
    path = path.removeprefix("./").replace("\\", "/")
    return "*" + path if path[:1] == "." and path[1:] in known.SUFFIXES - {"env"} else path
