"""Turns an answer's type into the subset of JSON Schema that structured output accepts."""

from typing import Any

import msgspec

# The API refuses bounds and defaults. They still hold, because each answer is validated against its type.
KEPT = frozenset({"type", "enum", "items", "anyOf", "properties", "required"})


def answers_schema(answer: type) -> dict[str, Any]:
    """The JSON Schema of a reply: `{"answers": [{"id": 1, ...the fields of one answer}]}`."""
    whole = msgspec.json.schema(answer)
    one = _plain(whole, whole.get("$defs", {}))
    one["properties"] = {"id": {"type": "integer"}, **one["properties"]}
    one["required"] = ["id", *one["required"]]
    properties = {"answers": {"type": "array", "items": one}}
    return {"type": "object", "properties": properties, "required": ["answers"], "additionalProperties": False}


def _plain(node: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in node:
        return _plain(definitions[node["$ref"].rpartition("/")[2]], definitions)
    plain = {key: value for key, value in node.items() if key in KEPT}
    if "enum" in plain and all(isinstance(value, str) for value in plain["enum"]):
        plain["type"] = "string"
    if "items" in plain:
        plain["items"] = _plain(plain["items"], definitions)
    if "anyOf" in plain:
        plain["anyOf"] = [_plain(choice, definitions) for choice in plain["anyOf"]]
    if "properties" in plain:
        plain["properties"] = {name: _plain(value, definitions) for name, value in plain["properties"].items()}
        plain["additionalProperties"] = False
    return plain
