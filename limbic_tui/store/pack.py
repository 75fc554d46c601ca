"""A home in one file, for another machine: gzipped JSON with a version."""

import gzip
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.project import Project
from limbic_tui.store.documents import FORMAT, too_new
from limbic_tui.store.files import write_atomic
from limbic_tui.store.forgotten import Forgotten
from limbic_tui.store.lineages import Edit
from limbic_tui.store.shard import Row

PackData = dict[str, Any]  # a pack as plain JSON data
SIZE_LIMIT = 2**31  # bytes unpacked; a home of 200,000 prompts has a tenth of that


class PackedRule(Struct, frozen=True):
    """The last three are those of its lineage. A rule that was turned down and is gone has no id or file."""

    id: str
    file: str
    changed: str
    names: frozenset[str]
    edits: dict[str, Edit] = field(default_factory=dict)


class Pack(Struct, frozen=True):
    projects: list[Project]
    tables: dict[str, list[Row]]
    rules: list[PackedRule]
    forgotten: Forgotten
    version: int = FORMAT


class _Version(Struct):
    version: int


def write_pack(path: Path, pack: Pack) -> None:
    write_atomic(path, gzip.compress(msgspec.json.encode(pack, order="deterministic"), compresslevel=6, mtime=0))


def read_pack(path: Path, migrate: Callable[[PackData], PackData]) -> Pack:
    """`migrate` brings the data of a pack in an earlier format up to today's."""
    try:
        with gzip.open(path) as file:
            data = file.read(SIZE_LIMIT)
            if file.read(1):
                raise LimbicError(f"{path} unpacks to more than {SIZE_LIMIT:,} bytes, which no home does.")
        version = msgspec.json.decode(data, type=_Version).version
        if version > FORMAT:
            raise too_new(path, version)
        if version < FORMAT:
            data = msgspec.json.encode(migrate(msgspec.json.decode(data)))
        return msgspec.json.decode(data, type=Pack)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise not_a_pack(path, error) from error
    except OSError as error:
        raise LimbicError(f"Cannot read {path}: {error.strerror}.", "Give a file that `limbic pack` wrote.") from error


def not_a_pack(path: Path, cause: object) -> LimbicError:
    return LimbicError(f"{path} is not a whole pack ({cause}).", "Nothing was merged. Run `limbic pack` again.")
