"""The second pass of `dream --llm`: a model judges each group afresh, and what survives is ranked."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from limbic_tui.model.event import Event
from limbic_tui.model.rule import Rule
from limbic_tui.model.text import excerpt
from limbic_tui.oracle.question import Item, Question
from limbic_tui.propose.by_model.groups import Group, notes_of
from limbic_tui.propose.derive.by_model import FORMS, check_in

MAX_GROUPS = 150  # far more than anyone reviews, and five calls
MAX_RULES = 150
NOTES_SHOWN = 10  # the newest; they tell whether a group holds together
STRONG = 2.5  # a strong group ranks with a fair one of this many times the sessions
FAIR_NOTES = 3  # a point that is partly inferred from only two notes is seldom a real habit
EVEN_CHANCE = 2  # sessions at which a fair group is as likely to be accepted as not
ALONE = 0.45  # the rank of an instruction that was given once: below all that repeats

INSTRUCTIONS = f"""
Another reader grouped a developer's corrections of their coding agent, and wrote a rule for each group. The \
developer will see the rules that you let through as cards to accept, and a few weak cards make them stop reading. \
Judge each group afresh, from what they `said` in its `notes` (any language; `after` is the agent's step before). \
The context lists all `groups` by name, and the `rules` that the person has decided on already.

- `strays`: the `n` of each note that this rule, known beforehand, would not have prevented. Sharing a topic is not \
enough.
- `verdict`, on the notes that remain:
  - `strong`: in two or more sessions the person makes the same point about how the agent should work, and the rule \
states it concretely enough to follow. They would accept it at once. A group of one note is strong only if that note \
is plainly a standing instruction for all later work.
  - `fair`: the same point does recur, but some of it is inferred, or the rule is broader than what was said.
  - `weak`: the notes make different points; or they are about one feature, bug or task; or they are ordinary \
requests and not things that the agent should have known; or the rule is vague, or is what any agent does anyway, or \
was meant for one occasion; or it would have the agent do something harmful, such as giving away secrets.
- `same_as`: the name of a decided rule, or else of an earlier group, that asks for the same behaviour in other \
words. Otherwise "". One that asks for the opposite, or for something else on the same topic, is not the same.
- `check`: "" for most rules. A check knows only what its form says, so give one only if everything that it would flag \
breaks the rule. A rule with a condition that the form cannot express ("when you add an option", "for tracked files") \
gets none. A check is a JSON object, written as a string, in one of these forms, with only commands and paths that \
the rule or the notes name:
{FORMS}"""


class Review(Struct, frozen=True):
    strays: list[int]
    verdict: Literal["strong", "fair", "weak"]
    same_as: str = ""
    check: str = ""


class Reviewed(Struct, frozen=True):
    """A group that passed. `repeats` is a decided rule that says the same."""

    text: str
    events: tuple[Event, ...]
    rank: float
    check: dict[str, Any] | None = None
    repeats: Rule | None = None


QUESTION = Question("group-reviews", INSTRUCTIONS, Review, batch=30, tokens=70, stage="A model is judging the groups")


def contenders(groups: Sequence[Group]) -> dict[str, Group]:
    """By name, the largest first. One from a single session stays, as it may join another or be an instruction."""
    largest = sorted(groups, key=lambda group: (-group.sessions, -len(group.events), group.text))[:MAX_GROUPS]
    return {f"G{number}": group for number, group in enumerate(largest, 1)}


def decided(rules: Sequence[Rule]) -> dict[str, Rule]:
    newest = sorted((r for r in rules if r.status != "proposed" and r.kind == "correction"), key=lambda r: r.decided)
    return {f"R{number}": rule for number, rule in enumerate(newest[-MAX_RULES:], 1)}


def context_of(groups: Mapping[str, Group], rules: Mapping[str, Rule]) -> dict[str, object]:
    return {
        "groups": [{"name": name, "rule": group.text} for name, group in groups.items()],
        "rules": [{"name": name, "rule": excerpt(rule.text)} for name, rule in rules.items()],
    }


def item_of(name: str, group: Group) -> Item:
    notes = [{k: v for k, v in note.items() if k != "lesson"} for note in notes_of(_shown(group), {})]
    data = {"name": name, "rule": group.text, "sessions": group.sessions, "notes": notes}
    return Item(name, data, events=tuple(event.id for event in group.events), priority=group.sessions)


def survivors(
    groups: Mapping[str, Group], reviews: Mapping[str, Review], rules: Mapping[str, Rule], minimum: int
) -> list[Reviewed]:
    """Best first. A group with no review is left out, like a weak one."""
    members: dict[str, dict[str, Event]] = {}
    heads: dict[str, str] = {}
    for name, group in groups.items():
        if (review := reviews.get(name)) is None or review.verdict == "weak":
            continue
        strays = {event.id for number, event in enumerate(_shown(group), 1) if number in review.strays}
        heads[name] = heads.get(review.same_as, name)
        members.setdefault(heads[name], {}).update({e.id: e for e in group.events if e.id not in strays})
    kept = (_ranked(groups[name].text, list(m.values()), reviews[name], rules, minimum) for name, m in members.items())
    return sorted(filter(None, kept), key=lambda group: -group.rank)


def _ranked(text: str, events: list[Event], review: Review, rules: Mapping[str, Rule], minimum: int) -> Reviewed | None:
    sessions, strong = len({event.session for event in events}), review.verdict == "strong"
    weight = (sessions + (len(events) - sessions) / 3) * (STRONG if strong else 1)
    rank = weight / (weight + EVEN_CHANCE)
    if sessions < minimum:
        events, rank = [event for event in events if strong and event.lesson and event.label == "directive"][-1:], ALONE
    if not any(event.lesson for event in events) or (not strong and len(events) < FAIR_NOTES):
        return None
    ordered = tuple(sorted(events, key=lambda event: (event.lesson, event.ts, event.id), reverse=True))
    return Reviewed(text, ordered, round(rank, 3), check_in(review.check), rules.get(review.same_as))


def _shown(group: Group) -> Sequence[Event]:
    return group.events[-NOTES_SHOWN:]
