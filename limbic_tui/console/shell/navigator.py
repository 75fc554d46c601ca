"""Where the person is: the tab, what they have opened from it, and when each of those needs loading again."""

from collections.abc import Callable, Mapping
from typing import Any

from limbic_tui.console.actions import TABS
from limbic_tui.console.shell.frame import Frame
from limbic_tui.console.shell.place import Place
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.console.views.view import View


class Navigator:
    def __init__(self, frame: Frame, redraw: Callable[[], None], recount: Callable[[bool], object]) -> None:
        """`redraw` paints the bars again. `recount` starts a new count of what they show, and is told
        whether the lists are being loaded again too."""
        self._frame, self._redraw, self._recount = frame, redraw, recount
        self.tab: int | None = None
        self.waiting = 0  # proposals, for the Inbox's badge
        self.partial = False  # a replay is under way or was cut short, so the counts are not final
        self.signature: object = None  # of the home, as it was last looked at
        self.trails: list[list[Place]] = []

    def begin(self, views: Mapping[str, View[Any]], default: str) -> None:
        """Show the tab that was asked for while the console was starting, or else `default`."""
        self.trails = [[Place(views[name])] for name in TABS]
        self.go(TABS.index(default) if self.tab is None else self.tab)

    def go(self, tab: int) -> None:
        """Show a tab. If it is showing already, close what was opened from it."""
        if self.trails and tab == self.tab:
            del self.trails[tab][1:]
        self.tab = tab
        if self.trails:
            self._frame.show(self.trails[tab])
        self._redraw()

    def jump(self, tab: str, key: str, view: View[Any] | None = None) -> None:
        """Select a row of a tab, or of a view opened from it."""
        self.tab = TABS.index(tab)
        trail = self.trails[self.tab]
        trail[1:] = [Place(view)] if view else []
        trail[-1].query, trail[-1].wanted = "", key
        self._frame.show(trail)
        self._frame.fetch(trail[-1])

    def open(self, view: View[Any]) -> None:
        trail = self._frame.trail
        place, detail = self._frame.place, self._frame.detail
        place.in_detail = detail.line is not None
        place.line = detail.cursor if place.in_detail else None
        trail.append(Place(view, wanted=view.start, in_detail=view.into_detail))
        self._frame.show(trail)

    def close(self) -> None:
        trail = self._frame.trail
        trail.pop()
        self._frame.show(trail)

    def filter(self, query: str) -> None:
        if self._frame.trail and query != (place := self._frame.place).query:
            place.query = query
            self._frame.fetch(place)

    def choose_project(self, project: str | None) -> None:
        self._frame.data.project = project
        for trail in self.trails:
            trail[:] = [Place(trail[0].view, wanted=trail[0].key)]
        self._frame.show(self._frame.trail)
        self.reload()

    async def refresh(self) -> None:
        """Reload gently if the home has changed since it was last looked at."""
        if await in_thread(self._frame.data.signature) != self.signature:
            self.reload(gentle=True)
        else:
            self._recount(False)

    def reload(self, *, gentle: bool = False) -> None:
        """Load the showing view again, and the others when next shown. `gentle` keeps the selected row as it is."""
        if not self._frame.is_attached:
            return
        for place in (place for trail in self.trails for place in trail):
            place.gentle = gentle and place is self._frame.place and (place.gentle or not place.stale)
            place.stale = True
        self._frame.fetch(self._frame.place)
        self._recount(True)
