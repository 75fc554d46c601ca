"""Packs, as they are written and merged."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbic_tui.api.views import Json

if TYPE_CHECKING:
    from limbic_tui.sharing.merge import Merged
    from limbic_tui.sharing.pack import Packed


def pack_view(packed: Packed) -> Json:
    return {"file": packed.file, "records": packed.records, "rules": packed.rules}


def merge_view(merged: Merged) -> Json:
    return {
        "records": merged.records,
        "rules": merged.rules,
        "in_force": merged.in_force,
        "out_of_force": merged.out_of_force,
        "forgotten": merged.forgotten,
        "not_kept": [{"rule": e.rule, "part": e.part, "value": e.value, "here": e.here} for e in merged.lost],
        "left_out": merged.left_out,
    }
