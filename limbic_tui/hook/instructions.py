"""Reads a session's instruction files. The hook decodes UTF-8 alone, and has `limbic` decode any other file."""

from __future__ import annotations

from limbic_tui.core import instructions
from limbic_tui.hook.brief import REBUILD_WAIT
from limbic_tui.hook.call import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data


def compare(call: Call, tested: list[Data], graduated: list[Data]) -> tuple[str, dict[str, str], dict[str, str]]:
    """A hash of the files, and by a rule's text: the file that spoils its holdout, and the one that takes its place."""
    if not (found := _loaded_files(call)):
        return instructions.fingerprint(found), {}, {}
    from limbic_tui.core.stated import spelling_out, stating

    stated = stating(found, [rule["text"] for rule in tested])
    return instructions.fingerprint(found), stated, spelling_out(found, [rule["text"] for rule in graduated])


def _loaded_files(call: Call) -> list[instructions.File]:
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
    if not asked:
        return found
    from limbic_tui.hook.background import detach

    if detach(call, ["brief", "--rebuild"], REBUILD_WAIT):
        return instructions.loaded(call.cwd, call.env, [call.agent], read)
    return found
