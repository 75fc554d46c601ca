"""One row of the Overview."""

from typing import NamedTuple

from limbic_tui.console.content import Part
from limbic_tui.console.page import Page


class Section(NamedTuple):
    name: str
    figure: Part  # beside the name
    summary: Part  # under it
    page: Page
    plot: Part = ""  # under the figure
