"""What every row of the ledger has."""

from typing import ClassVar

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A row of the table `TABLE`, kept in the shard of its month.

    `ts` never changes once a record is stored. Forgetting a session or a project removes every record that names it.
    """

    TABLE: ClassVar[str]
    REPEATED: ClassVar[tuple[str, ...]] = ()  # fields with few different values, which records share once they are read

    id: str
    ts: str
    session: str = ""
    project: str = ""

    @property
    def born(self) -> str:
        """When it came to be, which tells whether its project was being read then."""
        return self.ts

    @property
    def precedence(self) -> tuple[str | int, ...]:
        """Of two machines' copies of a record, the one for which this is greater stands."""
        return ()
