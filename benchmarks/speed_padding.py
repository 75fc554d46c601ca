"""Gives tool results their real size back: the shared histories cut long ones at `[…]`, and drop their second copy.

The filler is other tool output of the same history, so it has the escapes, colours and scripts that real output has.
"""

import os
import random
from pathlib import Path
from typing import Any

import msgspec

CUT = "\n[…]\n"
# Most results are a few thousand characters and a few are very long. The middle is set for four times the bytes.
MIDDLE, SPREAD, LONGEST = 4250, 1.2, 400_000
CODEX_OUTPUTS = ("output", "aggregated_output")

Row = dict[str, Any]


class Filler:
    def __init__(self, texts: list[str], seed: str) -> None:
        text = "\n".join(texts).replace(CUT, "\n") + "\n"
        self._text = text * (2 * LONGEST // len(text) + 1)
        self._draw = random.Random(seed)

    def lines(self) -> str:
        size = min(int(MIDDLE * self._draw.lognormvariate(0, SPREAD)), LONGEST)
        start = self._draw.randrange(len(self._text) - size)
        return f"\n{self._text[start : start + size]}\n"

    def fill(self, content: Any) -> Any:
        if isinstance(content, list):
            return [block | {"text": self.fill(block["text"])} if "text" in block else block for block in content]
        return content.replace(CUT, self.lines()) if isinstance(content, str) and CUT in content else content


def pad(history: Path, user: Path) -> None:
    """Adds the transcripts of one history, padded, to those of a user's folder."""
    files = {path: _rows(path) for path in sorted(history.rglob("*.jsonl"))}
    results = [result for rows in files.values() for row in rows for result in _results(row)]
    filler = Filler([_text(holder[key]) for holder, key in results if not holder.get("is_error")], history.name)
    for path, rows in files.items():
        agent, folder, *rest = path.relative_to(history).parts
        target = user.joinpath(f".{agent}", folder, history.name, *rest)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(padded(rows, filler))
        os.utime(target, (path.stat().st_mtime,) * 2)


def padded(rows: list[Row], filler: Filler) -> bytes:
    calls = {block.get("id"): block for row in rows for block in _blocks(row, "tool_use")}
    for row in rows:
        for holder, key in _results(row):
            holder[key] = filler.fill(holder[key])
        for result in _blocks(row, "tool_result"):
            row.setdefault("toolUseResult", _structured(calls.get(result.get("tool_use_id"), {}), result, filler))
    return msgspec.json.Encoder().encode_lines(rows)


def _structured(call: Row, result: Row, filler: Filler) -> object:
    """Claude Code's second copy of a result. That of an edit holds the whole file as it was."""
    text, tool, given = _text(result.get("content")), call.get("name"), call.get("input") or {}
    if result.get("is_error"):
        return f"Error: {text}"
    if tool == "Read":
        count = text.count("\n") + 1
        file = {"filePath": given.get("file_path"), "content": text, "numLines": count, "totalLines": count}
        return {"type": "text", "file": file}
    if tool in ("Edit", "Write"):
        old, new = str(given.get("old_string", "")), str(given.get("new_string") or given.get("content"))
        lines = [sign + line for sign, side in (("-", old), ("+", new)) for line in side.splitlines()]
        edit = {"filePath": given.get("file_path"), "oldString": old, "newString": new, "originalFile": filler.lines()}
        return edit | {"structuredPatch": [{"oldStart": 1, "newStart": 1, "lines": lines}], "userModified": False}
    return {"stdout": text, "stderr": "", "interrupted": False, "isImage": False}


def _rows(path: Path) -> list[Row]:
    rows: list[Row] = msgspec.json.Decoder().decode_lines(path.read_bytes())
    return rows


def _blocks(row: Row, kind: str) -> list[Row]:
    content = row["message"].get("content") if isinstance(row.get("message"), dict) else None
    return [block for block in content if block.get("type") == kind] if isinstance(content, list) else []


def _results(row: Row) -> list[tuple[Row, str]]:
    """Where a row has what a tool printed: an object, and the key in it."""
    payload = row.get("payload") or {}
    holder = payload.get("item") or payload
    claude = [(block, "content") for block in _blocks(row, "tool_result") if "content" in block]
    return claude + [(holder, key) for key in CODEX_OUTPUTS if key in holder]


def _text(content: Any) -> str:
    return "\n".join(block.get("text", "") for block in content) if isinstance(content, list) else str(content or "")
