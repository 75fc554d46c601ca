from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.memory.search.when import span_in
from limbic_tui.model.clock import stamp

NOW = datetime(2026, 3, 18, 12, tzinfo=UTC)
MOMENTS = st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1), timezones=st.just(UTC))
PIECES = (
    "last past this in since on a few 0 3 999 day weeks month years ago may 2026 2026-13-45 today LAST ſix 上周 ı \n"
)


def holds(words, moment, now=NOW):
    span, _ = span_in(words, now)
    return span.start <= stamp(moment) <= span.end


@pytest.mark.parametrize(
    ("words", "inside", "outside"),
    [
        ("today", 0, 2),
        ("yesterday", 1, 0),
        ("last week", 8, 20),
        ("past 3 days", 2, 4),
        ("two months ago", 60, 5),
        ("in February", 30, 1),
        ("in December", 95, 30),
        ("on 2026-03-10", 8, 7),
        ("since 2026-03", 3, 30),
        ("上周的队列", 8, 20),
    ],
)
def test_spans(words, inside, outside):
    assert holds(words, NOW - timedelta(inside)) and not holds(words, NOW - timedelta(outside))


def test_the_rest_of_the_query_is_left():
    assert span_in("queue last week errors", NOW)[1].split() == ["queue", "errors"]
    assert span_in("the last migration may fail", NOW) == (None, "the last migration may fail")


@given(st.lists(st.sampled_from(PIECES.split(" "))).map(" ".join) | st.text(), MOMENTS)
def test_any_query_gives_no_span_or_one_in_order(query, now):
    span, _ = span_in(query, now)
    assert span is None or span.start <= span.end


@given(st.integers(1, 999), st.integers(2020, 2040), st.integers(1, 12), st.integers(1, 28))
def test_so_long_ago_holds_that_day_of_the_calendar(count, year, month, day):
    now = datetime(year, month, day, tzinfo=UTC)
    years_back, month_from_zero = divmod(month - 1 - count, 12)
    assert holds(f"{count} days ago", now - timedelta(days=count), now)
    assert holds(f"{count} weeks ago", now - timedelta(weeks=count), now)
    assert holds(f"{count} months ago", now.replace(year=year + years_back, month=month_from_zero + 1), now)
    assert holds(f"{count} years ago", now.replace(year=year - count), now)
    assert not holds(f"{count + 2} days ago", now, now)


@pytest.mark.parametrize("query", ["laſt ſix weekſ", "in aprİl", "thıs week", "999 years ago"])
def test_odd_letters_and_numbers_are_no_error(query):
    span, rest = span_in(query, NOW)
    assert span or rest == query
