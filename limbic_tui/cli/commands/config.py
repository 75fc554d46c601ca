"""`limbic config`."""

import click

from limbic_tui.api.views.upkeep import config_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.options import starting
from limbic_tui.cli.tables import table
from limbic_tui.deliver.settings import change_setting
from limbic_tui.model.config import Config
from limbic_tui.model.setting_names import describe, setting_name
from limbic_tui.store.home import Home


@subcommand("Set-up", "limbic config", "limbic config holdout 0.1", "limbic config holdout --reset")
@click.argument("key", required=False, shell_complete=starting(Config.__struct_fields__))
@click.argument("value", required=False)
@click.option("--reset", is_flag=True, help="Go back to the default for KEY.")
def command(home: Home, key: str | None, value: str | None, reset: bool) -> Result:
    """Show the settings, or change one."""
    if reset and (not key or value):
        raise click.UsageError("--reset takes a KEY and no VALUE.")
    changing = key and (value is not None or reset)
    values = config_view(change_setting(home, key, value) if key and changing else home.config())
    shown = {
        name: str(setting).lower() if isinstance(setting, bool) else str(setting) for name, setting in values.items()
    }
    if key:
        name = setting_name(key)
        return Result({name: values[name]}, f"{name} = {shown[name]}" if changing else shown[name])
    rows = [(name, text, describe(name)) for name, text in shown.items()]
    return Result(values, f"{table(('setting', 'value', 'meaning'), rows)}\n\nThey are kept in {home.config_file}.")
