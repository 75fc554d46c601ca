"""Recognises a rule's lesson in other words: in a later prompt, or in another sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from limbic_tui.model.event import MAY_TEACH, Event
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.text.catalogue import families, family_of, opposed, recognise
from limbic_tui.text.clauses import clauses
from limbic_tui.text.remarks import Remark, belief, remark
from limbic_tui.text.same import same_instruction
from limbic_tui.text.similarity import Rarity, Vector, dot
from limbic_tui.text.stance import Stance, contrary, stance

SAME = 0.5  # likeness from which two texts teach the same thing
TEACHING = 0.2  # a prompt that corrects nothing must be this likely a lesson to count as a repeat
MOST_QUOTES = 20  # of one rule that a prompt is compared with
_OBJECTING = frozenset({"never", "why", "again", "instead", "remove", "too", "wrong", "unasked"})
_PATH = re.compile(r"[\w.-]+(?:/[\w.-]*)+")


class Lesson(NamedTuple):
    """What a rule teaches, in the forms that can be compared."""

    text: str
    families: frozenset[str]
    stance: Stance
    wording: Vector
    quotes: list[Vector]


def lesson_of(text: str, rarity: Rarity, family: str = "", quotes: Sequence[str] = ()) -> Lesson:
    """Reads a rule's sentence. One from the catalogue has its own family, and any other those that its cues name."""
    said = clauses(text)
    named = frozenset({family}) if family in families() else _by_wording(text) or recognise(said)
    quoted = [rarity.vector([t for c in clauses(quote) for t in c.terms]) for quote in quotes[:MOST_QUOTES]]
    return Lesson(text, named, stance(text), rarity.vector([term for c in said for term in c.terms]), quoted)


def taught_by(rule: Rule, rarity: Rarity) -> Lesson:
    return lesson_of(rule.text, rarity, family_of(rule), [quote.text for quote in rule.evidence])


def contradicts(one: Lesson, other: Lesson) -> bool:
    if one.families and other.families:
        return any(opposed(a, b) for a in one.families for b in other.families)
    return contrary(one.stance, other.stance)


def paraphrases(one: Lesson, other: Lesson) -> bool:
    """Whether two lessons teach the same.

    Unless they are plainly one instruction, their families decide where both have one. Otherwise their words do, or
    those of most of the other's evidence.
    """
    if same_instruction(one.text, other.text):
        return True
    if one.families and other.families:
        return bool(one.families & other.families) and not contradicts(one, other)
    echoes = sum(_alike(quote, one) for quote in other.quotes)
    alike = dot(one.wording, other.wording) >= SAME or 2 * echoes > len(other.quotes)
    return alike and not contradicts(one, other)


def says(read: Remark, vector: Vector, lesson: Lesson) -> bool:
    """Whether a prompt gives the lesson, and not its opposite."""
    if read.families and lesson.families:
        return bool(read.families & lesson.families)
    if not lesson.stance.wanted and lesson.stance.shunned and read.moods.isdisjoint(_OBJECTING):
        return any(dot(vector, quote) >= SAME for quote in lesson.quotes)  # to name a banned thing is not to ban it
    if _alike(vector, lesson):
        return not contrary(stance(read.event.text), lesson.stance)
    if lesson.stance.shunned.isdisjoint(vector):
        return False
    said = stance(read.event.text)  # a long prompt is like nothing, but may still ban and ask for the same two things
    return bool(said.shunned & lesson.stance.shunned and said.wanted & lesson.stance.wanted)


def _alike(vector: Vector, lesson: Lesson) -> bool:
    return any(dot(vector, known) >= SAME for known in (lesson.wording, *lesson.quotes))


def repeats(rules: Sequence[Rule], events: Iterable[Event]) -> dict[str, list[Event]]:
    """For every rule, the prompts in its scope that give its correction again, without its own evidence.

    Only tests that began in format 1 count their misses so. Everything else asks `given.prompts_giving`.
    """
    reads = [remark(event) for event in events if corrects(event)] if rules else []
    rarity = Rarity(read.terms for read in reads)
    found: dict[str, list[Event]] = {rule.id: [] for rule in rules}
    lessons = [taught_by(rule, rarity) for rule in rules]
    cited = [set(rule.evidence_ids) for rule in rules]
    index = _index(lessons)
    for read in reads:
        event, vector = read.event, rarity.vector(read.terms)
        keys = (*vector, *read.families, *(path.split("/")[0] + "/" for path in _PATH.findall(event.step)))
        for at in {at for key in keys for at in index.get(key, ())}:
            if rules[at].scope not in (GLOBAL, event.project) or event.id in cited[at]:
                continue
            if says(read, vector, lessons[at]) or misplaced(read, rules[at]):
                found[rules[at].id].append(event)
    return found


def corrects(event: Event) -> bool:
    """Whether a prompt may be a miss. The person's word that it is no lesson settles it."""
    if event.person:
        return event.lesson
    return event.typed and (event.label in MAY_TEACH or belief(event) >= TEACHING)


def misplaced(read: Remark, rule: Rule) -> bool:
    """Whether a complaint such as "wrong folder again" answers an edit that went against a rule's path."""
    edited = _PATH.search(read.event.step)
    if not edited or "#place" not in read.terms or not read.moods & {"wrong", "again"}:
        return False
    folders = [path for path in _PATH.findall(rule.text) if path.split("/")[0] == edited[0].split("/")[0]]
    forbidden = any("never" in c.places for c in clauses(rule.text))
    return bool(folders) and forbidden == any(edited[0].startswith(folder.rstrip(".")) for folder in folders)


def _by_wording(text: str) -> frozenset[str]:
    return frozenset(name for name, family in families().items() if text == family.text)


def _index(lessons: Sequence[Lesson]) -> dict[str, set[int]]:
    index = defaultdict(set)
    for at, lesson in enumerate(lessons):
        tops = (path.split("/")[0] + "/" for path in _PATH.findall(lesson.text))
        for key in (*lesson.families, *lesson.wording, *tops, *(term for quote in lesson.quotes for term in quote)):
            index[key].add(at)
    return index
