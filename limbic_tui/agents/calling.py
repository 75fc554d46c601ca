"""What limbic needs from an agent's package to put one request to a model through that agent's own client."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

import msgspec
from msgspec import Struct, field

from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.request import Account, Request
from limbic_tui.store.encoding import decode

T = TypeVar("T")
Run = Callable[[Sequence[str]], str]  # runs the client with these arguments, and returns what it printed


class Launch(Struct, frozen=True):
    """One run of a client, in a scratch folder that is removed afterwards. Paths are relative to that folder."""

    arguments: list[str]
    input: str
    env: dict[str, str] = field(default_factory=dict)  # on top of the person's own
    files: dict[str, str] = field(default_factory=dict)  # the text of each file to write
    links: dict[str, str] = field(default_factory=dict)  # the target of each link to make: the files of the login


class Outcome(Struct, frozen=True):
    """What a client printed. With an `error`, the model gave no answer."""

    text: str = ""
    tokens_in: int = 0
    tokens_out: int = 0
    cost: float | None = None  # where the client knows it
    calls: int = 1
    stop_reason: str | None = None  # in the words of the Messages API
    error: str = ""
    status: int | None = None  # of the HTTP reply
    logged_out: bool = False
    retried: bool = False  # the client has already tried again by itself


class Caller(Protocol):
    """Implemented by the package's `caller.py`. The client's program has the agent's name."""

    MODELS: str  # a regular expression, found in the names of its own vendor's models
    LOGIN_HINT: str
    UPDATE_HINT: str
    FOLDERS: tuple[str, ...]  # where its own installer puts it, under the person's home
    BEHIND_SHIM: str  # the program that npm's batch file starts on Windows, if that is a native one
    MARGIN: float  # the most that one run can cost, in single requests

    def account(self, env: Mapping[str, str], model: str) -> Account:
        """Read from the client's settings. With no `model`, the account names a small one."""

    def logged_in(self, env: Mapping[str, str], run: Run) -> bool:
        """As far as can be told without a call. Raises ValueError if the client does not say."""

    def launch(self, request: Request, env: Mapping[str, str], folder: Path, answer_cost: float) -> Launch:
        """With no tools, hooks, instruction files or transcript. `answer_cost` is that of the longest answer."""

    def outcome(self, out: str, err: str) -> Outcome | None:
        """None if the client printed no result."""


def callable_agents() -> list[str]:
    """Those whose package has a `caller.py`."""
    return [name for name in TABLE if find_spec(f"limbic_tui.agents.{name}.caller")]


def caller_of(name: str) -> Caller:
    if name not in callable_agents():
        raise LimbicError(f"limbic cannot reach a model through {name}.", "Set `limbic config backend auto`.")
    return cast(Caller, import_module(f"limbic_tui.agents.{name}.caller"))


def read_settings(path: Path, parse: Callable[[str], Any], kind: type[T]) -> T:
    """A client's file of settings. One that is missing or empty gives the defaults."""
    try:
        text = decode(path.read_bytes()) if path.exists() else ""
        return msgspec.convert(parse(text) if text.strip() else {}, kind)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise LimbicError(f"{path} cannot be read: {error}.", "Mend it, or set `limbic config backend`.") from error


def links_to(folder: Path, names: Sequence[str], inside: str) -> dict[str, str]:
    """Links from the scratch folder `inside` to those of these files that exist."""
    return {str(Path(inside, name)): str((folder / name).absolute()) for name in names if (folder / name).is_file()}


def events_in(out: str, kind: type[T]) -> list[T]:
    """The lines that are JSON of this shape. A wrapper script may print others."""
    events = []
    for line in out.split("\n"):
        try:
            events.append(msgspec.json.decode(line, type=kind))
        except (msgspec.MsgspecError, RecursionError):
            continue
    return events
