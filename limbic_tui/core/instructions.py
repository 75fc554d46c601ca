"""Finds and reads the instruction files that an agent loads in a folder, and tells whether one states a rule."""

from __future__ import annotations

import os

from limbic_tui.core import repo
from limbic_tui.core.hook_files import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping

FILE_LIMIT = 256_000  # bytes; the agents themselves stop reading far earlier
MAX_FILES = 100
MAX_IMPORT_DEPTH = 5  # as in Claude Code
MEMORY_LINES = 200  # of MEMORY.md, as in Claude Code
# A passage says the same as a rule when it has this share of the rule's telling words, and both or neither forbid.
SAME_WORDS = 0.75
_FORBIDDING = frozenset(("never", "not", "no", "dont", "don", "avoid", "without"))
_PLAIN = "a an the to of in on for and or is are be it its this that with you your we do t s always must should please"
_FILLER = _FORBIDDING | {*_PLAIN.split(), "any", "all", "use", "instead"}
_ENDS = (". ", "! ", "? ")
_SPACES = str.maketrans(dict.fromkeys("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~’“”。，、：；！", " "))


class File:
    """`kind` is user (loaded in every project), project, or memory (the agent's own notes). `text` has LF line ends."""

    __slots__ = ("kind", "path", "text")

    def __init__(self, path: str, kind: str, text: str) -> None:
        self.path = path
        self.kind = kind
        self.text = text


def agent_folder(agent: str, env: Mapping[str, str]) -> str:
    """Where an agent keeps the person's own settings and instructions."""
    user = env.get("USERPROFILE" if os.name == "nt" else "HOME") or os.path.expanduser("~")
    if agent == "gemini":
        return os.path.join(env.get("GEMINI_CLI_HOME") or user, ".gemini")
    if agent == "opencode":
        return os.path.join(env.get("XDG_CONFIG_HOME") or os.path.join(user, ".config"), "opencode")
    named = env.get("CODEX_HOME" if agent == "codex" else "CLAUDE_CONFIG_DIR")
    return os.path.expanduser(named) if named else os.path.join(user, f".{agent}")


def find(folder: str, env: Mapping[str, str], agent: str = "") -> list[File]:
    """The files that this agent loads for a session in `folder`, imports included. With no agent, those of any.

    With no folder, only the person's own files.
    """
    found: dict[str, File] = {}
    for name in [agent] if agent else _PLACES:
        for path, kind in _PLACES.get(name, _claude)(folder, agent_folder(name, env)):
            _add(found, path, kind, MAX_IMPORT_DEPTH if name in ("claude", "gemini") else 0)
    return list(found.values())


def read(path: str) -> str:
    """A file's text, or "" if it cannot be read."""
    data = files.read(path, FILE_LIMIT) if os.path.isfile(path) else b""
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
    return data.decode(encoding, "replace").lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def fingerprint(found: Iterable[File]) -> str:
    """Changes when the person's instructions do. The agent's memory, which changes by itself, is left out."""
    return files.digest(*[file.text.encode() for file in found if file.kind != "memory"])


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


def _add(found: dict[str, File], path: str, kind: str, depth: int) -> None:
    if not os.path.isfile(path) or len(found) >= MAX_FILES or (real := os.path.realpath(path)) in found:
        return
    text = read(path)
    found[real] = File(path, kind, "\n".join(text.split("\n")[:MEMORY_LINES]) if kind == "memory" else text)
    for word in text.split() if depth and "@" in text else ():
        if word.startswith("@") and "\0" not in word:
            imported = os.path.join(os.path.dirname(path), os.path.expanduser(word[1:].rstrip(".,;:)")))
            if imported.lower().endswith((".md", ".mdc", ".txt")):
                _add(found, os.path.normpath(imported), kind, depth - 1)


def _down_to(folder: str, top: str = "") -> list[str]:
    """The folders from `top`, or from the root, down to this one."""
    above = os.path.dirname(folder)
    return [*_down_to(above, top), folder] if folder != top and above not in (folder, "") else [folder] * bool(folder)


def _markdown_under(folder: str) -> list[str]:
    walked = os.walk(folder) if os.path.isdir(folder) else ()
    return sorted(os.path.join(top, name) for top, _, names in walked for name in names if name.endswith(".md"))


def _first(folder: str, *names: str) -> list[str]:
    return [path for name in names if os.path.isfile(path := os.path.join(folder, name))][:1]


def _claude(folder: str, own: str) -> list[tuple[str, str]]:
    places = [(path, "user") for path in (os.path.join(own, "CLAUDE.md"), *_markdown_under(os.path.join(own, "rules")))]
    for each in _down_to(folder):
        names = ("CLAUDE.md", os.path.join(".claude", "CLAUDE.md"), "CLAUDE.local.md")
        paths = [path for name in names for path in _first(each, name)] or _first(each, "AGENTS.md")
        places += [(path, "project") for path in (*paths, *_markdown_under(os.path.join(each, ".claude", "rules")))]
    for each in (repo.locate(folder)[0], folder) if folder else ():
        places.append((os.path.join(own, "projects", repo.slug(each), "memory", "MEMORY.md"), "memory"))
    return places


def _in_checkout(folder: str, own: str, *names: str) -> list[tuple[str, str]]:
    folders = _down_to(folder, repo.checkout(folder)[0] or folder) if folder else []
    project = [(path, "project") for each in folders for path in _first(each, *names)]
    return [(path, "user") for path in _first(own, *names)] + project


_PLACES: dict[str, Callable[[str, str], list[tuple[str, str]]]] = {
    "claude": _claude,
    "codex": lambda folder, own: _in_checkout(folder, own, "AGENTS.override.md", "AGENTS.md"),
    "gemini": lambda folder, own: _in_checkout(folder, own, "GEMINI.md"),
    "opencode": lambda folder, own: _in_checkout(folder, own, "AGENTS.md", "CLAUDE.md"),
}
