"""Write ledger/schema.json from the record types."""

import json
from pathlib import Path

from limbic_tui.store.tables import schema

(Path(__file__).resolve().parent.parent / "ledger" / "schema.json").write_text(
    json.dumps(schema(), indent=1) + "\n", "utf-8", newline="\n"
)
