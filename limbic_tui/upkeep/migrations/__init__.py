"""Brings a home or a pack of an earlier format up to today's.

To add a step, write its function in a module of this folder and append it to `STEPS`. A step must be safe to run
again, on data that it has changed in part or in full: a home is marked as migrated only after the last step.
"""

from collections.abc import Callable
from typing import NamedTuple

from limbic_tui.model.errors import LimbicError
from limbic_tui.store.home import Home
from limbic_tui.store.pack import PackData
from limbic_tui.upkeep.migrations.missed_secrets import redact_home, redact_pack
from limbic_tui.upkeep.migrations.rule_state import type_journalled_state


class Step(NamedTuple):
    format: int  # the format that it leads to. It runs on everything older
    home: Callable[[Home], None] | None = None  # runs under the lock
    pack: Callable[[PackData], None] | None = None  # changes the data in place, and never the pack's file


STEPS = [
    Step(2, home=type_journalled_state),
    Step(2, home=redact_home, pack=redact_pack),
]


def migrate_home(home: Home) -> None:
    """A home that cannot be written to, as when it is read-only or the disk is full, is left to be read as it is."""
    try:
        with home.lock():
            found = home.format()  # another limbic may have migrated it while this one waited
            for step in STEPS:
                if step.home and found < step.format:
                    step.home(home)
            home.mark_migrated()
    except LimbicError as error:
        if not isinstance(error.__cause__, OSError):
            raise


def migrate_pack(data: PackData) -> PackData:
    for step in STEPS:
        if step.pack and data["version"] < step.format:
            step.pack(data)
    return data
