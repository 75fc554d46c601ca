"""Guesses what the person will ask for next, and notes what they then asked. Off until `limbic install --predict`."""

from __future__ import annotations

from limbic_tui.core import hook_files, quick_json
from limbic_tui.core.hook_files.places import GUESSES_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.hook.call import Call, Reply


def prompt(call: Call, reply: Reply) -> None:
    table = quick_json.loads(hook_files.read(hook_files.place(call.home, GUESSES_FILE)))
    if table.get("version") != hook_files.FORMAT:
        return
    from limbic_tui.core import asks, due, repo
    from limbic_tui.core.typed import typed_words
    from limbic_tui.hook import arms

    if not (words := typed_words(call.text("prompt"))):
        return
    ask, session = asks.ask_of(words), arms.open_session(call)
    root, remote = repo.locate(call.cwd)
    fitting = due.in_scope([guess for guess in table["guesses"] if guess["after"] == ask], call.cwd, root, remote)
    guess = fitting[0] if fitting else {"next": "", "text": ""}
    told = bool(guess["text"]) and not any(
        line["told"] and line["guess"] == guess["next"] for line in session.all("ask")
    )
    session.add("ask", ask=ask, guess=guess["next"], told=told)
    if arms.save(call, session) and told:
        reply.context.append(guess["text"])
        reply.notices.append(f"limbic told the agent that you often ask for {asks.ASKS[guess['next']][0]} next.")
