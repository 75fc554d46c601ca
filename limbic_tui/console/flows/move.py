"""Moving about. Nothing here decides anything."""

from limbic_tui.console.actions import TABS
from limbic_tui.console.shell.shell import Shell


def tab(ui: Shell, index: int) -> None:
    ui.navigator.go(index)


def cycle(ui: Shell, by: int) -> None:
    ui.navigator.go(((ui.navigator.tab or 0) + by) % len(TABS))


def pane(ui: Shell) -> None:
    if ui.focused is ui.frame.rows:
        ui.screen.set_focus(ui.frame.detail)
    else:
        _stop_typing(ui)


def step(ui: Shell, by: int) -> None:
    (ui.frame.detail if ui.focused is ui.frame.detail else ui.frame).move(by)


def leap(ui: Shell, direction: int) -> None:
    if ui.focused is ui.frame.detail:
        ui.frame.detail.scroll_lines(direction * (ui.frame.detail.size.height - 1))
    else:
        ui.frame.move(direction * ui.frame.rows.screenful)


def scroll(ui: Shell, direction: int) -> None:
    ui.frame.detail.scroll_lines(direction * max(ui.frame.detail.size.height // 2, 1))


def enter(ui: Shell) -> None:
    place, line = ui.frame.place, ui.frame.detail.line
    if ui.focused is ui.search:
        _stop_typing(ui)
    elif line and line.opens:
        ui.navigator.open(line.opens())
    elif ui.focused is ui.frame.detail:
        ui.say("There is nothing behind this line. Those that open are marked ›.")
    elif view := place.view.open(place.row):
        ui.navigator.open(view)
    else:
        ui.screen.set_focus(ui.frame.detail)


def back(ui: Shell) -> None:
    """Leave the innermost thing: an error, the detail, a filter or an opened view. With none, cancel the job."""
    if ui.status.error and ui.focused is not ui.search:
        ui.status.error = ""
    elif ui.focused is ui.frame.detail and ui.frame.place.rows and not ui.frame.place.view.into_detail:
        ui.frame.focus_list()
    elif ui.focused is ui.search or ui.frame.place.query:
        ui.search.clear()
        ui.navigator.filter("")
        _stop_typing(ui)
    elif len(ui.frame.trail) > 1:
        ui.navigator.close()
    elif ui.work.progress:
        ui.work.progress.cancel()


def search(ui: Shell) -> None:
    if ui.frame.place.view.single:
        return ui.say("There is no list to filter here.")
    ui.search.value = ui.frame.place.query
    ui.search.cursor_position = len(ui.search.value)
    ui.search.add_class("typing")
    ui.screen.set_focus(ui.search)
    ui.redraw()


def leave(ui: Shell) -> None:
    ui.exit()


def _stop_typing(ui: Shell) -> None:
    ui.frame.focus_list()
    ui.search.remove_class("typing")
    ui.redraw()
