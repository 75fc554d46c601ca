"""The `limbic` command: finds the subcommand, and turns every failure into a message and an exit code."""

import gc
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from limbic_tui import __version__
from limbic_tui.cli import commands
from limbic_tui.cli.declare import Command, write_examples
from limbic_tui.cli.exit_codes import BUG, FAILED, INTERRUPTED
from limbic_tui.cli.terminal import say
from limbic_tui.core.typed import ANSWERS
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.spelling import VERY_ALIKE, closest

# These lead their sections, in the order in which a person meets them. The rest follow by name.
FIRST = (
    *("replay", "dream", "rules", "accept", "reject", "add", "undo", "efficacy", "status"),
    *("install", "doctor", "retain", "recall", "reflect", "stats"),
)
DAILY = "Daily"  # the one section that the help shows unless all are asked for
SECTIONS = (DAILY, "Set-up", "Rules", "Memory", "Reports", "Your data")
EVERY_SECTION = "limbic.every-section"  # the key under which a context notes that they were
NAME_WIDTH = 10  # in the help, so that the sections line up


class Commands(click.Group):
    """Imports only the module of the command that was asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
        return sorted(names, key=lambda name: (FIRST.index(name) if name in FIRST else len(FIRST), name))

    def get_command(self, ctx: click.Context, cmd_name: str) -> Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help" and not ctx.resilient_parsing:
            if args[1:2] in ([], ["help"], ["--all"], ["all"]):
                ctx.meta[EVERY_SECTION] = args[-1] != "help"
                click.echo(ctx.get_help())
                ctx.exit()
            args = [args[1], "--help"]
        names = self.list_commands(ctx)
        if args[0] in ANSWERS and not ctx.resilient_parsing:
            ctx.fail(f"`limbic {args[0]}` answers an offer: type it to your agent as a prompt, not in a shell.")
        if args[0] not in names and not ctx.resilient_parsing:
            near = closest(args[0].lower(), names, most=2, alike=VERY_ALIKE)
            ctx.fail(f"No such command {args[0]!r}." + (f" Did you mean {' or '.join(near)}?" if near else ""))
        return super().resolve_command(ctx, args)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_examples(self.epilog or "", formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        found = [(name, self.get_command(ctx, name)) for name in self.list_commands(ctx)]
        for section in SECTIONS if ctx.meta.get(EVERY_SECTION) else [DAILY]:
            rows = [
                (name.ljust(NAME_WIDTH), command.get_short_help_str(limit=sys.maxsize))
                for name, command in found
                if command and command.section == section and not command.hidden
            ]
            with formatter.section(section):
                formatter.write_dl(rows)


@click.group(
    "limbic",
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="limbic                  open the console\n"
    "limbic install --write  connect it to your agent\n"
    "limbic help replay      what a command does, with examples\n"
    "limbic help --all       every command, with memory, reports and set-up",
)
@click.version_option(__version__, "-V", "--version", prog_name="limbic", message="%(prog)s %(version)s")
@click.pass_context
def limbic(context: click.Context) -> None:
    """Turn the corrections that you keep typing to a coding agent into rules, and see whether they work.

    With no command, it opens the console.
    """
    if context.invoked_subcommand is None:
        from limbic_tui.cli.launch import launch
        from limbic_tui.store.home import Home
        from limbic_tui.upkeep.opening import opened

        launch(opened(Home()))


def run(args: Sequence[str]) -> int:
    try:
        return int(limbic.main(list(args), "limbic", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except LimbicError as error:
        say(f"limbic: {error.message}\n{error.hint}".strip(), err=True)
        return FAILED
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except OSError as error:
        say(f"limbic: {error}", err=True)
        return FAILED
    except Exception as error:
        from limbic_tui.upkeep.crash import log_crash

        say(f"limbic: this is a bug ({type(error).__name__}). {log_crash()}", err=True)
        return BUG


def main() -> None:
    # numpy's matrices here are small: starting a thread for each core costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python's 700 has the collector walk the ledger's records over and over, and they hold no cycles for it to find.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # cron and Windows pipes default to an encoding that cannot say "→"
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))
