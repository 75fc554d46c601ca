"""The log of offers, through which the hook and `limbic answer` talk. Each line has a session and says what it `is`.

offer     what the person was shown: the `text`, its `kind`, and the `rule` or the earlier `prompts` behind it
answer    what they typed to the last offer: a `verb`, and perhaps a `text` of their own
outcome   what limbic made of that answer: the `line` for the screen, and the `rule` if one was decided
"""

from __future__ import annotations

from limbic_tui.core import hook_files, quick_json
from limbic_tui.core.hook_files import writing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data

FILE = "offers.jsonl"


def read(home: str) -> list[Data]:
    lines = [quick_json.loads(line) for line in hook_files.read(hook_files.place(home, FILE)).split(b"\n") if line]
    return [line for line in lines if line.get("v") == hook_files.FORMAT]


def add(home: str, kind: str, session: str, now: float, /, **fields: object) -> None:
    """Starts on a new line, so that a write which a crash cut short spoils only itself."""
    line = {"v": hook_files.FORMAT, "is": kind, "session": session, "at": now, **fields}
    writing.append(hook_files.place(home, FILE), f"\n{quick_json.dumps(line)}\n".encode())


def exchanges(lines: list[Data]) -> list[Data]:
    """Each offer, oldest first, with its last `answer` and that answer's `outcome`, and with what was `decided`."""
    found: list[Data] = []
    last: dict[str, Data] = {}
    for line in lines:
        if line["is"] == "offer":
            found.append({**line, "answer": None, "outcome": None, "decided": None})
            last[line["session"]] = found[-1]
        elif offer := last.get(line["session"]):
            offer |= {"outcome": None, line["is"]: line}
            if line["is"] == "outcome" and line["rule"] and offer["answer"]:
                offer["decided"] = {"rule": line["rule"], "verb": offer["answer"]["verb"]}
    return found


def latest(home: str, session: str) -> Data | None:
    """A session's last offer, as `exchanges` gives it."""
    return next(reversed(exchanges([line for line in read(home) if line["session"] == session])), None)
