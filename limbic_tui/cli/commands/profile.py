"""`limbic profile`."""

from pathlib import Path

from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import force_option, output_option, project_option
from limbic_tui.cli.reports import shown, tables_option
from limbic_tui.store.home import Home


@subcommand("Reports", "limbic profile", "limbic profile --project .", "limbic profile --tables")
@project_option
@tables_option
@output_option
@force_option
def command(home: Home, project: str | None, tables: bool, output: Path | None, force: bool) -> Result:
    """Show how the agent works here, and where it is reliable."""
    from limbic_tui.insight.reports import profile

    return shown(home, profile(home, project), tables, output, force)
