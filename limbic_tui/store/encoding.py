"""Turns the bytes of a file into text, however an editor saved it. chardet decides what is not UTF-8."""

import codecs
import json
from contextlib import suppress
from typing import NamedTuple

UTF8 = "utf-8"
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Other legacy encodings cannot be told from Windows' usual one in a file of a few lines.
SAVED_BY_PEOPLE = (*_UNICODE, "cp1252")
# Python's "utf-16" and "utf-32" write this machine's byte order, and a file that is written back must keep its own.
_AFTER_MARK = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
}


class Encoding(NamedTuple):
    mark: bytes  # the byte-order mark, if the file has one
    name: str  # of what follows the mark


def encoding_of(data: bytes) -> Encoding:
    """The encoding to read a file in, and to write it back in."""
    if b"\0" not in data and not data.startswith(codecs.BOM_UTF8):
        with suppress(UnicodeDecodeError):  # hardly any text in another encoding is valid UTF-8
            data.decode()
            return Encoding(b"", UTF8)
    import chardet  # slow to import

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=SAVED_BY_PEOPLE, no_match_encoding=UTF8, compat_names=False
    )
    return _with_mark(data, found["encoding"] or UTF8)  # it names none for a text with control characters


def encoding_of_json(data: bytes) -> Encoding:
    """JSON shows its encoding in its first four bytes, even where it has too few words for chardet."""
    return _with_mark(data, json.detect_encoding(data))


def _with_mark(data: bytes, name: str) -> Encoding:
    mark = data[: len("".encode(name))]
    return Encoding(mark, _AFTER_MARK.get(mark, name))


def decode(data: bytes, errors: str = "strict") -> str:
    """A file's text, with LF line ends. Raises ValueError with the cause."""
    mark, encoding = encoding_of(data)
    try:
        return data[len(mark) :].decode(encoding, errors).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, len(mark) + error.start) + 1
        raise ValueError(f"line {line} is not {encoding.upper()} text; save the file as UTF-8") from error
