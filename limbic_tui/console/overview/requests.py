"""What the person keeps asking for. Such a request makes a slash command, not a rule."""

from limbic_tui.console.drawing.content import ACCENT, MUTED, text
from limbic_tui.console.drawing.page import Line, aside, paragraphs
from limbic_tui.console.overview.section import Section
from limbic_tui.console.views.data import Data
from limbic_tui.dream.local import requests
from limbic_tui.model.text import count


def sections(data: Data) -> list[Section]:
    found = data.kept("requests", lambda: requests(data.home))
    page = paragraphs(
        [aside("You ask for these again and again, over all your projects. Each could be a slash command.")],
        *(
            [
                Line(
                    text(
                        (f"/{each.name}", ACCENT),
                        (f"  {each.times:,} times in {count(each.sessions, 'session')}", MUTED),
                    )
                ),
                Line(each.text, about=(each,)),
            ]
            for each in found
        ),
    )
    return [Section("Repeated requests", f"{len(found)}", found[0].text, page)] if found else []
