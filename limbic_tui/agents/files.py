"""Finds the files of a history."""

import os
import re
from collections.abc import Container
from pathlib import Path

from limbic_tui.agents.lines import COMPRESSED, head
from limbic_tui.model.text import count, printable

# A subagent's first row names its parent before its brief or its instructions, which are long.
HEAD_SIZE = 4096
_PACKED = tuple(f".jsonl.{form}" for form in ("zst", "gz", "xz", "bz2", "lz4", "br", "zip", "7z"))
_named: dict[str, str] = {}


def files_under(folder: Path, *endings: str) -> list[str]:
    """Regular files at any depth, sorted. Links are followed, each folder once; one that cannot be listed is empty."""
    return _walk(folder, endings)[0]


def left_out(folder: Path, read: Container[str]) -> list[str]:
    """Says, a sentence each, what a history folder holds that may be transcripts and is not among those `read`."""
    packed, closed = _walk(folder, _PACKED)
    said = [f"Cannot list {error.filename}: {error.strerror}." for error in closed]
    unread = [path for path in packed if path not in read and os.path.splitext(path)[0] not in read]
    if unread:
        said.append(f"Left out {count(len(unread), 'compressed file')}, such as {unread[0]}. Unpack them to be read.")
    return said


def _walk(folder: Path, endings: tuple[str, ...]) -> tuple[list[str], list[OSError]]:
    """The files with these endings, and the error of each folder that is there and cannot be listed."""
    found: list[str] = []
    closed: list[OSError] = []
    waiting, linked = [str(folder)], {os.path.realpath(folder)}
    while waiting:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    if entry.name.endswith(endings) and entry.is_file():
                        found.append(entry.path)
                    elif entry.is_dir(follow_symlinks=False) or _is_new_link(entry, linked):
                        waiting.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            closed.append(error)
    return sorted(found), closed


def name_of(path: str) -> str:
    """A file's name without its ending, fit to be an id even if it is not UTF-8."""
    return printable(os.path.splitext(os.path.basename(path).removesuffix(COMPRESSED))[0])


def named_in_head(path: str, pattern: "re.Pattern[bytes]") -> str:
    """The id that a pattern finds in a file's first row, or "". A first row never changes, so it is read once."""
    if path not in _named:
        start = head(path, HEAD_SIZE)
        found = pattern.search(start.partition(b"\n")[0])
        if not start:
            return ""
        _named[path] = found[1].decode() if found else ""
    return _named[path]


def _is_new_link(entry: "os.DirEntry[str]", linked: set[str]) -> bool:
    if not entry.is_symlink() or not os.path.isdir(entry.path):
        return False
    target = os.path.realpath(entry.path)
    if any(os.path.commonpath([target, known]) in (target, known) for known in linked if known[:2] == target[:2]):
        return False
    linked.add(target)
    return True
