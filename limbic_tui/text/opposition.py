"""Tells whether a prompt says the opposite of an instruction, as "who told you to push?" does of "Commit and push"."""

import re
from functools import lru_cache
from typing import NamedTuple

from limbic_tui.text.clauses import clause, lexicon
from limbic_tui.text.parts import parts
from limbic_tui.text.stance import Stance

MOSTLY = 0.6  # of a ban's terms that the other side must ask for
NOTABLE = 0.3  # of the terms of an instruction that a ban must name, to be about it
# Only a ban counts. "The tests do not pass" and "you didn't push" describe, and ask for the thing.
_BAN = re.compile(
    r"""(?ix)
    (?: (?:^|\b(?:and|but|so|then|please|pls|just|also|ok|no|you|we|i\ said)\ )
        (?:don'?t|do\ not|never|stop|quit|avoid|shouldn'?t|should\ not|must\ not|no\ need\ to|let'?s\ not)
        (?!\ (?:forget|we|you|know|think|see|understand|have|get|mind|care|worry|at|after|when|until)\b)
      | ^(?:and\ |but\ )?not(?!\ (?:\w+ed|\w+ing|as|just|only|sure|yet|really|that|to)\b)
      | ^no(?=\ \w+(?:\ \w+)?\W*$) | \binstead\ of | \brather\ than | \bnot\ to
      | \bwho\ (?:told|asked)\ you\ to | \bi\ (?:didn'?t|did\ not|never)\ (?:ask|tell)(?:ed)?\ you\ to
      | \bwhy\ (?:did|do|are)\ you(?!\ not|\ stop)
    )\b
    | 而不是|不要(?!忘)|[别別](?=[用再加改动動])|禁止|谁让你|誰讓你
    """
)
_BAN_AFTER = re.compile(r"ではなく|じゃなく|ないで|말고|지 ?마|대신")  # Japanese and Korean negate what came before
_LIMIT = re.compile(r"(?i)\b(?:unless|until|without|before|after|if|when|while|because|yet)\b")
_CASE = re.compile(r"(?i)\b(?:unless|until|without|before|after)\b")  # after "if", the same words may say the reverse
_UNLESS = frozenset({"unless", "until", "without"})  # after a ban, these set the same limit
_ASKING = re.compile(r"(?i)^\W*(?:(?:ok|yes|now|and|then|also|please|just|always|let'?s|can you|we)\b\W*)*(\w+)")


class Sides(NamedTuple):
    """`orders` has what each plain order in it asks for. A complaint names what it does not want."""

    stance: Stance
    orders: tuple[frozenset[str], ...]


@lru_cache(maxsize=10_000)
def sides(text: str) -> Sides:
    wanted: set[str] = set()
    shunned: set[str] = set()
    orders = []
    text = text.replace("’", "'")
    for part in parts(text):
        said, banned = _split(text[part.start : part.end])
        wanted |= (asked := _subjects(said))
        if not _LIMIT.search(banned):  # "never push without asking" allows a push
            shunned |= _subjects(banned)
        first = _ASKING.match(said)
        is_order = first and (first[1].lower() in lexicon().verbs or not said.isascii())
        if is_order and "remove" not in clause(said).places:  # "take the line out" does not ask for the line
            orders.append(frozenset(asked))
    return Sides(Stance(frozenset(wanted - shunned), frozenset(shunned - wanted)), tuple(orders))


def bans(text: str) -> bool:
    """Whether any part of it forbids something."""
    text = text.replace("’", "'")
    return any(_split(text[part.start : part.end])[1] for part in parts(text))


def opposes(prompt: str, instruction: str) -> bool:
    said, rule = sides(prompt), sides(instruction)
    shunned, wanted = said.stance.shunned, rule.stance.wanted
    if not shunned.isdisjoint(rule.stance.shunned):
        return False
    if _bans_within_limit(prompt, instruction) or _bans_within_limit(instruction, prompt):
        return True
    if _mostly(shunned, wanted) and len(shunned & wanted) >= NOTABLE * len(wanted):
        return True
    return any(_mostly(rule.stance.shunned, order) for order in said.orders)


def agrees(prompt: str, instruction: str, corrects: bool) -> bool:
    """Whether a prompt on the subject takes its side. To name what it only bans, a prompt must ban or correct too."""
    rule = sides(instruction)
    only_bans = bool(rule.stance.shunned) and not rule.orders
    return (corrects or not only_bans or bans(prompt)) and not opposes(prompt, instruction)


def _bans_within_limit(banning: str, asking: str) -> bool:
    """Whether the very case that one text bans is what the other asks for, as in "push without asking"."""
    limits = list(_CASE.finditer(asking))
    if not limits or bans(asking):
        return False
    text = banning.replace("’", "'")
    banned = (_split(text[part.start : part.end])[1] for part in parts(text))
    return any(_same_case(ban, limit) for ban in filter(None, map(_CASE.search, banned)) for limit in limits)


def _same_case(ban: re.Match[str], wish: re.Match[str]) -> bool:
    """Whether two limits are the same word, with the same deed before it and the same condition after it."""
    words = {ban[0].lower(), wish[0].lower()}
    banned, asked = (set(clause(limit.string[: limit.start()]).terms) for limit in (ban, wish))
    conditions = (frozenset(_subjects(limit.string[limit.end() :])) for limit in (ban, wish))
    return (len(words) == 1 or words <= _UNLESS) and bool(banned & asked) and _mostly(*conditions)


def _split(part: str) -> tuple[str, str]:
    """What a part of a sentence says before a ban, and what it bans."""
    if ban := _BAN.search(part):
        return part[: ban.start()], part[ban.end() :]
    if ban := _BAN_AFTER.search(part):
        return part[ban.end() :], part[: ban.start()]
    return part, ""


def _subjects(text: str) -> set[str]:
    return {term for term in clause(text).terms if term[0] != "#"} if text else set()


def _mostly(these: frozenset[str], among: frozenset[str]) -> bool:
    return bool(these) and len(these & among) >= MOSTLY * len(these)
