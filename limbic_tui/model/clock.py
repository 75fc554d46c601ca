"""Times as the ledger writes them: ISO 8601 in UTC with milliseconds, which sorts as text."""

from datetime import UTC, datetime

EPOCH = datetime.fromtimestamp(0, UTC)


def now() -> datetime:
    return datetime.now(UTC)


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def stamp_at(seconds: float) -> str:
    """For a time as the hook and the file system give it."""
    return stamp(datetime.fromtimestamp(seconds, UTC))


def moment(text: str) -> datetime:
    """The time that a stamp names. One that cannot be read is older than all others."""
    try:
        parsed = datetime.fromisoformat(text)
    except ValueError:
        return EPOCH
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)


def after(earlier: str, now: str) -> str:
    """`now`, or just after `earlier` if that came from a clock that is ahead."""
    return now if now > earlier else earlier + "+"
