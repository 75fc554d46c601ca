"""What the tab bar and the footer say."""

from collections.abc import Sequence
from functools import cache, lru_cache

from limbic_tui.console.actions import ACTIONS, TABS, Action, key_of
from limbic_tui.console.drawing.content import BOLD, KEY, MUTED, NARROW, WARN, keys, text
from limbic_tui.console.shell.frame import Frame
from limbic_tui.console.widgets.bar import Item
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Stop

_MARGINS = 4  # cells: the bar's padding, and the gap between its ends
_SHORT_NAME = 4  # letters of a tab's name, where the whole names do not fit
# The footer offers these when the cursor is on such a record in the detail.
_ON_LINE: dict[type, tuple[str, ...]] = {Event: ("change label", "new rule", "forget"), Stop: ("wrong stop",)}


@lru_cache(1)  # asked several times for each key, and seldom different
def top_items(
    active: int | None, waiting: int, project: str, partial: bool, width: int
) -> tuple[list[Item], list[Item]]:
    """The fullest tab bar that fits: limbic's own name goes first, then the tabs' names are cut, then left out."""
    everywhere = "all" if width < NARROW else "all projects"
    scope = [Item(text(("partial ", WARN)))] if partial else []
    scope.append(Item(text((project, BOLD) if project else (everywhere, MUTED)), "project"))
    room = width - _MARGINS - sum(item.content.cell_length for item in scope)
    whole, *shorter = (_tabs(active, waiting, letters) for letters in (None, _SHORT_NAME, 0))
    bars = ([Item(text(("limbic ", KEY))), *whole], whole, *shorter)
    return next((bar for bar in bars if sum(item.content.cell_length for item in bar) <= room), bars[-1]), scope


def _tabs(active: int | None, waiting: int, letters: int | None) -> list[Item]:
    items = []
    for index, name in enumerate(TABS):
        label = name if index == active else name[:letters]
        badge = f"({waiting})" if index == 0 and waiting else ""
        words = "".join(f" {word}" for word in (label, badge) if word)
        if index == active:
            items.append(Item(text((f"[{index + 1}{words}]", f"{KEY} on $primary 15%")), name))
        else:
            items.append(Item(text(" ", (str(index + 1), MUTED), words, " "), name))
    return items


def footer_items(frame: Frame, typing: bool) -> tuple[list[Item], list[Item]]:
    if typing:
        return [_item("open", "keep the filter"), _item("back", "clear it")], []
    left = [_item(name, label) for name, label in offered(frame).items()]
    return left, [_item("help", "help"), _item("commands", "commands")]


def offered(frame: Frame) -> dict[str, str]:
    """The actions that suit the selection, each with its word."""
    labels: dict[str, str] = {}
    if frame.trail:
        place, line = frame.place, frame.detail.line
        labels = {"back": "back"} if len(frame.trail) > 1 or (line and place.listed) else {}
        if line and line.opens:
            labels["open"] = "open"
        labels |= {name: name for each in (line.about if line else ()) for name in _ON_LINE.get(type(each), ())}
        for name in place.view.keys if place.rows else ("undo", "replay", "all rules"):
            if not (line and name == "open"):
                labels.setdefault(name, place.view.label(name, place.row) if place.rows else name)
    return {name: label for name, label in labels.items() if label and applies(ACTIONS[name], frame.subjects)}


def subject_of(action: Action, subjects: Sequence[object]) -> object | None:
    return next((each for each in subjects if isinstance(each, action.needs)), None)


def applies(action: Action, subjects: Sequence[object]) -> bool:
    return not action.needs or subject_of(action, subjects) is not None


@cache
def _item(name: str, label: str) -> Item:
    return Item(keys([(key_of(name), label)]), name)
