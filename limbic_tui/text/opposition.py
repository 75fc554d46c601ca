"""Tells whether a prompt says the opposite of an instruction, as "who told you to push?" does of "Commit and push"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from limbic_tui.text.clauses import clause, lexicon
from limbic_tui.text.parts import Part, parts
from limbic_tui.text.stance import Stance

MOSTLY = 0.6  # of a ban's terms that the other side must ask for
NOTABLE = 0.3  # of the terms of an instruction that a ban must name, to be about it
ITEM = 5  # words of one thing in a list
# Only a ban counts. "The tests do not pass" and "you didn't push" describe, and ask for the thing.
_BAN = re.compile(
    r"""(?ix)
    (?: (?:^|\b(?:and|but|so|then|please|pls|just|also|ok|no|you|we|i\ said)\ )
        (?:don'?t|do\ not|never|stop|quit|avoid|shouldn'?t|should\ not|must\ not|let'?s\ not
          |no\ need\ (?:to|for)|(?<!you\ )skip|hold\ off|leave(?=\ .*\ alone)|(?:can|could)\ (?:you|we)\ (?:not|stop))
        (?!\ (?:forget\w*|skip\w*|miss\w*|we|you|know|think|see|understand|have(?!\ to)|get|mind|care|worry)\b)
        (?!\ (?:at|after|when|until)\b)
      | ^(?:and\ |but\ )?not(?!\ (?:\w+ed|\w+ing|as|just|only|sure|yet|really|that|to)\b)
      | ^no(?=\ \w+(?:\ \w+)?\W*$|(?:\ \w+){1,4}\ needed) | \binstead\ of | \brather\ than | \bnot\ to
      | \bwho\ (?:told|asked)\ you\ to | \bi\ (?:didn'?t|did\ not|never)\ (?:ask|tell)(?:ed)?\ you\ to
      | \bi\ (?:don'?t|do\ not)\ (?:want|need) | \bwhy\ (?:did|do|are)\ you(?!\ not|\ stop|\ skip|\ forget)
    )\b
    | 而不是|不要(?!忘)|[别別](?=[用再加改动動])|不需要|(?<!用)不用|不必|禁止|谁让你|誰讓你
    """
)
_BAN_AFTER = re.compile(  # these negate what came before, as Japanese and Korean do
    r"ではなく|じゃなく|(?<!忘れ)ないで|なくてい|不要(?=です|[。!]?$)|いらない|말고|지 ?마|대신|필요 ?없"
    r"|(?i:\b(?:is|are)(?: not|n't) (?:needed|necessary|required)\b)"
)
_MAY_BAN = re.compile(  # every ban has one of these, and they are far quicker to look for
    r"(?i)n[o'’]|nt\b|never|stop|quit|avoid|skip|hold|leave|instead|rather|over|wh[oy]|[^\0-\u2fff]"
)
_LIMIT = re.compile(r"(?i)\b(?:unless|until|without|before|after|if|when|while|because|yet)\b")
_CASE = re.compile(r"(?i)\b(?:unless|until|without|before|after)\b")  # after "if", the same words may say the reverse
_WITHOUT = re.compile(r"(?i)\bwithout\b")
_OVER = re.compile(r"(?i)(?<=prefer )(\S+(?: \S+){0,3}) over ")
_OR = re.compile(r"(?i)\bn?or\b")
_NEW_ORDER = re.compile(r"(?i)(?:use|prefer|just|only|but|then|so|instead|please|always|make sure|i|you|we|it)\b")
_UNLESS = frozenset({"unless", "until", "without"})  # after a ban, these set the same limit
_ASKING = re.compile(r"(?i)^\W*(?:(?:ok|yes|now|and|then|also|please|just|always|let'?s|can you|we)\b\W*)*(\w+)")


class Sides(NamedTuple):
    """`orders` has what each plain order in it asks for. A complaint names what it does not want.

    `withheld` has what it shuns, removes or does without, and `deferred` what it bans only within a limit.
    """

    stance: Stance
    orders: tuple[frozenset[str], ...]
    withheld: frozenset[str]
    deferred: frozenset[str]

    @property
    def banned(self) -> frozenset[str]:
        return self.withheld | self.deferred

    @property
    def only_bans(self) -> bool:
        return bool(self.stance.shunned or self.deferred) and not self.orders


@lru_cache(maxsize=10_000)
def sides(text: str) -> Sides:
    wanted: set[str] = set()
    shunned: set[str] = set()
    withheld: set[str] = set()
    deferred: set[str] = set()
    meant: set[str] = set()  # a remark beside a ban, such as its reason, may name the thing without wanting it
    orders = []
    for said, banned in _said_and_banned(text):
        verb = first[1].lower() if (first := _ASKING.match(said)) else ""
        is_order = verb in lexicon().verbs or (verb and not said.isascii())
        if is_order and (without := _WITHOUT.search(said)):
            withheld |= _subjects(said[without.end() :])
            said = said[: without.start()]
        read = clause(said)
        wanted |= (asked := {term for term in read.terms if term[0] != "#"})
        meant |= asked if is_order or banned else set()
        if is_order and "remove" not in read.places:  # "take the line out" does not ask for the line
            orders.append(frozenset(asked))
        elif "remove" in read.places and "remove" in clause(verb).places and not verb.endswith("ed"):
            withheld |= asked
        if limit := _LIMIT.search(banned):  # "never push without asking" allows a push
            deferred |= _subjects(banned[: limit.start()])
        else:
            shunned |= _subjects(banned)
    stance = Stance(frozenset(wanted - shunned), frozenset(shunned - meant))
    return Sides(stance, tuple(orders), stance.shunned | withheld.difference(*orders), frozenset(deferred - meant))


@lru_cache(maxsize=10_000)
def bans(text: str) -> bool:
    """Whether any part of it forbids something."""
    return bool(_MAY_BAN.search(text)) and any(banned for _, banned in _said_and_banned(text))


def under_ban(text: str, found: Sequence[Part], at: int) -> bool:
    """Whether an earlier part's ban governs this one, as in "don't tag and push" and "don't tag, push or merge"."""
    if not _MAY_BAN.search(text, 0, found[at].start):
        return False
    own = [place for place, part in enumerate(found) if part.sentence == found[at].sentence]
    said = {place: text[found[place].start : found[place].end].replace("’", "'") for place in own}
    first = max((place for place in own if place < at and _split(said[place])[1]), default=None)
    if first is None:
        return False
    if first == at - 1 and not text[found[first].end : found[at].start].strip():
        return said[at].lower().startswith("and ") and not _NEW_ORDER.match(said[at][4:])
    last = next((place for place in own if place >= at and _OR.search(said[place])), first)
    items = [_OR.split(said[place])[0] for place in range(first + 1, last + 1)]
    return bool(items) and all(len(item.split()) <= ITEM and not _NEW_ORDER.match(item) for item in items)


def opposes(prompt: str, instruction: str) -> bool:
    said, rule = sides(prompt), sides(instruction)
    shunned, wanted = said.stance.shunned, rule.stance.wanted
    if not shunned.isdisjoint(rule.withheld):
        return False
    if _bans_within_limit(prompt, instruction) or _bans_within_limit(instruction, prompt):
        return True
    if _mostly(shunned, wanted) and len(shunned & wanted) >= NOTABLE * len(wanted):
        return True
    return any(_mostly(rule.stance.shunned, order) for order in said.orders)


def agrees(prompt: str, instruction: str, corrects: bool) -> bool:
    """Whether a prompt on the subject takes its side.

    Where the instruction only bans, the prompt must ban the same, or else be a correction that does not order it.
    """
    if opposes(prompt, instruction) or _holds_back(prompt, instruction):
        return False
    said, rule = sides(prompt), sides(instruction)
    if not rule.only_bans or not rule.banned.isdisjoint(said.banned):
        return True
    return corrects and not any(_mostly(order, rule.banned) for order in said.orders)


def _holds_back(prompt: str, instruction: str) -> bool:
    """Whether a prompt names more of what is asked for to refuse it than to ask, as "commit, don't push yet" does.

    Such a prompt is no evidence, though it need not be the opposite.
    """
    said, rule = sides(prompt), sides(instruction)
    held = said.withheld if _LIMIT.search(instruction) else said.banned
    refused, granted = rule.stance.wanted & held, rule.stance.wanted & said.stance.wanted - held
    return len(refused) >= max(len(granted), 1) and held.isdisjoint(rule.banned)


def _said_and_banned(text: str) -> Iterator[tuple[str, str]]:
    """Of each part."""
    text = _OVER.sub(r"\1 rather than ", text.replace("’", "'"))
    found, after_ban = parts(text), False
    for at, part in enumerate(found):
        said, banned = _split(own := text[part.start : part.end])
        yield ("", own) if after_ban and not banned and under_ban(text, found, at) else (said, banned)
        after_ban = after_ban or bool(banned)


def _bans_within_limit(banning: str, asking: str) -> bool:
    """Whether the very case that one text bans is what the other asks for, as in "push without asking"."""
    limits = list(_CASE.finditer(asking))
    if not limits or bans(asking):
        return False
    banned = (ban for _, ban in _said_and_banned(banning))
    return any(_same_case(ban, limit) for ban in filter(None, map(_CASE.search, banned)) for limit in limits)


def _same_case(ban: re.Match[str], wish: re.Match[str]) -> bool:
    """Whether two limits are the same word, with the same deed before it and the same condition after it."""
    words = {ban[0].lower(), wish[0].lower()}
    banned, asked = (set(clause(limit.string[: limit.start()]).terms) for limit in (ban, wish))
    conditions = (frozenset(_subjects(limit.string[limit.end() :])) for limit in (ban, wish))
    return (len(words) == 1 or words <= _UNLESS) and bool(banned & asked) and _mostly(*conditions)


@lru_cache(maxsize=10_000)
def _split(part: str) -> tuple[str, str]:
    """What a part of a sentence says before a ban, and what it bans."""
    if not _MAY_BAN.search(part):
        return part, ""
    if ban := _BAN.search(part):
        return part[: ban.start()], part[ban.end() :]
    if ban := _BAN_AFTER.search(part):
        return part[ban.end() :], part[: ban.start()]
    return part, ""


def _subjects(text: str) -> set[str]:
    return {term for term in clause(text).terms if term[0] != "#"} if text else set()


def _mostly(these: frozenset[str], among: frozenset[str]) -> bool:
    return bool(these) and len(these & among) >= MOSTLY * len(these)
