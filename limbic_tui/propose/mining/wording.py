"""Turns a person's sentence into an instruction, and says how well it would stand alone in a later session."""

import re
from typing import NamedTuple

from limbic_tui.text.clauses import Clause, clause, length, lexicon
from limbic_tui.text.tokens import DENSE

USABLE = 0.45  # below this a sentence reads as a grumble or needs its context
LONG, LONGEST = 20, 32  # words; a longer sentence is more and more a task's description
TASK = 0.6  # what is left of the quality of a sentence that reads as a task
_IRREGULAR = {"ran": "run", "wrote": "write", "written": "write", "made": "make", "left": "leave", "built": "build"}

_LEAD = re.compile(
    r"(?:(?:no(?= *[,.!:;-]| (?:no|use|don'?t|do|please|we|you|i|never|always|stop|just)\b)|nope|nah|yes|yeah|yep"
    r"|ok|okay|oh|h+m+|ugh|wait(?=,)|hey|well|so|and|but|also|then|now|again|actually|please|pls|seriously|btw|sorry"
    r"|go (?:ahead )?and|thanks|great|good|cool|note|important|wrong(?: \w+)?(?=[,.!])|stop(?=[,.!])|dude|fyi"
    r"|just(?= (?:use|run|keep|do)\b)"
    r"|remember(?: that| to)?|keep in mind(?: that)?|from now on|going forward|in (?:the )?future|next time"
    r"|(?:as|like) i said|as a rule|for the last time|i (?:already )?(?:told you|said)(?: before)?(?: to)?"
    r"|in this (?:repo|repository|project|codebase)|by default|in general|for the (?:record|future)"
    r"|i think|maybe|perhaps|nein|non(?=,)|não(?=,)|нет|por favor|bitte)\b[\s,.!:;-]*"
    r"|(?:不对|不對|不是|不|错了|好的|好|另外|还有|還有|いやいや|いや|いいね|違う|ちがう|あと|だから|えっと"
    r"|아니요|아니야|아니|그리고)[\s,，、。!！]+|[-*>#•]+\s+|\d+[.)]\s+)+",
    re.I,
)
_TAIL = re.compile(
    r"(?:[\s,]+(?:please|pls|thanks|thank you|again|ok|okay|right(?=\?)|here|though|too|as well|anymore|also|now"
    r"|instead|remember(?=\?)|from now on|going forward|in (?:the )?future|next time|(?:as|like) i (?:said|told you)"
    r"|in this (?:repo|repository|project|codebase)|:\)|:d)){0,4}[\s.!?,;:。！？]{0,9}$",
    re.I,
)
# What follows these is the day's reason or the day's next task, and no part of the rule.
_ASIDE = re.compile(
    r"(?i),? (?:so (?:that )?(?:i|we)\b|because\b|since\b)|, (?:please|then|let'?s|i|it'?s|it is|it will|can)\b"
)
_TODAY = re.compile(r"(?i)(?<=\w) (?:for|in|on) (?:this|these|those)(?: [a-z]+){0,2}$")
_YOU = r"(?:you|we|u)"
_DONT = r"(?:don'?t|do not)"
# Each way of saying it: what stands before the verb, what takes its place, and how surely it is meant as a rule.
_FORMS = tuple(
    (re.compile(rf"{before}\s*(?:please |just |also |ever |really |actually )*(?=\w)", re.I), lead, sure)
    for before, lead, sure in (
        (rf"(?:{_YOU} (?:should |must )?)?never ", "Never ", 1.0),
        (rf"(?:{_YOU} (?:should |must |need to )?)?always ", "Always ", 1.0),
        (rf"(?:{_DONT} forget to|(?:make|be) sure (?:to|(?:that )?{_YOU})|you (?:forgot|forget) to) ", "Always ", 0.85),
        (rf"(?:i {_DONT} want (?:you |us )?to|(?:there'?s )?no need to) ", "Do not ", 0.8),
        (rf"{_YOU} {_DONT} (?:need|have) to ", "Do not ", 0.8),
        (rf"{_DONT} (?!think|know|need|have|see|want|get|understand|like|care|worry)", "Do not ", 0.9),
        (rf"(?:{_YOU} (?:shouldn'?t|should not|must not|mustn'?t)(?: be)?|we {_DONT}|not to) ", "Do not ", 0.85),
        (rf"(?:let'?s not|(?:can|could) {_YOU} (?:please )?(?:not|stop)|stop|quit|you keep) ", "Do not ", 0.85),
        (rf"(?:why (?:didn'?t|don'?t|aren'?t|haven'?t) {_YOU}|why (?:did|do|are) {_YOU} not|why not) ", "", 0.7),
        (r"any reason (?:to not|not to) ", "", 0.7),
        (rf"why (?:did|do|are|would) {_YOU} (?:still |keep )?", "Do not ", 0.65),
        (r"(?:(?:did|have) you|you (?:still )?(?:didn'?t|did not|haven'?t)) ", "Always ", 0.6),
        (rf"{_YOU}(?: still| also)? (?:should(?: be)?|must|need to|have to) ", "", 0.85),
        (r"(?:you'?re|you are|you were) supposed to ", "", 0.85),
        (r"i(?: want|'?d like| would like| need|'?d prefer) (?:you |us )?(?:to )?", "", 0.8),
        (rf"(?:(?:can|could|would|should|shouldn'?t) {_YOU}|let'?s|{_YOU} (?:can|could)) ", "", 0.65),
        (r"(?:we|i|this (?:repo|project)) (?=(?:use|prefer)s?\b)", "", 0.9),
        (r"we (?=\w+ (?:from|through|via)\b)", "Always ", 0.7),
    )
)
_THIS_NOT_THAT = re.compile(r"(?:it'?s )?([\w`./@-]{2,}),? (?:not|instead of) ([\w`./@-]{2,})", re.I)
_NO_MORE = re.compile(r"no (?:more )?(?=[a-z]+(?: \w+){0,5}$)", re.I)
_NORM = re.compile(
    r"(?!(?:it|that|they|i|you|there|if)\b)\w.{2,60}? "
    r"(?:should|must|always|never|(?:go|goes|belongs?|lives?) (?:in|into|under))\b.",
    re.I,
)
_STANDING = re.compile(
    r"(?i)^(?:do not|never|always|no|use|prefer|favou?r|keep|avoid|put|place|store|name|follow|stick|treat|skip)\b"
    r"|\b(?:when|whenever|after|each|every|only|without|through|via|instead|rather)\b|, (?:use|prefer|not)\b"
    r"|(?:^|，)(?:请|請)?[使改]?用|使って(?:ください|下さい)?$|(?:こと|ように(?:して)?)$"
)
_POINTING = re.compile(
    r"(?i)\b(?:this|these|those|here|there|above|the other|that(?= *(?:$|,|\w+$|(?:in|to|for|with)\b))|option \w)\b"
    r"|#\d|\b(?:yet|now|today)\b|したい|かも|\b\d{3,}\b|https?:|\[(?:image|redacted)|…|(?:这个|這個)(?!项目|專案|仓库)|这里|這裡|那个|那個|これ(?!から)|それ|この(?!プロジェクト|リポ)|その|ここ|이거|그거"
)
_OBJECT_IT = re.compile(
    r"(?i)^(?:do not |never |always )?\w+ (?:it|them|that)\b|^give me |^(?:make|open|create) a (?:new )?pr\b"
)
_FOREIGN_ORDER = re.compile(r"(?:て|で|ください|下さい|こと|ように|ほしい|欲しい|줘|세요|해|마|라|것)$|^(?:请|請)")
_ENGLISH = re.compile(r"(?i)\b(?:the|is|are|was|it|you|we|i|this|that|to|of|and|should|not|with|be)\b")
_DENSE = re.compile(f"[{DENSE}]")


class Wording(NamedTuple):
    text: str
    quality: float


def instruction(said: Clause) -> Wording | None:
    """The clause as an instruction, or None where it gives none."""
    body = _TAIL.sub("", _unled(re.sub(r"(?<!\S)@(?=[\w./])", "", said.text.replace("’", "'"))))
    asks = said.text.endswith(("?", "？"))
    foreign = None if asks else _other_language(body, said)
    worded = _english(body, asks) or (None if foreign and not body.isascii() else _after_comma(body, asks)) or foreign
    if worded is None:
        return None
    text = _TODAY.sub("", _TAIL.sub("", _ASIDE.split(worded.text)[0]))
    if not _names_something(text) or (_NORM.match(worded.text) and not _NORM.match(text)):
        return None
    size = length(text)
    quality = worded.quality + 0.1 * len(said.places.keys() & {"always", "instead"})
    quality *= 0.55 ** len(_POINTING.findall(text)) * (0.5 if _OBJECT_IT.match(text) else 1)
    quality *= 0.4 if size > LONGEST or text.count("`") % 2 else 0.7 if size > LONG else 0.85 if size < 3 else 1
    quality *= 0.5 if text.count('"') > 2 else 1  # a label on some screen, and what to call it instead
    quality *= 1 if "always" in said.places or _holds_later(text) else TASK
    return Wording(_sentence(text), min(quality, 1.0))


def _holds_later(text: str) -> bool:
    """A bare order, as in "Run the benchmarks", is that day's task: it says neither when nor how."""
    marks = {"always", "never", "before", "must"} | (set() if _ENGLISH.search(text) else {"instead"})
    return bool(marks & clause(text).places.keys() or _STANDING.search(text) or _NORM.match(text))


def _unled(text: str) -> str:
    lead = _LEAD.match(text)
    return text[lead.end() :] if lead else text


def _names_something(text: str) -> bool:
    """A bare verb, as in "Always finish" or "Move the button", tells the agent nothing."""
    verb = re.match(r"(?:Do not |Never |Always )?([a-z]+)\b", text)
    rest = text[verb.end() :] if verb and verb[1] in lexicon().verbs else text
    rest = " ".join(word for word in rest.split() if word.lower().strip(",") not in lexicon().vague)
    terms = clause(f"use {rest}" if verb and verb[1] == "use" else rest).terms
    words = [term for term in terms if term[0] != "#"]
    return len(words) > 1 or any(not _DENSE.match(word) for word in words)  # one pair of characters is the verb


def _english(body: str, asks: bool) -> Wording | None:
    for pattern, lead, sure in _FORMS:
        if found := pattern.match(body):
            word, _, rest = body[found.end() :].partition(" ")
            # After a plain "never", "always" or "don't", any word is taken for a verb.
            if verb := _base(word) or (word if sure >= 0.9 and lead and not asks and rest and word.isalpha() else ""):
                return Wording(f"{lead}{verb} {rest}".strip(), sure if _base(word) else 0.7)
    first, _, rest = body.partition(" ")
    if asks:
        return None
    if pair := _THIS_NOT_THAT.fullmatch(body):
        return Wording(f"Use {pair[1]}, not {pair[2]}", 0.7)
    if (
        first.lower() in lexicon().verbs
        and rest
        and not re.match(r"(?:is|are|was|still|will|has|does|should)\b|fail", rest)
    ):
        return Wording(f"{first.lower()} {rest}", 0.8 if first.lower() in ("use", "prefer", "keep", "avoid") else 0.65)
    if banned := _NO_MORE.match(body):
        return Wording(f"No {body[banned.end() :]}", 0.5)
    return Wording(body, 0.7) if _NORM.match(body) else None


def _after_comma(body: str, asks: bool) -> Wording | None:
    """The order may follow its reason, as in "npm is not installed, use pnpm". A condition before it stays."""
    for comma in re.finditer(r"[,:] ", body):
        if worded := _english(_unled(body[comma.end() :]), asks):
            kept = re.match(r"(?i)(?:if|when|whenever|before|after|for|in) ", body)
            text = f"{body[: comma.end()]}{worded.text[0].lower()}{worded.text[1:]}" if kept else worded.text
            return Wording(text, worded.quality * 0.9)
    return None


def _other_language(body: str, said: Clause) -> Wording | None:
    """An agent reads any language, so a sentence that gives an order stays as the person wrote it."""
    moods = said.places.keys()
    if (_ENGLISH.search(body) and not _DENSE.search(body)) or (moods & {"why", "forgot"} and "always" not in moods):
        return None
    if moods & {"always", "never"} or {"use", "instead"} <= moods:
        return Wording(body, 0.8)
    return Wording(body, 0.6) if moods & {"must", "use", "before"} or _FOREIGN_ORDER.search(body) else None


def _base(word: str) -> str:
    """The verb that `word` is a form of, or ""."""
    word = word.lower()
    stem = re.sub(r"(?:ing|ed|s)$", "", word)
    forms = (word, _IRREGULAR.get(word, ""), stem + "e", stem, re.sub(r"(.)\1$", r"\1", stem), stem[:-1] + "y")
    return next((form for form in forms if form in lexicon().verbs), "")


def _sentence(text: str) -> str:
    first = text.split()[0]
    text = text[0].upper() + text[1:] if first.isalpha() and not _DENSE.search(text) else text
    return re.sub(r"\bi\b(?![./-])", "I", text) + ("。" if re.search("[\u3040-\u9fff]", text) else ".")
