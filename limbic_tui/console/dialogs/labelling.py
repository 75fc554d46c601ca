"""Asks for the labels of prompts, a key each."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult

from limbic_tui.console.dialogs.dialog import Dialog
from limbic_tui.console.drawing.content import BOLD, KEY, MUTED, fit, keys, text
from limbic_tui.console.drawing.page import GAP, Line, Page, field
from limbic_tui.console.widgets.bar import Item
from limbic_tui.console.widgets.detail import Detail
from limbic_tui.model.event import MAY_TEACH, Event, LabelName
from limbic_tui.model.text import one_line
from limbic_tui.replay.calibrate import Card
from limbic_tui.replay.relabel import KEYS, LESSON, MEANINGS


class Labelling(Dialog[None]):
    """Asks for the label of each card, and hands each answer to `store` at once.

    A `sample` hides the present labels, which would sway the answers,
    and stays open after its last prompt, so that a letter too many does not reach the Inbox."""

    def __init__(
        self,
        title: str,
        cards: Sequence[Card],
        store: Callable[[Event, LabelName, bool], object],
        *,
        sample: bool = False,
    ) -> None:
        super().__init__()
        self._title, self._cards, self._store, self._sample = title, cards, store, sample
        self._at = 0
        self._chosen: LabelName | None = None  # while the lesson flag is being asked for
        self._detail, self._keys = Detail(), self.key_bar({})

    def compose(self) -> ComposeResult:
        with self.box(self._title):
            yield self._detail
            yield self._keys

    def on_mount(self) -> None:
        self._show()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key, asking = event.key, self._at < len(self._cards)
        if key in ("escape", "ctrl+c", "q") or (key == "enter" and not asking):
            return self.finish(None)
        if key == "b":
            self._at, self._chosen = self._at if self._chosen else max(self._at - 1, 0), None
        elif self._chosen and key in ("y", "n"):
            self._answer(self._chosen, key == "y")
        elif asking and key == "s" and self._sample:
            self._at, self._chosen = self._at + 1, None
        elif asking and key in KEYS and KEYS[key] in MAY_TEACH:
            self._chosen = KEYS[key]
        elif asking and key in KEYS:
            self._answer(KEYS[key], False)
        self._show()

    def _answer(self, name: LabelName, lesson: bool) -> None:
        self._store(self._cards[self._at].event, name, lesson)
        self._at, self._chosen = self._at + 1, None
        if not self._sample:
            self.finish(None)

    def _show(self) -> None:
        if self._at == len(self._cards):
            page: Page = [Line("That was the last one.")]
            offered = {"enter": "see the result", "b": "back"}
        else:
            page = self._page(self._cards[self._at])
            leave = {"s": "skip", "b": "back", "esc": "stop"} if self._sample else {"esc": "cancel"}
            offered = {"y": "a lesson", "n": "not one"} | leave if self._chosen else leave
        if self._sample:
            self.query_one("#box").border_subtitle = text(
                f"{min(self._at + 1, len(self._cards))} of {len(self._cards)}"
            )
        self._detail.show(page)
        self._detail.refresh(layout=True)
        self._keys.show([Item(keys([pair])) for pair in offered.items()])

    def _page(self, card: Card) -> Page:
        before = one_line(card.before) or card.event.step
        lines = [field("The agent", (before, MUTED), most=2)] if before else []
        lines += [field("You", (card.event.text, BOLD), most=5), GAP]
        if self._chosen:
            return [*lines, field("Label", self._chosen), GAP, Line(LESSON)]
        for key, name in KEYS.items():
            now = "now" if name == card.event.label and not self._sample else ""
            lead = text((f"{key}  ", KEY), fit(name, 12))
            lines.append(Line((MEANINGS[name], MUTED), lead, now, most=1))
        return lines
