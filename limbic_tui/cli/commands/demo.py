"""`limbic demo`."""

import os
import shlex
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from limbic_tui.api.views.demo import demo_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.launch import launch
from limbic_tui.cli.tables import table
from limbic_tui.cli.terminal import say
from limbic_tui.model.text import count
from limbic_tui.store.home import Home


@subcommand("Daily", "limbic demo", "limbic demo --keep ~/limbic-demo", "limbic demo --json", opens_home=False)
@click.option("--keep", metavar="DIR", type=click.Path(path_type=Path), help="Make it in this folder, and leave it.")
def command(_own: Home, keep: Path | None) -> Result:
    """Try limbic on an invented history, in a temporary home."""
    from limbic_tui.demo.home import demo_home, variables

    on_screen = sys.stdin.isatty() and sys.stdout.isatty() and not click.get_current_context().params["as_json"]
    with nullcontext(keep) if keep else TemporaryDirectory(prefix="limbic-demo-") as folder:
        if on_screen:
            say("Inventing four months of work, and reading it…", err=True)
        home = demo_home(Path(folder).expanduser())
        kept = variables(Path(folder).expanduser()) if keep else {}
        if on_screen:
            launch(home)
            return Result(None, _how_to_reopen(kept))
        return _summary(home, kept)


def _summary(home: Home, kept: dict[str, str]) -> Result:
    from limbic_tui.decide.rules import rules
    from limbic_tui.measure.efficacy import efficacy
    from limbic_tui.upkeep.status import status

    found = status(home)
    proposals = [rule for rule in rules(home) if rule.status == "proposed"]
    repeats = [rule for rule in proposals if rule.is_repeat and not (rule.replaces or rule.weak)]
    measured = efficacy(home)
    parts = [
        f"DEMO: an invented history of {count(found.sessions, 'session')} in {count(found.projects, 'project')}, "
        f"with {count(found.corrections, 'correction')} in {count(found.prompts, 'prompt')}.",
        table(("Said", "Proposed rule"), [(len(rule.evidence), rule.text) for rule in repeats]),
        table(("Verdict", "Accepted rule"), [(rule.standing, rule.text) for rule in measured.rules]),
        _how_to_reopen(kept) or "In a terminal, `limbic demo` opens the console on it.",
    ]
    return Result(demo_view(found, proposals, measured, kept), "\n\n".join(parts))


def _how_to_reopen(kept: dict[str, str]) -> str:
    if not kept:
        return ""
    if os.name == "nt":
        lines = "".join("  $env:{} = '{}'\n".format(name, value.replace("'", "''")) for name, value in kept.items())
        return f"The demo is kept. To run any command on it, in a new PowerShell:\n{lines}  limbic status"
    assignments = shlex.join(f"{name}={value}" for name, value in kept.items())
    return f"The demo is kept. To run any command on it:\n  env {assignments} limbic status"
