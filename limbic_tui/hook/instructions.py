"""Reads a session's instruction files. The hook decodes UTF-8 alone, and has `limbic` decode any other file."""

from __future__ import annotations

from limbic_tui.core import instructions
from limbic_tui.hook.brief import REBUILD_WAIT
from limbic_tui.hook.call import Call, detach


def loaded_files(call: Call) -> list[instructions.File]:
    asked: list[str] = []

    def read(path: str) -> str:
        data = instructions.bytes_of(path)
        text = data.decode("utf-8", "replace")
        if "\ufffd" not in text and "\0" not in text:
            return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        from limbic_tui.core.hook_files import decoded

        copy = decoded.copy_of(call.home, path, data)
        if copy is None and decoded.request(call.home, path, data):
            asked.append(path)
        return copy or ""

    found = instructions.loaded(call.cwd, call.env, [call.agent], read)
    if asked and detach(call, ["brief", "--rebuild"], REBUILD_WAIT):
        return instructions.loaded(call.cwd, call.env, [call.agent], read)
    return found
