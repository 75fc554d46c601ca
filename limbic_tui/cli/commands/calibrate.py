"""`limbic calibrate`."""

import textwrap
from pathlib import Path
from shutil import get_terminal_size
from typing import TYPE_CHECKING

import click

from limbic_tui.api.views.replay import calibration_view, sample_view
from limbic_tui.cli.declare import Result, subcommand
from limbic_tui.cli.llm import Wanted, llm_options, model_run, reported
from limbic_tui.cli.options import project_option
from limbic_tui.cli.tables import table
from limbic_tui.cli.terminal import interactive, progress_bar, say
from limbic_tui.model.event import MAY_TEACH
from limbic_tui.model.text import count
from limbic_tui.replay.relabel import KEYS, LESSON, MEANINGS
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.replay.calibrate import Calibration, Card

SKIP, BACK, QUIT = "s", "b", "q"
WIDEST = 100  # columns of a prompt on screen


@subcommand(
    "Reports",
    "limbic calibrate --sample            label 40 prompts by keyboard, then compare",
    "limbic calibrate                     compare with all that you have labelled",
    "limbic calibrate --llm --repeats 3   compare a model too, and see if it is steady",
)
@click.option("--sample", is_flag=True, help="Label a stratified sample of your prompts first.")
@click.option("--size", type=click.IntRange(1), default=40, metavar="N", help="Prompts in the sample [40].")
@project_option
@click.option("--repeats", type=click.IntRange(1, 20), default=1, metavar="N", help="Times that --llm asks [1].")
@click.option(
    "--corpus",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Compare with this JSON Lines file of `text` and `human`. --sample adds its prompts to it.",
)
@llm_options
def command(
    home: Home, sample: bool, size: int, project: str | None, repeats: int, corpus: Path | None, llm: Wanted | None
) -> Result:
    """Check the labeller against your own labels.

    Gives Cohen's κ, with precision and recall for each label. Your labels stay, and change those of similar prompts.
    """
    from limbic_tui.history.projects import resolve
    from limbic_tui.replay import calibrate

    if repeats > 1 and not llm:
        say("limbic: the local labeller always gives the same answer, so --repeats counts only with --llm.", err=True)
    if sample:
        cards = calibrate.sample(home, size, resolve(home, project) if project else None)
        if interactive():
            cards = _ask_all(home, cards)
        if corpus:
            say(f"Added {count(calibrate.write_sample(cards, corpus), 'prompt')} to {corpus}.", err=True)
        if not interactive():
            return _listed(cards, corpus)
    with progress_bar(quiet=not llm) as progress, model_run(home, llm, progress) as oracle:
        calibration = calibrate.calibrate(home, oracle, repeats, corpus)
    return reported(Result(calibration_view(calibration), _report(calibration)), oracle)


def _ask_all(home: Home, cards: list["Card"]) -> list["Card"]:
    """Asks for each card's label, and returns the cards with them. Each is stored at once, so stopping loses none."""
    from limbic_tui.replay.calibrate import Card, answer

    say("\n".join(f"  {key}  {name:12} {MEANINGS[name]}" for key, name in KEYS.items()), err=True)
    cards, at = list(cards), 0
    while at < len(cards):
        card = cards[at]
        _show(card, f"{at + 1} of {len(cards)}")
        key = _key(f"{' '.join(KEYS)} label  {SKIP} skip  {BACK} back  {QUIT} stop", "".join(KEYS) + SKIP + BACK)
        name = KEYS.get(key)
        lesson = _key(f"{name}. {LESSON} y yes  n no", "yn") if name in MAY_TEACH else "n"
        if QUIT in (key, lesson):
            break
        if name:
            cards[at] = Card(answer(home, card.event, name, lesson == "y"), card.before)
            say(f"  → {name}, a lesson" if lesson == "y" else f"  → {name}", err=True)
        at = max(at - 1, 0) if key == BACK else at + 1
    say("", err=True)
    return cards


def _show(card: "Card", place: str) -> None:
    width = min(get_terminal_size().columns, WIDEST) - 1
    say(f"\n── {place} ".ljust(width, "─"), err=True)
    for who, text in (("Agent", card.before or card.event.step), ("You", card.event.text)):
        if text:
            say(textwrap.fill(text, width, initial_indent=f"{who:7}", subsequent_indent=" " * 7), err=True)


def _key(question: str, keys: str) -> str:
    say(f"  {question}", err=True)
    while True:
        try:
            key = click.getchar().lower()
        except EOFError:
            return QUIT
        if key in ("", "\x1b", QUIT):
            return QUIT
        if len(key) == 1 and key in keys:
            return key


def _listed(cards: list["Card"], corpus: Path | None) -> Result:
    """Lists the sample and says how to label it, for a run without a terminal."""
    how = f"Fill in `human` in {corpus}" if corpus else "Label each with `limbic relabel ID LABEL`"
    rows = table(("Id", "Prompt"), [(card.event.id, card.event.text) for card in cards])
    return Result(sample_view(cards), f"{rows}\n\nThere is no terminal to ask. {how}, then run this without --sample.")


def _report(calibration: "Calibration") -> str:
    from limbic_tui.replay.calibrate import COLUMNS, SCALE, figure, headline, rows

    if not calibration.prompts:
        return "\n".join(["No prompt has your label yet. `limbic calibrate --sample` asks you.", *calibration.notes])
    compared = [("The local labeller", calibration.local), *(("The model", run) for run in calibration.model[:1])]
    parts = [f"{headline(labeller, found)}\n\n{table(COLUMNS, rows(found))}" for labeller, found in compared]
    if calibration.steady is not None:
        kappas = ", ".join(figure(run.kappa) for run in calibration.model)
        parts.append(f"κ in each repeat: {kappas}. {calibration.steady:.0%} of the prompts got one label every time.")
    return "\n\n".join([*parts, "\n".join([SCALE, *calibration.notes])])
