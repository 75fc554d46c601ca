"""Sees whether a prompt answers an offer, or may deserve one. Most do neither, and they end here."""

from __future__ import annotations

from limbic_tui.core import hook_files, quick_json
from limbic_tui.core.hook_files.brief import SETTINGS, signature
from limbic_tui.core.hook_files.places import INSTRUCTIONS_FILE, UNTOLD_FILE
from limbic_tui.core.retyping import ALWAYS, FROM_NOW_ON, LONGEST, NO_TABLE, matches, sentences_of
from limbic_tui.hook import brief

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data
    from limbic_tui.hook.call import Call, Reply

READ = 500  # characters at a prompt's end, which is where a long task has its standing instructions


def prompt(call: Call, reply: Reply) -> None:
    text, known = call.text("prompt"), brief.load(call)  # which has the index rebuilt too, if a rule has changed
    lowered = text.lower() if len(text) <= LONGEST or "<" in text else ""
    if "limbic " in lowered:
        from limbic_tui.hook.offers import answering

        if answering.hear(call, reply):
            return
    if call.session.encode() in hook_files.read(hook_files.place(call.home, UNTOLD_FILE)):
        from limbic_tui.hook.offers import answering

        answering.tell_agent(call, reply, known)
    if not lowered or not (table := _table(call)):
        return
    if (
        "<" in text
        or any(mark in lowered for mark in FROM_NOW_ON + ALWAYS)
        or matches(table, sentences_of(text[-READ:]))
    ):
        from limbic_tui.hook.offers import choosing

        choosing.offer(call, reply)


def _table(call: Call) -> Data:
    """The first line of the index, or nothing if offers are switched off. A home with no settings has them on."""
    try:
        with open(hook_files.place(call.home, INSTRUCTIONS_FILE), "rb") as file:
            table = quick_json.loads(file.readline())
    except OSError:
        return {} if signature(call.home, SETTINGS[:1])[SETTINGS[0]] else NO_TABLE
    return table if table.get("version") == hook_files.FORMAT else {}
