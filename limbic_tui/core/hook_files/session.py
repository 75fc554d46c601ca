"""What the hook remembers of one session: a file of JSON lines that only grows, and that `limbic` later folds in."""

from __future__ import annotations

from limbic_tui.core import hook_files, quick_json
from limbic_tui.core.digest import digest

TWIN = "the rule "  # before an id, where another rule and not a file states the same

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data

FOLDER = "sessions"
NAME_LIMIT = 100


def path_of(home: str, session: str) -> str:
    plain = session.isascii() and session.replace("-", "").replace("_", "").isalnum() and len(session) <= NAME_LIMIT
    name = session if plain else digest(session.encode("utf-8", "replace"))
    return hook_files.place(home, FOLDER, f"{name}.jsonl")


def has_started(home: str, session: str) -> bool:
    """Whether a start is recorded. It is asked at every prompt of some agents, so the file is not parsed."""
    return quick_json.dumps({"is": "start"})[1:-1].encode() in hook_files.read(path_of(home, session))


class SessionFile:
    """Each line says what it `is`. No line holds a prompt, a command or any other text of the session.

    session    the first line: the session's id and agent
    start      a start, resume or compaction: the repository, the model, a hash of the instruction files
    arm        the session became due a revision of a rule, in this arm and with this share
    stated     an instruction file says the same as a rule
    said       characters injected, by rule and revision
    marks      the state of the checks
    reminded   a rule has had its one reminder
    stop       a step was stopped
    allow      the person let a guard through
    recalled   the ids of memories that it was given
    ask        the kind of request that a prompt made, and the guess at the next
    warned     a hash of the warnings that the person was shown
    model      the model, where the start did not name it
    """

    def __init__(self, path: str, session: str = "", agent: str = "", now: float = 0) -> None:
        self.path = path
        self._first = {"session": session, "agent": agent}
        self._now = now
        read = [quick_json.loads(line) for line in hook_files.read(path).split(b"\n") if line]
        self.lines = [line for line in read if line.get("v") == hook_files.FORMAT]
        self._saved = len(self.lines)

    def all(self, kind: str) -> list[Data]:
        return [line for line in self.lines if line.get("is") == kind]

    def rules(self, kind: str) -> dict[str, Data]:
        """The last line of this kind for each rule."""
        return {line["rule"]: line for line in self.all(kind)}

    def add(self, kind: str, **fields: object) -> Data:
        if not self.lines and kind != "session":
            self.add("session", **self._first)
        self.lines.append({"v": hook_files.FORMAT, "is": kind, "at": self._now, **fields})
        return self.lines[-1]

    def said(self, rules: list[Data], chars: list[int], **fields: object) -> None:
        if rules:
            keys = [f"{rule['id']} {rule['revision']}" for rule in rules]
            self.add("said", chars=dict(zip(keys, chars, strict=True)), **fields)

    def save(self) -> None:
        """Starts on a new line, so that a write which a crash cut short spoils only itself."""
        from limbic_tui.core.hook_files import writing  # late, because reading needs no `os`

        if fresh := self.lines[self._saved :]:
            writing.append(self.path, ("\n" + "".join([quick_json.dumps(line) + "\n" for line in fresh])).encode())
            self._saved = len(self.lines)
