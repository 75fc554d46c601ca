"""Reads the files that an agent names: only inside its project, and redacted."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from limbic_tui.core.agent_table import user_folder
from limbic_tui.core.repo import checkout
from limbic_tui.memory.caller import working_folder
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.redact import redact
from limbic_tui.model.text import printable
from limbic_tui.store.encoding import decode
from limbic_tui.store.home import Home

MOST_BYTES = 2_000_000  # of all files together; the default caps pay for no more
_OPEN_TO_ALL = ".github"  # other hidden files and folders are where keys are kept


def project_folder(home: Home) -> Path:
    """The top of the work tree that the agent is in, or else its working folder."""
    working = working_folder(home)
    folder = Path(checkout(working)[0] or working).resolve()
    if not working or Path(user_folder(home.env)).resolve().is_relative_to(folder):
        raise LimbicError("The working folder is not a project, so no file is read.", "Start the agent in a project.")
    return folder


def read(folder: Path, names: Sequence[str]) -> dict[str, str]:
    """The text of each file, by its path from `folder`. A whole file is redacted at once, as a key can span lines."""
    paths = list(dict.fromkeys(_checked(folder, name) for name in names))
    if sum(path.stat().st_size for path in paths) > MOST_BYTES:
        raise LimbicError(f"These files hold more than {MOST_BYTES:,} bytes.", "Name fewer or smaller ones.")
    return {path.relative_to(folder).as_posix(): redact(printable(_text(path))) for path in paths}


def parts(text: str, most_bytes: int) -> Iterator[str]:
    """A text in parts, cut between lines where it has any."""
    rest = text.encode()
    while len(rest) > most_bytes:
        end = rest.rfind(b"\n", 0, most_bytes) + 1 or most_bytes
        yield rest[:end].decode(errors="replace")
        rest = rest[end:]
    yield rest.decode(errors="replace")


def _checked(folder: Path, name: str) -> Path:
    """Where a name leads, once links are followed."""
    try:
        path = (folder / name).resolve()
        is_file = path.is_file()
    except (OSError, ValueError, RuntimeError) as error:  # the last is a loop of links
        raise LimbicError(f"{name!r} cannot be read: {error}.") from error
    if not path.is_relative_to(folder):
        raise LimbicError(f"{name!r} is outside the project, and is not read.")
    if any(part.startswith(".") and part != _OPEN_TO_ALL for part in path.relative_to(folder).parts):
        raise LimbicError(f"{name!r} is hidden, so it may hold secrets, and is not read.")
    if not is_file:
        raise LimbicError(f"{name!r} is not a file.", "Give each file's path from the top of the project.")
    return path


def _text(path: Path) -> str:
    try:
        text = decode(path.read_bytes())
    except (OSError, ValueError) as error:
        raise LimbicError(f"{path.name} cannot be read: {error}.") from error
    if "\0" in text:
        raise LimbicError(f"{path.name} is not a text file.")
    return text
