"""What a shell line is read into, whichever shell it is written for."""

from __future__ import annotations

MAX_LINE = 200_000  # characters; the longest real lines, here-documents and all, have a fifth of that
MAX_COMMANDS = 2000  # in one line, so that a generated script costs a hook only milliseconds
MAX_DEPTH = 40  # of substitutions, subshells and `bash -c`; real lines stay under 6, and Python's stack is finite
MAX_PATH = 1024  # characters, as on macOS
UNKNOWN = "$(…)"  # stands in a word for output that only running the line would give

TOO_LONG = f"{MAX_LINE:,} characters of a command"
TOO_MANY = f"{MAX_COMMANDS:,} commands in a line"
TOO_DEEP = f"{MAX_DEPTH} levels of nesting"
TOO_FAR = f"{MAX_PATH:,} characters of a folder's path"

_SHORTEST_SECRET = 4
_NO_VALUES: dict[str, str] = {}


class Command:
    """One program with its arguments.

    words    as the program gets them. A variable is left as written, unless the line itself gave it a plain value
    forms    `words` with each wrapper peeled in turn, the program by its bare name: uv run pytest, then pytest
    head     kept here by `commands.head_of`
    assigns  the NAME=value words before it, and those that the line has exported
    inputs   the files that it is fed from
    outputs  the files that its output is sent to
    stdin    its here-document or here-string
    source   the command whose output it is fed or runs, as in `curl x | sh` and `sh <(curl x)`, or None
    then     the operator after it; "" at the end
    folder   where a `cd` earlier in the line has led; "" for where the line began
    workdir  where it works: `folder`, or where an option such as `git -C` sends it
    filled   the values that were filled in for the line's variables, each with the variable's name
    hosted   the commands that it runs in a container
    """

    __slots__ = (
        "assigns", "filled", "folder", "forms", "head", "hosted", "inputs", "outputs", "source", "stdin", "then",
        "words", "workdir",
    )  # fmt: skip

    def __init__(self, folder: str = "") -> None:
        self.words: list[str] = []
        self.forms: list[list[str]] = []
        self.head: tuple[str, ...] = ()
        self.assigns: list[str] = []
        self.inputs: tuple[str, ...] = ()
        self.outputs: list[str] = []
        self.hosted: tuple[Command, ...] = ()
        self.filled = _NO_VALUES
        self.stdin = ""
        self.source: Command | None = None
        self.then = ""
        self.folder = self.workdir = folder

    def __repr__(self) -> str:
        return f"Command({self.words!r})"

    def as_written(self, most: int) -> list[str]:
        """The first words, with their variables put back: a value may be a secret, known only by its label."""
        values = sorted([value for value in self.filled if len(value) >= _SHORTEST_SECRET], key=len, reverse=True)
        words = self.words[:most]
        for value in values:
            words = [word.replace(value, "$" + self.filled[value]) for word in words]
        return words

    def innermost(self) -> list[str]:
        """The form that does the work. A bare redirection has the program ""."""
        return self.forms[-1] if self.forms else [""]


class Line(list[Command]):
    """Commands in running order. `limit` names the limit that kept some from being read, or is ""."""

    limit = ""
    filled = _NO_VALUES  # as in a command. It is replaced, never changed
    _grown = 0

    def may_grow(self, characters: int) -> bool:
        """Whether there is room to fill in a variable. Without this, a short line could swell to gigabytes."""
        self._grown += characters
        if self._grown > MAX_LINE:
            self.limit = TOO_LONG
        return self._grown <= MAX_LINE


class Folders:
    """Follows `cd`, `pushd` and `popd` along a line."""

    def __init__(self, start: str) -> None:
        self.current = start
        self._previous = UNKNOWN
        self._pushed: list[str] = []

    def follow(self, words: list[str], line: Line) -> None:
        if words[0] == "popd":
            target = self._pushed.pop() if self._pushed else UNKNOWN
        else:
            target = self._previous if words[-1] == "-" else joined(self.current, words[-1] if words[1:] else "~")
        if words[0] == "pushd":
            self._pushed.append(self.current)
        if len(target) > MAX_PATH:
            target, line.limit = UNKNOWN, TOO_FAR
        self._previous, self.current = self.current, target


MOVES = frozenset(("cd", "pushd", "popd"))


def joined(folder: str, path: str) -> str:
    if not folder or path.startswith(("/", "~", "$", "\\")) or path[1:2] == ":":
        return path
    return f"{folder}/{path}"


def is_known(path: str) -> bool:
    """False where a variable, a substitution or a placeholder stands in a path."""
    return "$" not in path.removeprefix("$HOME") and "{}" not in path


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.removesuffix("+").isidentifier()
