"""Opens the console, or says in plain text what it would have shown."""

import gc
import sys

from limbic_tui.cli.terminal import say
from limbic_tui.store.home import Home


def launch(home: Home) -> None:
    if sys.stdin.isatty() and sys.stdout.isatty():
        gc.disable()  # imports make no garbage; the console collects again once it has painted
        from limbic_tui.console.app import run

        home.config()  # a broken file is easier to read about here than inside the console
        run(home)
        return
    from limbic_tui.cli.status_text import describe
    from limbic_tui.upkeep.status import status

    say(describe(status(home)))
    say("\nThe console needs a terminal. Without one: limbic replay, dream, rules, accept ID, reject ID, or demo.")
