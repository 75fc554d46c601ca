"""Finds the records that are still whole in a damaged shard."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping

import msgspec

from limbic_tui.model.record import Record
from limbic_tui.store.documents import Damaged, decoded

_OPENING = re.compile(r'"(?:(?P<number>[0-9]{1,12})"\s*:\s*(?=\{)|(?P<table>[a-z]+)"\s*:\s*\{(?=\s*"[0-9]+"\s*:\s*\{))')


def salvage(data: bytes, kinds: Mapping[str, type[Record]]) -> dict[str, dict[str, msgspec.Raw]]:
    """By table and number. A record of a table in `kinds` must be of that type, and any other must have an id."""
    text, scan = data.decode(errors="replace"), json.JSONDecoder().raw_decode
    tables: dict[str, dict[str, msgspec.Raw]] = defaultdict(dict)
    table, last, at = "", 0, 0
    while found := _OPENING.search(text, at):
        at = found.end()
        if found["table"]:
            table, last = found["table"], 0
            continue
        if int(found["number"]) <= last:  # numbers rise within a table, so the next one's name was lost
            table = ""
        last = int(found["number"])
        try:
            at = scan(text, at)[1]
            row = text[found.end() : at].encode()
            decoded(row, kinds.get(table, Record))
        except (ValueError, RecursionError, Damaged):
            continue
        if table:
            tables[table][str(last)] = msgspec.Raw(row)
    return tables
