"""Decodes JSON and JSON Lines files that may be damaged, oddly encoded or still being written."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from typing import IO, TypeVar

import msgspec
from msgspec.json import Decoder

from limbic_tui.model.transcript import Reading
from limbic_tui.store.encoding import UTF8, encoding_of_json

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

T = TypeVar("T")
COMPRESSED = ".zst"  # after the file's own ending

# The longest line seen in 1.2 million was 3.5 MB. One that is twenty times longer is damage, and is not held in memory.
LINE_LIMIT = 64 * 2**20
# Large enough that a call to the decoder costs nothing beside its work, small enough to stay in the processor's cache.
CHUNK = 2**18
# A record that was cut off may be followed by a whole one. This many places in the line are tried for its start.
RESTARTS = 8
SAMPLE = 4  # bytes that show the encoding of JSON

# The decoder raises RecursionError for a value nested about a thousand deep.
UNREADABLE = (msgspec.MsgspecError, UnicodeError, RecursionError)
_NOT_UNPACKED = (zstd.ZstdError, EOFError)
_ESCAPE = re.compile(rb"\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE)
_RECORD_START = re.compile(rb'(?<![:\[,\\ ])\{"')


def rows(path: str, decoder: "Decoder[T]", reading: Reading) -> Iterator[T]:
    """The records of a JSON Lines file. Lines that cannot be read are counted in `reading`."""
    try:
        yield from _rows(path, decoder, reading)
    except _NOT_UNPACKED as error:
        raise OSError("it is compressed, and damaged or cut short") from error


def _rows(path: str, decoder: "Decoder[T]", reading: Reading) -> Iterator[T]:
    with opened(path) as file:
        while chunk := file.read(CHUNK):
            rest = b"" if chunk.endswith(b"\n") else file.readline(LINE_LIMIT)
            if len(rest) == LINE_LIMIT:
                _skip_line(file, rest)
                reading.damaged_lines += 1
                chunk, rest = chunk[: chunk.rfind(b"\n") + 1], b""
            chunk += rest
            try:
                decoded = decoder.decode_lines(chunk)
            except UNREADABLE:
                decoded = _line_by_line(chunk, decoder, reading)
            yield from decoded


def document(path: str, decoder: "Decoder[T]", reading: Reading) -> list[T]:
    """The one record of a JSON file, or none if it is damaged."""
    with opened(path) as file:
        record = value(file.read(), decoder)
    reading.damaged_lines += record is None
    return [] if record is None else [record]


def value(data: bytes | str | msgspec.Raw, decoder: "Decoder[T]") -> T | None:
    """One JSON value, or None if it is damaged or of another shape."""
    try:
        return decoder.decode(data)
    except UNREADABLE:
        try:
            return decoder.decode(_mended(data.encode(errors="replace") if isinstance(data, str) else bytes(data)))
        except UNREADABLE:
            return None


def opened(path: str) -> IO[bytes]:
    """The file as UTF-8 without a byte order mark, whether it was saved so, as UTF-16 or compressed."""
    if path.endswith(COMPRESSED):
        return zstd.open(path)  # type: ignore[return-value]
    file = open(path, "rb")  # noqa: SIM115 - the caller closes it
    start = file.read(SAMPLE)
    mark, encoding = encoding_of_json(start if any(start) else b"")  # a crash can leave zeros, which show nothing
    file.seek(len(mark))
    if encoding == UTF8:
        return file
    with file:
        return io.BytesIO(file.read().decode(encoding, "replace").encode())


def head(path: str, size: int) -> bytes:
    """The first bytes of a file, or none if it cannot be read: listing a history must not fail for one file."""
    try:
        with opened(path) as file:
            return file.read(size)
    except (OSError, *_NOT_UNPACKED):
        return b""


def _skip_line(file: IO[bytes], piece: bytes) -> None:
    while piece and not piece.endswith(b"\n"):
        piece = file.readline(CHUNK)


def _line_by_line(chunk: bytes, decoder: "Decoder[T]", reading: Reading) -> list[T]:
    decoded: list[T] = []
    lines = chunk.split(b"\n")
    for number, line in enumerate(lines, 1):
        try:
            decoded += decoder.decode_lines(line)
            continue
        except UNREADABLE:
            pieces = [_mended(piece) for piece in line.split(b"\0") if piece]
        lost = sum(not _recover(piece, decoder, decoded) for piece in pieces)
        # Only the file's last line has no newline. If it opens like a record, the client is still writing it.
        if lost and not (number == len(lines) and line.startswith(b"{")):
            reading.damaged_lines += 1
    return decoded


def _recover(line: bytes, decoder: "Decoder[T]", decoded: list[T]) -> bool:
    """Adds the whole records of a line to `decoded`, and says whether nothing was lost."""
    try:
        decoded += decoder.decode_lines(line)
        return True
    except UNREADABLE:
        starts = [found.start() for found in _RECORD_START.finditer(line, 1)][:RESTARTS]
    for start in starts:
        beside = [row for part in (line[:start], line[start:]) if (row := value(part, decoder)) is not None]
        if beside:
            decoded += beside
            break
    return False


def _mended(data: bytes) -> bytes:
    """With a replacement character for each byte that is not UTF-8 and each half of a surrogate pair."""
    data = data.removeprefix(codecs.BOM_UTF8).decode(errors="replace").encode()
    return _ESCAPE.sub(lambda found: rb"\ufffd" if found[1] else found[0], data)
