"""The hook's own files under `<home>/hook`: JSON without the `json` module, and appends that never wait long."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from typing import Any

    Data = dict[str, Any]
    system = os
else:  # `os` would add a tenth to the time of a tool call's hook, so only the functions that need more import it
    system = __import__("nt" if "nt" in sys.builtin_module_names else "posix")

FORMAT = 1  # of the hook's own files
HOME_FORMAT = 2  # of all else that is stored; `upkeep/migrations` brings an older home up to it
LOG_LIMIT = 64_000  # bytes; the log then starts again, and one older log is kept
SEP = "\\" if system.__name__ == "nt" else "/"
_WRITE = system.O_WRONLY | system.O_CREAT | getattr(system, "O_BINARY", 0)


class _Decoding:
    """What the C scanner asks of a decoder."""

    strict = False
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


try:  # `json` imports `re`, which alone would double the hook's time
    from _json import encode_basestring_ascii as _quote
    from _json import make_scanner

    _scan = make_scanner(_Decoding())  # type: ignore[arg-type]
except (ImportError, AttributeError, TypeError):
    import json

    _quote, _scan = json.dumps, json.JSONDecoder(strict=False).raw_decode  # type: ignore[assignment]


def loads(data: bytes) -> Data:
    """A JSON object, or an empty one for anything else."""
    try:
        value = _scan(data.decode("utf-8", "replace").lstrip("\ufeff \t\r\n"), 0)[0]
    except Exception:  # without `json` loaded, the scanner reports bad input with errors of several kinds
        return {}
    return value if isinstance(value, dict) else {}


def dumps(value: object) -> str:
    """JSON in ASCII, which every console encoding carries."""
    if isinstance(value, str):
        return _quote(value)
    if isinstance(value, dict):
        return "{" + ",".join([f"{_quote(str(key))}:{dumps(item)}" for key, item in value.items()]) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join([dumps(item) for item in value]) + "]"
    return "null" if value is None else str(value).lower()


def place(home: str, *names: str) -> str:
    return SEP.join([home or ".", "hook", *names])


def read(path: str, limit: int = -1) -> bytes:
    try:
        with open(path, "rb", buffering=0 if limit < 0 else -1) as file:
            return file.read(limit)
    except (OSError, ValueError):
        return b""


def too_new(home: str) -> bool:
    """A home that a newer limbic has written is left untouched."""
    version = loads(read(SEP.join([home or ".", "state", "home.json"]))).get("version")
    return isinstance(version, int) and version > HOME_FORMAT


def _make_private(folder: str) -> None:
    import os

    if not os.path.isdir(folder):
        _make_private(os.path.dirname(folder))
        os.makedirs(folder, 0o700, exist_ok=True)


def append(path: str, data: bytes) -> None:
    """One write to the end of a file, so that hooks which run side by side do not mix their lines."""
    _write(path, data, system.O_APPEND)


def _write(path: str, data: bytes, how: int) -> None:
    import os

    _make_private(os.path.dirname(os.path.abspath(path)))
    handle = os.open(path, _WRITE | how, 0o600)
    try:
        if _put(handle, data) < len(data):
            raise OSError(28, "No space left on device")
    finally:
        os.close(handle)


if sys.platform == "win32":

    def _put(handle: int, data: bytes) -> int:
        """Windows appends by a seek and then a write, so two hooks would overwrite each other's line."""
        import msvcrt
        import os
        import time

        def lock(how: int) -> bool:
            os.lseek(handle, 1 << 30, os.SEEK_SET)  # a byte far past the end, so that no reader meets the lock
            try:
                msvcrt.locking(handle, how, 1)
            except OSError:
                return False
            finally:
                os.lseek(handle, 0, os.SEEK_SET)
            return True

        until = time.monotonic() + 1  # a hook that is stuck must not hold up the next
        while not lock(msvcrt.LK_NBLCK) and time.monotonic() < until:
            time.sleep(0.001)
        try:
            return os.write(handle, data)
        finally:
            lock(msvcrt.LK_UNLCK)

else:
    _put = system.write


def claim(home: str, name: str, value: str) -> bool:
    """Whether a marker did not hold this value yet, and now does."""
    path = place(home, name)
    if read(path) == value.encode():
        return False
    try:
        _write(path, value.encode(), system.O_TRUNC)
    except OSError:
        return False
    return True


def log(home: str, now: float, event: str, trouble: str) -> None:
    """`trouble` must hold nothing from the agent's input."""
    import os

    path = place(home, "trouble.log")
    try:
        if os.path.exists(path) and os.path.getsize(path) > LOG_LIMIT:
            os.replace(path, path + ".1")
        append(path, dumps({"v": FORMAT, "at": now, "event": event[:40], "trouble": trouble}).encode() + b"\n")
    except OSError:
        return


def describe(error: BaseException) -> str:
    """An error's kind and place. Its message is left out, because that may quote a command or a prompt."""
    import os

    trace, where = error.__traceback__, ""
    while trace:
        where = f" at {os.path.basename(trace.tb_frame.f_code.co_filename)}:{trace.tb_lineno}"
        trace = trace.tb_next
    cause = f" ({os.strerror(error.errno)})" if isinstance(error, OSError) and error.errno else ""
    return type(error).__name__ + cause + where


def digest(*parts: bytes) -> str:
    """A short hash. `hashlib` would load OpenSSL for it."""
    try:
        from _blake2 import blake2b
    except ImportError:
        from hashlib import blake2b
    return blake2b(b"\0".join(parts), digest_size=6).hexdigest()
