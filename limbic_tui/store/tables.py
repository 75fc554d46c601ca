"""The ledger's tables, and the schema that describes them."""

from typing import Any

import msgspec

from limbic_tui.model.course import Course, Guess
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure, Stop
from limbic_tui.model.memory import Memory, Recall
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.record import Record
from limbic_tui.model.session import Session
from limbic_tui.store.documents import FORMAT
from limbic_tui.store.shard import META

TABLES: dict[str, type[Record]] = {
    kind.TABLE: kind for kind in (Session, Event, Exposure, Stop, Outcome, Memory, Recall, Course, Guess)
}


def schema() -> dict[str, Any]:
    """A JSON Schema for one shard. `ledger/schema.json` is this, and a test keeps it so."""
    records, definitions = msgspec.json.schema_components(list(TABLES.values()))
    version = {"type": "object", "properties": {"version": {"const": FORMAT}}, "required": ["version"]}
    tables = {META: version} | dict(zip(TABLES, records, strict=True))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "One month of limbic's ledger: TinyDB tables of numbered records",
        "type": "object",
        "properties": {name: {"type": "object", "additionalProperties": row} for name, row in tables.items()},
        "required": [META],
        "$defs": definitions,
    }
