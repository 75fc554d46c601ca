"""Memory: what limbic has kept, strongest first. The filter is the same recall that an agent gets."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from limbic_tui.console.drawing.content import BAD, BOLD, GOOD, MUTED, WARN, Part, ago, joined, minute, sentence, text
from limbic_tui.console.drawing.page import Line, Page, aside, field, heading, paragraphs
from limbic_tui.console.evidence.lists import session_at
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import no_history, offer, state
from limbic_tui.console.views.view import Entry, Listing, View
from limbic_tui.history.records import records
from limbic_tui.memory import memories
from limbic_tui.memory.lines import whose
from limbic_tui.memory.memories import Shown
from limbic_tui.memory.merged import viewed
from limbic_tui.memory.recall import recall
from limbic_tui.memory.screen import REFUSED, screen_of, waits
from limbic_tui.model.memory import Memory
from limbic_tui.model.project import project_name
from limbic_tui.model.text import SHORT_ID, count

RESULTS = 50  # of a search
BAR = 8  # cells
COLUMN = 60  # cells; a wider list has its facts at the right of the text, where they line up from the end
_SIGNALS = {
    "surprise": "unexpected",
    "novelty": "names something new",
    "arousal": "stressed, or hard-won",
    "reward": "settles something",
    "conflict": "rules something out",
}
_AUTHORS = {"person": "you", "agent": "the agent", "limbic": "limbic"}


class Row(NamedTuple):
    memory: Memory
    shown: Shown


class Memories(View[Row]):
    title = "Memories"
    help = (
        "Decisions, preferences and fixes from your sessions, and what you or the agent retained. / searches them and "
        "your lessons, also by time, as in 'last week'. tab moves onto a link or a conflict, and enter follows it."
    )
    row_height = 4
    keys = ("filter", "pin", "edit", "accept", "forget", "new rule", "all rules")
    _data: Data

    def __init__(self, around: Memory | None = None) -> None:
        self._around = around
        if around:
            self.title, self.start = "Linked", around.id

    def load(self, data: Data) -> Listing[Row]:
        self._data, past = data, memories.past(data.home)
        own = memories.memories(data.home, data.project)
        if self._around:
            near = {self._around.id, *past.links(self._around), *self._around.against}
            own = [memory for memory in own if memory.id in near or self._around.id in memory.against]
        rows = [Row(memory, memories.shown(memory, past)) for memory in own]
        rows.sort(key=lambda row: (row.memory.pinned, row.shown.strength, row.memory.last), reverse=True)
        if rows:
            return Listing(rows, note="Memories fade only on days of work on their project.")
        if not data.sessions():
            return Listing((), no_history(data))
        hint = aside('No session held a decision or a fix worth keeping. `limbic retain "..."` stores a fact.')
        return Listing((), state("No memories yet.", hint, offer("filter", "search the lessons that you typed")))

    def search(self, query: str) -> Sequence[Row]:
        found = recall(self._data.home, query, self._data.project, RESULTS, screened=False)
        return [Row(match.memory, shown) for match, shown in zip(found.matches, found.results, strict=True)]

    def key(self, row: Row) -> str:
        return row.memory.id

    def words(self, row: Row) -> str:
        return row.memory.text

    def caption(self, row: Row) -> str:
        return f"{row.memory.topic} {row.memory.id[:SHORT_ID]}"

    def about(self, row: Row) -> tuple[object, ...]:
        return (row.memory,)

    def label(self, action: str, row: Row) -> str:
        labels = {
            "filter": "recall",
            "accept": "approve" if row.memory.unapproved else "",
            "pin": "unpin" if row.memory.pinned else "pin",
        }
        return labels.get(action, action)

    def draw(self, row: Row, width: int) -> Entry:
        memory = row.memory
        flags = (
            ("pinned" if memory.pinned else "", GOOD),
            ("! contradicted" if memory.against else "", BAD),
            ("! file gone" if row.shown.missing_files and memory.kind == "fact" else "", WARN),
            ("unapproved" if memory.unapproved else "", WARN),
        )
        age = ago(memory.last, self._data.home.now()).removesuffix(" ago")
        facts = ((memory.basis, MUTED), (f"{age:>4}", MUTED))
        return Entry(memory.text, joined((*flags, *facts) if width > COLUMN else (*facts, *flags), "  "))

    def page(self, data: Data, row: Row) -> Page:
        memory, known = row.memory, {each.id: each for each in viewed(records(data.home, Memory)) if each.text}
        against = [each for each in known.values() if memory.id in each.against and not each.into]
        later = [known[id] for id in memory.against if id in known]
        return paragraphs(
            [Line(sentence(memory.text))],
            _fields(data, row),
            _related("Contradicted by", later, "pin this one if both are true"),
            _related("Contradicts", against),
            _related(
                "Linked", [known[id] for id in row.shown.links if id in known and known[id] not in (*later, *against)]
            ),
            _merged([each for each in known.values() if each.into == memory.id]),
            _sources(data, memory),
        )


def _fields(data: Data, row: Row) -> Page:
    memory, shown = row
    filled = round(BAR * shown.strength)
    term = "pinned" if memory.pinned else "long-term" if shown.long_term else "short-term"
    author = _AUTHORS.get(memory.by, "") + (", approved by you" if memory.approved else "")
    if memory.unapproved:
        author = (author if memory.by == "agent" else whose(memory.by, memory.topic)) + ", not approved"
    confidence = f", confidence {memory.confidence:.2f}" if shown.confidence else ""
    later = f", and in {count(memory.sessions - 1, 'later session')}" if memory.sessions > 1 else ""
    values: dict[str, Part] = {
        "Matched": "; ".join(shown.matched),
        "Near copies": f"{len(shown.copies):,}, not listed" if shown.copies else "",
        "Kind": "a prompt of yours" if shown.is_prompt else f"{memory.kind}, {memory.basis}" + confidence,
        "Strength": text("█" * filled, ("░" * (BAR - filled), MUTED), f" {shown.strength:.2f}, {term}"),
        "Words of": f"{author} ({memory.who})" if memory.who else author,
        "Where": project_name(memory.project) if memory.project else "every project",
        "When": minute(memory.ts) + later,
        "Why": memory.why,
        "Kept because": "; ".join(_SIGNALS.get(name, name) for name in memory.signals),
        "Tool printed": memory.output,
        "Files": joined((path + " (gone)", WARN) if path in shown.missing_files else path for path in memory.files),
        "Recalled": f"{count(shown.recalled, 'time')}, used {shown.used}" if shown.recalled else "",
        "Withheld": _withheld(data, memory),
    }
    return [field(name, value) for name, value in values.items() if value]


def _withheld(data: Data, memory: Memory) -> str:
    if rule := screen_of(data.home).rule_behind(memory, memory.project or None):
        tested = f"while {rule.id} is being tested"
        return f"from agents {f'since {rule.id} was {rule.status}' if rule.status in REFUSED else tested}"
    return "from agents, who get it as a rule if you accept that" if waits(memory) else ""


def _related(title: str, others: Sequence[Memory], hint: str = "") -> Page:
    def around(other: Memory) -> View[Any]:
        return Memories(other)

    lines = [
        Line(other.text, lead=(f"{other.ts[:10]}  ", MUTED), most=2, opens=partial(around, other)) for other in others
    ]
    return [heading(title, (hint, MUTED)), *lines] if lines else []


def _merged(parts: Sequence[Memory]) -> Page:
    lines = [Line(part.text, lead=(f"{part.ts[:10]}  ", MUTED), most=2) for part in parts]
    return [heading("Merged into it"), *lines] if lines else []


def _sources(data: Data, memory: Memory) -> Page:
    events = (
        data.find(memory.sources) or [e for e in data.timelines().get(memory.session, ()) if e.ts <= memory.ts][-1:]
    )
    lines = [
        Line(
            event.text or (event.kind, BOLD),
            lead=(f"{event.ts[:10]}  ", MUTED),
            most=2,
            opens=partial(session_at, event),
        )
        for event in events
    ]
    return [heading("Source", ("your prompt at the time", MUTED)), *lines] if lines else []
