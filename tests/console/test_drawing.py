"""Text and plots keep to their width, whatever is in them."""

import math

from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.console.drawing.content import fit, text
from limbic_tui.console.drawing.page import Line
from limbic_tui.console.drawing.plots import bar, interval, sparkline

words = st.text(st.sampled_from("ab []/$\\\n\t\x1b\x07\u2028漢\ud83e"), max_size=80)
ends = st.floats(-3, 3) | st.sampled_from([-math.inf, math.inf])


@given(words, st.integers(0, 60))
def test_fit_gives_one_printable_line_of_that_width(anything, width):
    line = fit(anything, width)
    assert line.cell_length == width and line.plain.isprintable()


@given(words, st.sampled_from(["", "12 Mar  "]), st.sampled_from(["", "0.50"]), st.integers(4, 90))
def test_a_wrapped_line_fits_and_loses_no_letter(body, lead, tail, width):
    lines = Line(body, lead, tail).draw(width)
    assert all(line.cell_length <= width for line in lines)
    assert sum(line.plain.count("b") for line in lines) == text(body).plain.count("b")


@given(st.lists(st.floats(0, 1), min_size=1, max_size=200), st.integers(1, 20))
def test_a_sparkline_keeps_the_peak(values, width):
    plot = sparkline([*values, 1.0], width, 1.0).plain
    assert len(plot) <= width and plot.endswith("▇")


@given(st.lists(ends, min_size=3, max_size=3).map(sorted))
def test_an_interval_is_drawn_clear_of_zero_exactly_when_it_excludes_it(numbers):
    low, point, high = numbers
    picture = interval(low, point, high, 21).plain
    assert len(picture) == 21 and "●" in picture
    assert (picture[10] == "┊") == (low > 0 or high < 0)


def test_a_small_share_still_shows():
    assert [bar(share, 4).plain for share in (0, 0.01, 1)] == ["····", "▆···", "▆▆▆▆"]
