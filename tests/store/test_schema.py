import json

from limbic_tui.model.shipped import shipped
from limbic_tui.store.tables import schema


def test_the_shipped_schema_is_current():
    """`python scripts/schema.py` writes it again."""
    assert json.loads((shipped("ledger") / "schema.json").read_text(encoding="utf-8")) == json.loads(
        json.dumps(schema())
    )
