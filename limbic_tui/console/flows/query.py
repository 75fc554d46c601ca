"""Opens the query box."""

from limbic_tui.console.dialogs.query import QueryBox
from limbic_tui.console.shell.shell import Shell


async def ask(ui: Shell) -> None:
    await ui.ask(QueryBox(ui.home))
