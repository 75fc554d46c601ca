"""Reads and writes JSON without the `json` module, which is too slow to import in the hook."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Data = dict[str, Any]


class _Decoding:
    """What the C scanner asks of a decoder."""

    strict = False
    object_hook = object_pairs_hook = None
    array_hook = None  # since Python 3.15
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
