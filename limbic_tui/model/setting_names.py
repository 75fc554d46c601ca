"""Finds a setting by the name that the person typed, and says what it means."""

from typing import get_args, get_type_hints

import msgspec

from limbic_tui.model.config import Config
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.spelling import closest


def describe(key: str) -> str:
    meta: msgspec.Meta = get_args(get_type_hints(Config, include_extras=True)[key])[1]
    return meta.description or ""


def setting_name(key: str) -> str:
    name = key.strip().lower().replace("-", "_")
    if name not in Config.__struct_fields__:
        near = closest(name, Config.__struct_fields__)
        raise LimbicError(
            f"There is no setting called {key!r}.",
            f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(Config.__struct_fields__)}.",
        )
    return name
