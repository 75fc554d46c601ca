"""Chains: corrective prompts in a row."""

from collections.abc import Iterable

from msgspec.structs import replace

from limbic_tui.model.event import Event


def chained(events: Iterable[Event]) -> list[Event]:
    """The events of one session, in order and with `chain` set.

    What nobody typed neither extends nor ends a chain. Nor does a rewound prompt, since another took its place.
    """
    result = []
    length = 0
    for event in sorted(events, key=lambda event: (event.order, event.ts, event.id)):
        counts = event.typed and not event.rewound
        if counts:
            length = length + 1 if event.corrective else 0
        position = length if counts else 0
        result.append(event if event.chain == position else replace(event, chain=position))
    return result
