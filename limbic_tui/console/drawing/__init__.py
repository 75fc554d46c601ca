"""Turns values into styled text: lines, pages, plots and the shared words and colours."""
