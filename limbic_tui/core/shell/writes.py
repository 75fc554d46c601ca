"""The files that a shell line writes or removes, where its words tell."""

from __future__ import annotations

from limbic_tui.core.shell import scripts
from limbic_tui.core.shell.line import Command, is_known, joined
from limbic_tui.core.shell.listing import listed
from limbic_tui.core.shell.operands import after_script, operands, values
from limbic_tui.core.tools import patch_steps

Written = list[tuple[str, str]]  # each path, with the text that is added or "" if that is unknown

_FILLS = ("tee", "sponge", "touch", "truncate")  # write each operand
_COPIES = ("cp", "mv", "install", "ln", "rsync")  # write the last operand
_EDITS = ("sed", "gsed", "perl", "awk", "gawk", "yq")  # write their files when told to work in place
_PATCHES = ("patch", "apply_patch")
_UNPACKS = ("tar", "unzip")
_OUTPUT_OPTIONS = {"curl": ("-o", "--output"), "wget": ("-O", "--output-document"), "sort": ("-o",), "dd": ("of",)}
WRITERS = frozenset((*_FILLS, *_COPIES, *_EDITS, *_PATCHES, *_UNPACKS, *_OUTPUT_OPTIONS))
REMOVERS = frozenset(("rm", "unlink", "shred", "trash", "rimraf"))
# Each formatter, with the words of which one makes it write. With none listed, it writes unless it is told to check.
FORMATTERS = {
    "prettier": ("--write", "-w"), "eslint": ("--fix",), "biome": ("--write",), "gofmt": ("-w",), "black": (),
    "ruff": ("format", "--fix"), "rustfmt": (), "isort": (), "clang-format": ("-i",),
}  # fmt: skip
_REHEARSES = frozenset(("--dry-run", "--check", "--diff", "--stat", "--help"))
_PARTS_OF_S = 4  # s/old/new/flags
_GIT_KEEPS = frozenset(("--cached", "-n"))  # with these, git leaves the file as it is


def written(commands: list[Command], at: int) -> Written:
    """By redirections, and by the programs that put text into the files that they are given."""
    command = commands[at]
    words = command.innermost()
    if not command.outputs and words[0] not in WRITERS and words[:2] not in (["git", "mv"], ["git", "apply"]):
        return []
    fed = _printed(commands[at - 1]) if at and commands[at - 1].then == "|" else ""
    files = [(joined(command.folder, path), _printed(command)) for path in command.outputs]
    files += [(joined(command.workdir, path), text) for path, text in _by_program(_doing(words), command.stdin or fed)]
    return [(path, text) for path, text in files if is_file(path)]


def rewritten(command: Command) -> list[str]:
    """The files that a formatter or a script in the line writes. What they add is not known."""
    words = _doing(command.innermost())
    signs = FORMATTERS.get(words[0])
    formats = signs is not None and (not signs or any(sign in words for sign in signs))
    paths = [path for path in operands(words) if "." in path or "/" in path] if formats else []
    return _placed(command, paths + scripts.opened(command, "write"))


def removed(command: Command) -> list[str]:
    """The files and folders that a command deletes, or that mv takes away."""
    words = _doing(command.innermost())
    if words[0] == "mv":
        paths = operands(words) if "-t" in words else operands(words)[:-1]
    elif words[0] == "find" and "-delete" in words:
        paths = listed(words)
    else:
        paths = operands(words) if words[0] in REMOVERS else scripts.opened(command, "remove")
    return _placed(command, paths)


def is_file(path: str) -> bool:
    return bool(path) and is_known(path) and not path.startswith("/dev/")


def _placed(command: Command, paths: list[str]) -> list[str]:
    return [full for path in paths if is_file(full := joined(command.workdir, path))]


def _doing(words: list[str]) -> list[str]:
    """`git mv` as mv, `git rm` as rm and `git apply` as patch. A rehearsal is no program at all."""
    if not _REHEARSES.isdisjoint(words):
        return [""]
    if words[0] != "git":
        return words
    name = {"mv": "mv", "rm": "rm", "apply": "patch"}.get(words[1], "") if words[1:] else ""
    return [name, *words[2:]] if _GIT_KEEPS.isdisjoint(words) else [""]


def _by_program(words: list[str], fed: str) -> Written:
    name = words[0]
    if name in _FILLS:
        return [(path, fed) for path in operands(words)]
    if name in _COPIES:
        return [(path, "") for path in _copies(words)]
    if name in _EDITS:
        return _substituted(words) if _in_place(words) else []
    if name in _UNPACKS:
        return [(f"{folder}/*", "") for folder in _unpacked(words)]
    if name == "apply_patch":
        return [(step.path, step.text) for step in patch_steps(name, "\n".join([fed, *words[1:]]))]
    if name == "patch":
        return _patched(fed)
    return [(path, "") for path in values(words, *_OUTPUT_OPTIONS.get(name, ())) if path != "-"]


def _copies(words: list[str]) -> list[str]:
    paths = operands(words) + [folder + "/" for folder in values(words, "-t") if words[0] != "rsync"]
    if len(paths) < 2:
        return []
    into_folder = paths[-1].endswith(("/", "/.", "\\")) or paths[-1] == "." or len(paths) > 2
    names = [path.replace("\\", "/").rpartition("/")[2] for path in paths[:-1]]
    return [f"{paths[-1]}/{name}" for name in names] if into_folder else paths[-1:]


def _unpacked(words: list[str]) -> list[str]:
    if words[0] == "unzip":
        return [] if "-l" in words else values(words, "-d")
    extracts = "--extract" in words or any("x" in word for word in words[1:2] if not word.startswith("--"))
    return values(words, "-C", "--directory") if extracts else []


def _printed(command: Command) -> str:
    words = command.innermost()
    if words[0] in ("echo", "printf"):
        return " ".join(operands(words)).replace("\\n", "\n")
    return command.stdin if words[0] in ("cat", "tee") else ""


def _in_place(words: list[str]) -> bool:
    if words[0].endswith("awk"):
        return "inplace" in words
    groups = [word[1:].partition(".")[0] for word in words[1:] if word.startswith("-") and word[1:2] not in "-MI"]
    return any(word.startswith(("--in-place", "--inplace")) for word in words) or any("i" in group for group in groups)


def _substituted(words: list[str]) -> Written:
    words = [word for word in words if word != ".bak"]
    text = "\n".join(filter(None, map(_added_by, values(words, "-e", "-pe", "--expression") or operands(words)[:1])))
    return [(path, text) for path in after_script(words)]


def _added_by(script: str) -> str:
    """What one sed command puts in: the replacement of s, or the line of a, i or c."""
    action = script[1:].partition("/")[2].lstrip() if script.startswith("/") else script.lstrip("0123456789,$ ")
    if action.startswith(("a", "i", "c")):
        return action[1:].lstrip("\\\n ")
    parts = action.replace("\\" + action[1], "\0").split(action[1]) if action.startswith("s") and action[1:] else []
    if len(parts) != _PARTS_OF_S or parts[2] in parts[1]:
        return ""
    return parts[2].replace("\0", action[1]).replace("\\n", "\n").replace("\\", "")


def _patched(diff: str) -> Written:
    files: list[tuple[str, list[str]]] = []
    for line in diff.splitlines():
        if line.startswith("+++ "):
            files.append((line[4:].partition("\t")[0].removeprefix("b/"), []))
        elif files and line.startswith("+"):
            files[-1][1].append(line[1:])
    return [(path, "\n".join(lines)) for path, lines in files]
