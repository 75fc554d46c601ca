"""Finds and scores the sentences of a prompt or a reply that state a decision, a preference, a note or a cause."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from limbic_tui.detect import salience
from limbic_tui.detect.salience import Salience, of_statement
from limbic_tui.memory.capturing.gates import lines_to_read, may_state
from limbic_tui.model.event import Event
from limbic_tui.model.redact import redact
from limbic_tui.model.text import RECORD_LIMIT, one_line, printable
from limbic_tui.text.prose import own_words, sentences
from limbic_tui.text.remarks import belief

BRIEFING = 1200  # characters from which a prompt is a task's brief, whose "always" holds for that task alone
READ = 8000  # characters of a prompt or a reply that are read
TERSE = 100  # bytes; a shorter finding names its cause and does not explain it

# What a sentence is worth before its wording is weighed. It is kept from `salience.KEEP` on.
STATED = 0.35  # the person's decision or note
WISHED = 0.1  # a preference, which gains a share of the labeller's belief that its prompt is a lesson
BELIEF_SHARE, MOST_BELIEF = 0.6, 0.6
FOUND, BARELY_FOUND = 0.25, 0.1  # the agent's choice or explained cause, and a cause that it only names
FOR_GOOD_GAIN = 0.2
ASIDE_COST = 0.15  # "note ..." is most often an aside on the task at hand
UNPLACED_COST = 0.1
BRIEFING_COST = 0.2
OMISSION_COST = 0.3

_ASIDE = re.compile(r"(?i)note\b")
_MARKUP = re.compile(r"\*\*|^[\s>#*•-]+|^\d+[.)]\s+|\]\([^)\s]*\)|\[(?=[^\]]*\]\()")
_LEAD = re.compile(
    r"(?i)^(?:(?:ok(?:ay)?|yes|yeah|so|also|and|but|oh|hmm+|btw|alright|nvm)[\s,.!]+"
    r"|(?:no|well|great|(?:looks )?good|nice|now|perfect|cool|similarly)(?:[,.!]+| -)\s*)+"
)
_NEXT_STEP = re.compile(r"(?i)(?:let me|let['’]s|i['’](?:ll|m)|now|here)\b")
_UNFINISHED = re.compile(r"[^.。!]$")
_CAUSE_HEADING = re.compile(r"(?i)[#*\s]*(?:the )?root cause[:*\s]*")
_FOR_GOOD = re.compile(
    r"(?i)decision\b|from now on|going forward"
    r"|decided(?: to (?:not )?(?:use|go with|keep|drop|stick|switch|store)| on| that| against)"
)
# A choice that says neither what it is for, nor why, nor against what, makes sense only in its conversation.
_PLACED = re.compile(
    r"(?i)\b(?:for|as|because|since|so|instead|rather|not|over|from|store|standardi[sz]e|throughout|everywhere)\b"
    r"|\b(?:switch\w*|mov\w+|migrat\w+) \S+.* to\b|decid|decision|entschieden"
)
# Something that the project's code left out is in it once it is mended, and nobody needs to remember that it was not.
_OMISSION = re.compile(
    r"(?i)\b(?:(?:was|were|is|are) (?:missing|never)|(?:was|were|did)(?:n['’]t| not)|never \w+ed|forgot|typo)\b"
)


class Scored(NamedTuple):
    text: str
    topic: str
    salience: Salience


def in_prompt(prompt: str, event: Event, named: set[str]) -> Iterator[Scored]:
    """The person's decisions, preferences and notes. `named` holds the names in the session's earlier memories."""
    if not may_state(prompt[:READ]):
        return
    unredacted = sentences(own_words(prompt[:READ])[0])  # redacting is slow, and most prompts end here
    if not any(_topic(_plain(sentence)) for sentence in unredacted if may_state(sentence)):
        return
    for sentence in _own_sentences(prompt):
        if topic := _topic(sentence):
            prior = _prior(sentence, topic, event) - (BRIEFING_COST if len(prompt) > BRIEFING else 0)
            yield Scored(sentence, topic, of_statement(sentence, prior, named, event.surprise))


def plain_facts(prompt: str, known: set[str]) -> list[Scored]:
    """What the person merely states, other than the `known` sentences. It is of use to the same session alone."""
    facts = (each for each in _own_sentences(prompt) if each not in known and salience.PLAIN.search(each))
    least = Salience(salience.RESCUE)
    return [
        Scored(fact, "note", least) for fact in facts if of_statement(fact, least.prior, set()).prior >= least.prior
    ]


def in_reply(reply: str, named: set[str]) -> Iterator[Scored]:
    """The causes and choices that the agent reports. A reply may be cut short, so only finished sentences count."""
    reply = reply[:READ]
    for line in (_line_at(reply, at) for at in lines_to_read(reply) if not reply.count("```", 0, at) % 2):
        if any(map(_finding, map(_plain, sentences(line)))):
            said = [_plain(sentence) for sentence in sentences(redact(printable(line)))]
            for at, sentence in enumerate(said):
                if (topic := _finding(sentence)) and not _UNFINISHED.search(sentence):
                    whole = _explained(sentence, said[at + 1 :])
                    prior = FOUND if topic == "decision" or len(whole.encode()) > TERSE else BARELY_FOUND
                    if topic == "cause" and _OMISSION.search(sentence):
                        prior -= OMISSION_COST
                    yield Scored(whole, topic, of_statement(sentence, prior, named))


def _own_sentences(prompt: str) -> Iterator[str]:
    """The sentences that the person typed. A secret can span lines, so the prompt is redacted before it is split."""
    return map(_plain, sentences(own_words(redact(printable(prompt[:READ])))[0]))


def _prior(sentence: str, topic: str, event: Event) -> float:
    prior = WISHED + BELIEF_SHARE * min(belief(event), MOST_BELIEF) if topic == "preference" else STATED
    if _ASIDE.match(sentence):
        prior -= ASIDE_COST
    if topic == "decision" and sentence.isascii() and not _PLACED.search(sentence):
        prior -= UNPLACED_COST
    if _FOR_GOOD.search(sentence):
        prior += FOR_GOOD_GAIN
    return prior


def _topic(sentence: str) -> str:
    if salience.DECIDED.search(sentence):
        return "decision"
    if salience.PREFERRED.search(sentence) or salience.ORDERED.search(sentence):
        return "preference"
    return "note" if salience.STATED.search(sentence) else ""


def _line_at(reply: str, at: int) -> str:
    """The line that starts here. A heading is read with the line under it."""
    line, _, rest = reply[at:].partition("\n")
    if _CAUSE_HEADING.fullmatch(line):
        return "Root cause: " + rest.lstrip().partition("\n")[0]
    return line


def _explained(finding: str, rest: Sequence[str]) -> str:
    """A finding with the sentences after it, which mostly say what came of it or how it was mended."""
    for sentence in rest:
        if (
            len(finding) + len(sentence) >= salience.LONGEST
            or _NEXT_STEP.match(sentence)
            or _UNFINISHED.search(sentence)
        ):
            break
        finding += f" {sentence}"
    return finding


def _finding(sentence: str) -> str:
    return "cause" if salience.CAUSED.search(sentence) else "decision" if salience.CHOSE.search(sentence) else ""


def _plain(sentence: str) -> str:
    return _LEAD.sub("", _MARKUP.sub("", one_line(sentence[: 2 * RECORD_LIMIT])).strip())
