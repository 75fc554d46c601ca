"""`limbic replay`."""

from pathlib import Path

import click

from limbic_tui.api.views import Json
from limbic_tui.api.views.dream import dream_view
from limbic_tui.api.views.insight import story_view
from limbic_tui.api.views.replay import model_run_view, replay_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.options import project_option
from limbic_tui.cli.terminal import interactive, progress_bar
from limbic_tui.store.home import Home


@subcommand(
    "Daily",
    "limbic replay                     read what is new, with no model",
    "limbic replay last                one session: what went wrong, and where it turned",
    "limbic replay --llm --dry-run     what a model would be sent, and the cost",
    "limbic replay --llm --quiet       for cron: label, propose, and speak only on failure",
)
@click.argument("session", required=False)
@project_option
@click.option("--projects", "folder", metavar="DIR", help="Read the transcripts in this folder instead.")
@click.option("--transcript", metavar="PATH", help="Read this one transcript.")
@click.option("--ledger", metavar="FILE", help="Also read a ledger that the Node limbic wrote to this file.")
@click.option("--dream/--no-dream", default=None, help="Propose rules afterwards. This is the default with --llm.")
@click.option("-q", "--quiet", is_flag=True, help="Print nothing but warnings and errors.")
@click.option("--hand-back", metavar="SESSION", hidden=True, help="First save its decisions; the hook gives this.")
@click.option(
    "--ended", is_flag=True, hidden=True, help="Then do the daily reading, if it is due; the hook gives this."
)
@llm_options
def command(
    home: Home,
    session: str | None,
    project: str | None,
    folder: str | None,
    transcript: str | None,
    ledger: str | None,
    dream: bool | None,
    quiet: bool,
    hand_back: str | None,
    ended: bool,
    llm: Wanted | None,
) -> Result:
    """Read the agents' transcripts, and label each prompt.

    With --llm a model then reads the prompts that it has not read yet, and proposes rules. Its answers are kept, so a
    second run costs nothing, and a run that met a cap goes on where it stopped.

    Given a SESSION (its id, the start of it, or `last`), it shows what happened there, and where it turned.
    """
    if session is not None:
        if llm or dream or ledger or folder or transcript:
            raise click.UsageError("With a SESSION, only --project and --json apply.")
        return _story(home, session, project)
    if hand_back and transcript:
        from limbic_tui.memory.rescue import rescue

        rescue(home, hand_back, transcript)
    from limbic_tui.dream.run import When, replay_and_dream
    from limbic_tui.replay.run import retention_notice

    if ledger:
        from limbic_tui.upkeep.inherit import take_ledger

        take_ledger(home, Path(ledger))
    with progress_bar(quiet) as progress, model_run(home, llm, progress) as oracle:
        dreaming = oracle is not None if dream is None else dream
        when: When = "always" if dreaming else "never"
        ran = replay_and_dream(
            home, progress, when, oracle=oracle, transcript=transcript, folder=folder, project=project
        )
        replayed = ran.replayed
        more: Json = {}
        sentences = [replayed.headline() if oracle else replayed.summary()]
        if ran.by_model:
            more |= model_run_view(ran.by_model)
            sentences.append(ran.by_model.summary())
        if ran.dreamed:
            more["dream"] = dream_view(ran.dreamed)
            sentences.append(ran.dreamed.summary())
    if ended and home.config().read_daily:
        from limbic_tui.dream.daily import read_if_due

        read_if_due(home)
    unattended = quiet or transcript or (llm and not interactive())  # the notice is given once, so it must be seen
    notice = "" if unattended else retention_notice(home)
    warnings = [*replayed.warnings, *filter(None, [notice]), *([] if unattended else _dead_hooks(home))]
    text = (" " if oracle else "\n").join(sentences)
    return reported(Result(replay_view(replayed, notice) | more, text, warnings=warnings), oracle, quiet)


def _dead_hooks(home: Home) -> list[str]:
    from limbic_tui.install.hooks import dead_hooks  # a replay that a hook starts has no use for it

    return dead_hooks(home)


def _story(home: Home, session: str, project: str | None) -> Result:
    from limbic_tui.cli import reports
    from limbic_tui.insight.story import look_back
    from limbic_tui.replay.run import replay

    with progress_bar() as progress:
        replay(home, progress, project=project)  # the session may have just ended
    story, before = look_back(home, session, project)
    return Result(story_view(story, before), lambda: reports.story(story, before))
