"""Where the person is: the tab, what they have opened from it, and when each of those needs loading again."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from limbic_tui.console.place import Place
from limbic_tui.console.tabs import TABS
from limbic_tui.console.threads import in_thread
from limbic_tui.console.view import View

if TYPE_CHECKING:
    from limbic_tui.console.app import Console


class Navigator:
    def __init__(self, ui: "Console") -> None:
        self.ui = ui
        self.tab: int | None = None
        self.waiting = 0  # proposals, for the Inbox's badge
        self.partial = False  # a replay is under way or was cut short, so the counts are not final
        self.signature: object = None  # of the home, as it was last looked at
        self.stocktaking = 0  # numbers the looks, so that a slow one cannot overwrite a later one
        self.trails: list[list[Place]] = []

    def begin(self, default: str) -> None:
        """Show the tab that was asked for while the console was starting, or else `default`."""
        modules = [import_module(f"limbic_tui.console.tabs.{name.lower()}") for name in TABS]
        self.trails = [[Place(getattr(module, name)())] for module, name in zip(modules, TABS, strict=True)]
        self.go(TABS.index(default) if self.tab is None else self.tab)

    def go(self, tab: int) -> None:
        """Asking for the tab that is showing closes what was opened from it."""
        if self.trails and tab == self.tab:
            del self.trails[tab][1:]
        self.tab = tab
        if self.trails:
            self.ui.frame.show(self.trails[tab])
        self.ui.redraw()

    def jump(self, tab: str, key: str, view: View[Any] | None = None) -> None:
        """Select a row of a tab, or of a view opened from it."""
        self.tab = TABS.index(tab)
        trail = self.trails[self.tab]
        trail[1:] = [Place(view)] if view else []
        trail[-1].query, trail[-1].wanted = "", key
        self.ui.frame.show(trail)
        self.ui.frame.fetch(trail[-1])

    def open(self, view: View[Any]) -> None:
        trail = self.ui.frame.trail
        place, detail = self.ui.frame.place, self.ui.frame.detail
        place.in_detail = detail.line is not None
        place.line = detail.cursor if place.in_detail else None
        trail.append(Place(view, wanted=view.start, in_detail=view.into_detail))
        self.ui.frame.show(trail)

    def close(self) -> None:
        trail = self.ui.frame.trail
        trail.pop()
        self.ui.frame.show(trail)

    def filter(self, query: str) -> None:
        if self.ui.frame.trail and query != (place := self.ui.frame.place).query:
            place.query = query
            self.ui.frame.fetch(place)

    def choose_project(self, project: str | None) -> None:
        self.ui.data.project = project
        for trail in self.trails:
            trail[:] = [Place(trail[0].view, wanted=trail[0].key)]
        self.ui.frame.show(self.ui.frame.trail)
        self.reload()

    async def refresh(self) -> None:
        """Reload gently if the home has changed since it was last looked at."""
        if await in_thread(self.ui.data.signature) != self.signature:
            self.reload(gentle=True)
        else:
            self._take_stock(seen=False)

    def reload(self, *, gentle: bool = False) -> None:
        """The home has changed. Only what is showing is loaded now. A gentle load leaves the selected row as it is."""
        if not self.ui.frame.is_attached:
            return
        for place in (place for trail in self.trails for place in trail):
            place.gentle = gentle and place is self.ui.frame.place and (place.gentle or not place.stale)
            place.stale = True
        self.ui.frame.fetch(self.ui.frame.place)
        self._take_stock()

    def _take_stock(self, seen: bool = True) -> None:
        from limbic_tui.console.flows.start import take_stock  # it brings the services, so not before the first frame

        self.ui.start(take_stock, self.ui, seen)
