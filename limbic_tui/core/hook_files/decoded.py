"""Copies of instruction files that are not UTF-8. The hook asks for one, and `limbic` decodes the file for it.

A request is a JSON object with the file's path and a hash of its bytes. The answer adds the text.
"""

from __future__ import annotations

from limbic_tui.core import hook_files, quick_json
from limbic_tui.core.digest import digest
from limbic_tui.core.hook_files import writing

FOLDER = "decoded"


def copy_of(home: str, path: str, data: bytes) -> str | None:
    """The text of a file that holds these bytes, or None if limbic has not decoded them."""
    copy = quick_json.loads(hook_files.read(hook_files.place(home, _name(path))))
    return copy.get("text") if copy.get("version") == hook_files.FORMAT and copy.get("hash") == digest(data) else None


def request(home: str, path: str, data: bytes) -> bool:
    """False if these bytes were asked for already."""
    return writing.claim(
        home, _name(path), quick_json.dumps({"version": hook_files.FORMAT, "path": path, "hash": digest(data)})
    )


def _name(path: str) -> str:
    return f"{FOLDER}{hook_files.SEP}{digest(path.encode('utf-8', 'replace'))}.json"
