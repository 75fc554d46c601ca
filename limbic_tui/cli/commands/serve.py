"""`limbic serve`."""

from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.terminal import interactive, say
from limbic_tui.store.home import Home


@subcommand("Memory", "limbic install --write --memory     have the agent start it", "limbic serve")
def command(home: Home) -> Result:
    """Serve memory to an agent, as an MCP server.

    It speaks on standard input and output, opens no port, and ends when the agent does.
    After `limbic config gemini_tools on` it also lets the agent have Gemini read project files.
    """
    if interactive():
        say("Waiting for an MCP client on standard input. Ctrl+D ends this.", err=True)
    from limbic_tui.mcp.server import server

    server(home).run()
    return Result(None, "")
