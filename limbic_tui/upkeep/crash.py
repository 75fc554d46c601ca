"""Keeps the details of a bug where the person can find them."""

import traceback

from limbic_tui import __version__
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.redact import redact
from limbic_tui.model.text import printable
from limbic_tui.store.files import write_atomic
from limbic_tui.store.home import Home


def log_crash(home: Home | None = None) -> str:
    """Call it while handling the exception. It returns a sentence on where the details are, or else the details."""
    details = redact(printable(f"limbic {__version__}\n{traceback.format_exc()}"))
    try:
        log = (home or Home()).path / "crash.log"
        write_atomic(log, details.encode())
    except LimbicError:
        return f"\n{details}"
    return f"The details are in {log}."
