"""What every row of the ledger has."""

from typing import ClassVar

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A row of the table `TABLE`, kept in the shard of its month.

    `ts` never changes once a record is stored. Forgetting a session or a project removes every record that names it.
    """

    TABLE: ClassVar[str]

    id: str
    ts: str
    session: str = ""
    project: str = ""
