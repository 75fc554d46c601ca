"""The header keys under which limbic keeps its own state in a rule file, and their conversion to `Rule`'s fields."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import msgspec

from limbic_tui.model.rule import Link, Rule, Seal, Section


class _Key(NamedTuple):
    field: str
    read: Callable[[Any], object]  # raises ValueError for a value that limbic did not write
    write: Callable[[Any], object] = msgspec.to_builtins


def _text(value: object) -> str:
    return msgspec.convert(value, str)


def _seal(value: object) -> Seal:
    miner, mark = _text(value).split(" ")
    return Seal(miner, mark)


def _link(value: object) -> Link:
    name, content = _text(value).rsplit(" ", 1)
    return Link(name, content)


_KEYS = {
    "mined": _Key("seal", _seal, lambda seal: f"{seal.miner} {seal.mark}"),
    "shared": _Key("link", _link, lambda link: f"{link.name} {link.content}"),
    "section": _Key("section", partial(msgspec.convert, type=Section)),
    "file": _Key("graduated_to", _text),
    "tested_since": _Key("tested_since", _text),
    "inherited": _Key("inherited", partial(msgspec.convert, type=dict[str, str])),
}
STATE_FIELDS = frozenset(key.field for key in _KEYS.values())


def state_fields(keys: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that these header keys give. What is not limbic's own, by its name or its form, goes to `extra`."""
    fields, extra = {}, dict(keys)
    for name, key in _KEYS.items():
        if name in keys:
            with suppress(ValueError):
                fields[key.field] = key.read(keys[name])
                del extra[name]
    return fields | {"extra": extra}


def state_keys(rule: Rule) -> dict[str, Any]:
    """The reverse of `state_fields`: the rule's `extra` and limbic's own state, as its header has them."""
    own = {name: key.write(value) for name, key in _KEYS.items() if (value := getattr(rule, key.field))}
    return rule.extra | own
