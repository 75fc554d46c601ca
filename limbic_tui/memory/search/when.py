"""Reads the span of time that a question names, such as "last week"."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from limbic_tui.model.clock import stamp

_DAYS = {"day": 1, "week": 7, "month": 30.44, "year": 365.25}
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "few": 4}
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_SYNONYMS = {
    "last week": "上周|上週|先週|지난 ?주", "this week": "本周|这周|這週|今週|이번 ?주", "yesterday": "昨天|昨日|어제",
    "today": "今天|今日|오늘", "last month": "上个月|上個月|先月|지난 ?달", "recently": "最近|최근",
}  # fmt: skip
_COUNT = rf"(\d{{1,3}}|{'|'.join(_NUMBERS)})"
_SPAN = re.compile(
    rf"(?ai)\b(?:(?P<day>today|yesterday|recently)"
    rf"|(?P<which>this|last|past) (?:{_COUNT} )?(?P<unit>{'|'.join(_DAYS)})s?"
    rf"|(?P<count>{_COUNT}) (?P<ago>{'|'.join(_DAYS)})s? ago|in (?P<month>{'|'.join(_MONTHS)})(?: (?P<year>20\d\d))?"
    r"|(?:(?P<since>since) |on |in )?(?P<date>20\d\d-\d\d(?:-\d\d)?))\b"
)


class Span(NamedTuple):
    words: str
    start: str
    end: str


def span_in(query: str, now: datetime) -> tuple[Span | None, str]:
    """The span, and the query without it. Spans are generous, since people remember times loosely."""
    for english, others in _SYNONYMS.items():
        query = query if query.isascii() else re.sub(others, f" {english} ", query)
    if not (found := _SPAN.search(query)):
        return None, query
    start, end = _bounds(found, now)
    return Span(found[0], start, end), f"{query[: found.start()]} {query[found.end() :]}"


def _bounds(found: re.Match[str], now: datetime) -> tuple[str, str]:
    if found["date"]:
        return found["date"], "9999" if found["since"] else found["date"] + "~"
    if found["month"]:
        month = _MONTHS.index(found["month"].lower()) + 1
        prefix = f"{found['year'] or now.year - (month > now.month)}-{month:02}"
        return prefix, prefix + "~"
    since_midnight = (now - now.astimezone().replace(hour=0, minute=0, second=0, microsecond=0)) / timedelta(days=1)
    if found["day"]:
        spans = {"today": (since_midnight, 0), "yesterday": (since_midnight + 1, since_midnight), "recently": (14, 0)}
        far, near = spans[found["day"].lower()]
    elif found["ago"]:
        unit, count = _DAYS[found["ago"].lower()], _number(found["count"])
        far, near = unit * (count + 1), unit * (count - 1)
    else:  # "last week" may mean the past seven days or the calendar week before this one
        loose = 2 if found["which"].lower() == "last" else 1
        far, near = _DAYS[found["unit"].lower()] * (_number(found[3]) if found[3] else loose), 0
    return stamp(now - timedelta(days=far)), stamp(now - timedelta(days=near)) if near else "9999"


def _number(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS[word.lower()]
