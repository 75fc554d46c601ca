"""Changes files that are not limbic's own: the agent's settings and instruction files."""

import hashlib
import os
import stat
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from limbic_tui.model.errors import LimbicError
from limbic_tui.store.files import cannot_write, leftovers, write_atomic
from limbic_tui.store.home import Home

SHARED_MODE = 0o644  # a new file in a repository is for others to read too


def content(path: Path) -> bytes | None:
    """None if there is no such file."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise LimbicError(f"Cannot read {path}: {error.strerror}.", "Check its owner and permissions.") from error


def backup_name(path: Path, data: bytes | None) -> str:
    return "" if data is None else f"{path.name}.{hashlib.sha256(data).hexdigest()[:16]}"


def back_up(home: Home, path: Path, data: bytes | None) -> str:
    """Keep a copy in `backups/`, outside any repository, and return its name."""
    name = backup_name(path, data)
    if data is not None:
        write_atomic(home.path / "backups" / name, data)
    return name


def backed_up(home: Home, name: str) -> bytes | None:
    data = content(home.path / "backups" / name) if name else None
    if name and data is None:
        raise LimbicError(f"The backup {home.path / 'backups' / name} is gone.", "Change the file by hand.")
    return data


def overwrite(path: Path, data: bytes | None) -> None:
    """Replace a file, keeping its mode and any link to it. None removes it."""
    try:
        for scratch in leftovers(path):
            scratch.unlink()
        if data is None:
            os.unlink(os.path.realpath(path))
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomic(path, data, stat.S_IMODE(path.stat().st_mode) if path.exists() else SHARED_MODE)
    except OSError as error:
        raise cannot_write(path, error) from error


def remove_emptied_skills(removed: Sequence[Path]) -> None:
    """A skill is a folder of its own. Once its files are `removed`, its folders go too, unless they hold more."""
    for skill in (path.parent for path in removed if path.name == "SKILL.md"):
        folders = {folder for path in removed for folder in path.parents if folder.is_relative_to(skill)}
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()
