"""The log of what went wrong in the hook, which `limbic doctor` reads."""

import os

from limbic_tui.core.hook_files import FORMAT, place
from limbic_tui.core.hook_files.writing import append
from limbic_tui.core.quick_json import dumps

LOG_LIMIT = 64_000  # bytes; the log then starts again, and one older log is kept
EVENT_LIMIT = 40  # characters of an event's name


def log(home: str, now: float, event: str, trouble: str, error: BaseException | None = None) -> None:
    """`trouble` must hold nothing from the agent's input."""
    if error:
        trouble = f"{trouble}: {_described(error)}" if trouble else _described(error)
    path = place(home, "trouble.log")
    try:
        if os.path.exists(path) and os.path.getsize(path) > LOG_LIMIT:
            os.replace(path, path + ".1")
        line = {"v": FORMAT, "at": now, "event": event[:EVENT_LIMIT], "trouble": trouble}
        append(path, dumps(line).encode() + b"\n")
    except OSError:
        return


def _described(error: BaseException) -> str:
    """An error's kind and place. Its message is left out, because that may quote a command or a prompt."""
    trace, where = error.__traceback__, ""
    while trace:
        where = f" at {os.path.basename(trace.tb_frame.f_code.co_filename)}:{trace.tb_lineno}"
        trace = trace.tb_next
    cause = f" ({os.strerror(error.errno)})" if isinstance(error, OSError) and error.errno else ""
    return type(error).__name__ + cause + where
