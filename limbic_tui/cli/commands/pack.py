"""`limbic pack`."""

from pathlib import Path

import click

from limbic_tui.api.views.sharing import pack_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.model.text import count
from limbic_tui.sharing.pack import pack
from limbic_tui.store.home import Home


@subcommand("Your data", "limbic pack laptop.limbic")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(home: Home, file: Path) -> Result:
    """Pack this home into one file, for another machine.

    It holds your excerpts, so treat it as you would the home itself.
    """
    packed = pack(home, file.absolute())
    held = f"{count(sum(packed.records.values()), 'record')} and {count(packed.rules, 'rule')}"
    text = f"Packed {held} into {packed.file}. On the other machine, run `limbic merge` on it."
    return Result(pack_view(packed), text)
