"""Finds requests that are only repeated. They teach the agent nothing, and a slash command would save typing them."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence

from msgspec import Struct

from limbic_tui.model.event import Event
from limbic_tui.model.rule import new_id
from limbic_tui.text.clauses import clause, length

LEAST_SESSIONS = 3
LEAST_WORDS = 4  # a shorter request is as quick to type as a command's name
MOST_REQUESTS = 5


class Request(Struct, frozen=True):
    """`name` is a name for the command, and `text` the wording that was used most."""

    name: str
    text: str
    times: int
    sessions: int


def repeated_requests(
    events: Sequence[Event], conversations: Mapping[str, str], cited: Container[str]
) -> list[Request]:
    """Those that would save most typing first. Requests with the same terms, in any order, are one."""
    plain = [
        e for e in events if e.typed and e.via == "typed" and e.label in ("neutral", "accept") and e.id not in cited
    ]
    times = Counter(hash(_words(event)) for event in plain)  # most were said once, and need no copy of their text
    by_text = defaultdict(list)
    for event in plain:
        if times[hash(text := _words(event))] > 1:
            by_text[text].append(event)
    by_terms: dict[frozenset[str], list[Event]] = defaultdict(list)
    for text, same in sorted(by_text.items(), key=lambda item: -len(item[1])):
        if len(same) > 1 and length(text) >= LEAST_WORDS and len(terms := frozenset(clause(text).terms)) > 1:
            by_terms[terms] += same
    found = []
    for same in by_terms.values():
        sessions = len({conversations.get(event.session, event.session) for event in same})
        if sessions >= LEAST_SESSIONS:
            found.append(Request("-".join(new_id(same[0].text, ()).split("-")[:4]), same[0].text, len(same), sessions))
    return sorted(found, key=lambda request: (-request.sessions * len(request.text), request.text))[:MOST_REQUESTS]


def _words(event: Event) -> str:
    return event.text.lower().rstrip(".!? ")
