"""Writes the hook's files, for the owner alone and without ever waiting long."""

import os
import sys

from limbic_tui.core.hook_files import place, read

_DISK_FULL = 28  # errno.ENOSPC
_LOCKED_BYTE = 1 << 30  # far past the end, so that no reader meets the lock
_LOCK_WAIT, _LOCK_POLL = 1, 0.001  # seconds; a hook that is stuck must not hold up the next
_WRITE = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)


def _make_private(folder: str) -> None:
    if not os.path.isdir(folder):
        _make_private(os.path.dirname(folder))
        os.makedirs(folder, 0o700, exist_ok=True)


def append(path: str, data: bytes) -> None:
    """One write to the end of a file, so that hooks which run side by side do not mix their lines."""
    _write(path, data, os.O_APPEND)


def _write(path: str, data: bytes, how: int) -> None:
    _make_private(os.path.dirname(os.path.abspath(path)))
    handle = os.open(path, _WRITE | how, 0o600)
    try:
        if _put(handle, data) < len(data):
            raise OSError(_DISK_FULL, "No space left on device")
    finally:
        os.close(handle)


if sys.platform == "win32":

    def _put(handle: int, data: bytes) -> int:
        """Windows appends by a seek and then a write, so two hooks would overwrite each other's line."""
        import msvcrt
        import time

        def lock(how: int) -> bool:
            os.lseek(handle, _LOCKED_BYTE, os.SEEK_SET)
            try:
                msvcrt.locking(handle, how, 1)
            except OSError:
                return False
            finally:
                os.lseek(handle, 0, os.SEEK_SET)
            return True

        until = time.monotonic() + _LOCK_WAIT
        while not lock(msvcrt.LK_NBLCK) and time.monotonic() < until:
            time.sleep(_LOCK_POLL)
        try:
            return os.write(handle, data)
        finally:
            lock(msvcrt.LK_UNLCK)

else:
    _put = os.write


def claim(home: str, name: str, value: str) -> bool:
    """Whether a marker did not hold this value yet, and now does."""
    path = place(home, name)
    if read(path) == value.encode():
        return False
    try:
        _write(path, value.encode(), os.O_TRUNC)
    except OSError:
        return False
    return True
