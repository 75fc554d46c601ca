"""The console's own dark and light themes. Each has one accent; the other colours only repeat a verdict."""

from textual.theme import Theme

DARK = Theme(
    name="limbic-dark",
    primary="#b69cff",
    secondary="#b69cff",
    accent="#b69cff",
    success="#7fd6a4",
    warning="#f0c674",
    error="#ff8a93",
    foreground="#e3e1ee",
    background="#14131c",
    surface="#1b1a26",
    panel="#262436",
    variables={
        "text-primary": "#b69cff",
        "text-success": "#7fd6a4",
        "text-warning": "#f0c674",
        "text-error": "#ff8a93",
        "text-muted": "#9894b0",
        "text-disabled": "#55526b",
    },
)
LIGHT = Theme(
    name="limbic-light",
    dark=False,
    primary="#6339c9",
    secondary="#6339c9",
    accent="#6339c9",
    success="#1a7344",
    warning="#8f5a00",
    error="#bb2438",
    foreground="#24222f",
    background="#fbfaf7",
    surface="#f2f0f4",
    panel="#e7e3ef",
    variables={
        "text-primary": "#6339c9",
        "text-success": "#1a7344",
        "text-warning": "#8f5a00",
        "text-error": "#bb2438",
        "text-muted": "#666277",
        "text-disabled": "#b5b1c2",
    },
)
