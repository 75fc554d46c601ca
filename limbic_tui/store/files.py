"""Writes files whole or not at all."""

import contextlib
import glob
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from limbic_tui.model.errors import LimbicError

T = TypeVar("T")
BUSY_WAIT = 5.0 if os.name == "nt" else 0.0  # seconds


def make_private(folder: Path) -> None:
    """Create a folder, and any that are missing above it, for the owner alone."""
    if not folder.is_dir():
        make_private(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def write_atomic(path: Path, data: bytes, mode: int = 0o600) -> None:
    """A reader, or a crash at any point, sees the old content or the new. A symbolic link stays a link."""
    target = Path(os.path.realpath(path))
    scratch = ""
    try:
        make_private(target.parent)
        handle, scratch = tempfile.mkstemp(dir=target.parent, prefix=_scratch_prefix(target), suffix=".tmp")
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.chmod(scratch, mode)
        when_free(lambda: os.replace(scratch, target))
        _sync_folder(target.parent)
    except OSError as error:
        with contextlib.suppress(OSError):
            os.unlink(scratch)
        raise cannot_write(path, error) from error


def leftovers(path: Path) -> list[Path]:
    """The half-written copies of a file that a kill left beside it."""
    target = Path(os.path.realpath(path))
    return list(target.parent.glob(f"{glob.escape(_scratch_prefix(target))}*.tmp"))


def _scratch_prefix(target: Path) -> str:
    return f".{target.name[:40]}.limbic-"


def when_free(act: Callable[[], T]) -> T:
    """Windows refuses to replace a file that a hook or a virus scanner has open, and to open one being replaced."""
    until = time.monotonic() + BUSY_WAIT
    while True:
        try:
            return act()
        except PermissionError:
            if time.monotonic() >= until:
                raise
            time.sleep(0.01)


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut. Windows cannot open a folder, and some file systems refuse."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def cannot_write(path: Path, error: OSError) -> LimbicError:
    return LimbicError(
        f"Cannot write {path}: {error.strerror or error}.",
        "What was stored before is unchanged. Check the free space and the permissions, then try again.",
    )
