"""Decides which memories an agent may be given, by the hook and by every command alike.

What would give away a rule under test is kept from both arms. Memory then adds nothing to either, and no caller has to
know a session's arm.
"""

from collections.abc import Iterable

from limbic_tui.model.holdout_share import share_of
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.store.home import Home
from limbic_tui.text.catalogue import family_of
from limbic_tui.text.features import features
from limbic_tui.text.match import MOST_QUOTES
from limbic_tui.text.same import share_subject

REFUSED = ("rejected", "retired")
AS_RULES = ("learned", "chain")  # topics that reach an agent as a rule from the Inbox, and not as a memory


class _Subject:
    """What a rule under test is about."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._families = {family_of(rule), *features(rule.text).families}
        self._wordings = [rule.text, *(quote.text for quote in rule.evidence[:MOST_QUOTES])]

    def comes_up_in(self, text: str) -> bool:
        """Far looser than what counts as a repeat of the rule: a memory withheld in error costs little."""
        near = any(share_subject(text, wording) for wording in self._wordings)
        return near or not self._families.isdisjoint(features(text).families)


class Screen:
    def __init__(self, tested: Iterable[Rule], rules: Iterable[Rule] = ()) -> None:
        """`tested` are the rules that some sessions are held out of, and `rules` all that the person has."""
        self.tested = list(tested)
        barred = [*self.tested, *(rule for rule in rules if rule.status in REFUSED)]
        # A strategy's evidence only points at sessions. What gives it away is the names that it ties together.
        self._cited = {id: rule for rule in barred if rule.kind != "strategy" for id in rule.evidence_ids}
        self._strategies = [(rule, rule.text.split("`")[1::2]) for rule in barred if rule.kind == "strategy"]
        self._subjects = [_Subject(rule) for rule in self.tested]

    def deliverable(self, memory: Memory, project: str | None = None) -> bool:
        """Whether an agent may be given a memory. `project` is where, if that is known."""
        return not waits(memory) and self.rule_behind(memory, project) is None

    def rule_behind(self, memory: Memory, project: str | None = None) -> Rule | None:
        """A rule under test or turned down that the memory is evidence for, or one under test that it speaks of."""
        if rule := next(filter(None, map(self._cited.get, (memory.id, *memory.sources))), None):
            return rule
        for rule, names in self._strategies:
            if _in_scope(rule, memory, project) and _repeats(memory, names):
                return rule
        for subject in self._subjects:
            if _in_scope(subject.rule, memory, project) and any(map(subject.comes_up_in, _told(memory))):
                return subject.rule
        return None


def under_test(home: Home) -> list[Rule]:
    """The rules that some sessions are held out of."""
    config = home.config()
    return [rule for rule in home.rules.all() if rule.status == "accepted" and share_of(rule, config)]


def screen_of(home: Home) -> Screen:
    return Screen(under_test(home), home.rules.all())


def waits(memory: Memory) -> bool:
    """Whether it is the Inbox that decides if an agent hears this."""
    return memory.topic in AS_RULES and not memory.vouched


def _told(memory: Memory) -> list[str]:
    """All that an agent is told of it: as a whole, and each field alone, since other words can drown a short one."""
    fields = [text for text in (memory.text, memory.why, memory.who) if text]
    named = [path for path in memory.files if path not in memory.text]
    return list(dict.fromkeys([" ".join([*fields, *named]), *(text for text in fields if " " in text), memory.text]))


def _in_scope(rule: Rule, memory: Memory, project: str | None) -> bool:
    return project is None or rule.scope in (GLOBAL, project, memory.project)


def _repeats(memory: Memory, names: list[str]) -> bool:
    """Whether limbic saw in one case what a strategy says of many. A workflow names the check, and not its folder."""
    told = names[-1:] if memory.topic == "workflow" else names
    return memory.by == "limbic" and len(names) > 1 and all(name in f"{memory.text} {memory.output}" for name in told)
