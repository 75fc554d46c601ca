"""Writes a view as JSON."""

import msgspec


def to_json(view: object) -> str:
    """Raises TypeError for an internal record, whose field names would otherwise become a promise."""
    _refuse_records(view)
    return msgspec.json.encode(view).decode()


def _refuse_records(value: object) -> None:
    if isinstance(value, msgspec.Struct) or hasattr(value, "_fields"):
        raise TypeError(f"{type(value).__name__} is internal: give it a view in limbic_tui.api.views")
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            _refuse_records(part)
