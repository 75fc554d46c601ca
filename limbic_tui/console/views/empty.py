"""What a tab says when the ledger has nothing for it: the cause, and a key."""

from limbic_tui.console.actions import key_of
from limbic_tui.console.drawing.content import BOLD, KEY, fit, text
from limbic_tui.console.drawing.page import GAP, Line, Page, aside
from limbic_tui.console.views.data import Data
from limbic_tui.history.records import replay_finished
from limbic_tui.model.project import project_name
from limbic_tui.model.text import count
from limbic_tui.replay.run import survey

KEPT = (
    "limbic reads them on this machine and calls no model. It keeps counts, and at most 300 characters of each "
    "prompt with secrets removed, in {home}. No transcript is stored."
)


def offer(action: str, words: str) -> Line:
    return Line(words, lead=fit((key_of(action), KEY), 4))


def state(headline: str, *lines: Line) -> Page:
    return [Line((headline, BOLD)), GAP, *lines]


def no_history(data: Data) -> Page:
    if data.project:
        return state(f"Nothing in {project_name(data.project)}.", offer("project", "choose another project"))
    found = survey(data.home)
    if not any(place.transcripts for place in found):
        return state(
            f"No transcripts in {' or '.join(place.folder for place in found)}.",
            offer("demo", "open the demo: an invented history, in a temporary home"),
            offer("replay", "look again"),
        )
    places = [
        Line(text(f"{count(place.transcripts, 'transcript')} of {place.agent}, in {place.folder}"))
        for place in found
        if place.transcripts
    ]
    if replay_finished(data.home):
        return state("No prompt that a person typed was found in", *places, GAP, offer("demo", "open the demo"))
    return state("Found your history.", *places, GAP, aside(KEPT.format(home=data.home.path)))
