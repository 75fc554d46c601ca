"""Versioned JSON files."""

import os
import time
from pathlib import Path
from typing import TypeVar

import msgspec

from limbic_tui.core.hook_files import HOME_FORMAT
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.files import cannot_write, make_private, when_free, write_atomic

FORMAT = HOME_FORMAT
T = TypeVar("T")


class Damaged(Exception):
    """A stored file cannot be read as what it should be."""


class _Envelope(msgspec.Struct):
    version: int
    data: msgspec.Raw = msgspec.Raw(b"null")


def too_new(path: Path, version: int) -> LimbicError:
    return LimbicError(
        f"{path} was written by a newer limbic (format {version}; this one reads up to {FORMAT}).",
        "Nothing was changed. Upgrade limbic.",
    )


def decoded(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(str(error)) from error


def read_json(path: Path, kind: type[T]) -> T | None:
    """None if there is no such file."""
    try:
        return decoded(when_free(path.read_bytes), kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise LimbicError(f"Cannot read {path}: {error.strerror}.", "Check its owner and permissions.") from error


def read_document(path: Path, kind: type[T]) -> T | None:
    envelope = read_json(path, _Envelope)
    if envelope and envelope.version > FORMAT:
        raise too_new(path, envelope.version)
    return decoded(envelope.data, kind) if envelope else None


def document_version(path: Path) -> int | None:
    envelope = read_json(path, _Envelope)
    return envelope.version if envelope else None


def write_document(path: Path, value: object, version: int = FORMAT) -> None:
    write_atomic(path, msgspec.json.encode({"version": version, "data": value}))


def set_aside(path: Path, home: Path, *, copy: bool = False) -> None:
    """Move or copy a damaged file to `damaged/`, where `limbic status` reports it and a person can still mend it."""
    aside = home / "damaged" / f"{path.parent.name}-{path.stem}.{time.time_ns()}{path.suffix}"
    try:
        make_private(aside.parent)
        if copy:
            write_atomic(aside, path.read_bytes())
        else:
            os.replace(path, aside)
    except OSError as error:
        raise cannot_write(home / "damaged", error) from error
