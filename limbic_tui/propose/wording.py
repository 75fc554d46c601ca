"""Turns a person's sentence into an instruction, and says how well it would stand alone in a later session."""

import re
from typing import NamedTuple

from limbic_tui.propose.words import DENSE, Clause, clause, length

USABLE = 0.45  # below this a sentence reads as a grumble or needs its context
LONGEST = 32  # words; a longer sentence is a task's description
_VERBS = """
add address allow answer apply ask assert assume attach avoid base branch build bump bypass call cast change check cite clean close
comment commit compare confirm consult copy create declare default define delegate delete deploy describe disable document drop
duplicate edit enable ensure escape execute explain export extract favor favour fetch file finish fix follow format generate give go
group guess handle hardcode ignore implement import include indent inline install invent invoke keep kill launch leave limit link lint
list load log look maintain make mark match mention merge mock modify move name note open pass pin place poll post prefer prefix
prepare preserve print propose publish pull push put query raise read rebase rebuild record refactor reference reformat regenerate
release rely remove rename repeat replace reply report rerun reset resolve respond restart return reuse review rewrite run save say
search send separate set share show sign skip sort spawn speak split squash stage start stash stick store suggest summarize suppress
sync tag take target tell test think throw touch track translate treat update upgrade use validate verify wait work wrap write
"""
VERBS = frozenset(_VERBS.split())
_IRREGULAR = {"ran": "run", "wrote": "write", "written": "write", "made": "make", "left": "leave", "built": "build"}

_LEAD = re.compile(
    r"(?:(?:no(?= *[,.!:;-]| (?:no|use|don|do|please|we|you|i|never|always|stop|just)\b)|nope|nah|yes|yeah|yep|ok|okay|oh|h+m+|ugh|wait"
    r"|hey|well|so|and|but|also|then|now|again|actually|please|pls|seriously|btw|sorry|thanks|great|good|cool|note|important|wrong"
    r"|stop(?=[,.!])|just(?= (?:use|run|keep|do)\b)|dude|fyi|remember(?: that| to)?|keep in mind(?: that)?|from now on|going forward"
    r"|in (?:the )?future|next time|as i said|like i said|as a rule|for the last time|i (?:already )?(?:told you|said)(?: before)?(?: to)?"
    r"|i think|maybe|perhaps|nein|non(?=,)|não(?=,)|нет|por favor|bitte)\b[\s,.!:;-]*"
    r"|(?:不对|不對|不是|不|错了|好的|好|另外|还有|還有|いやいや|いや|違う|ちがう|あと|だから|えっと|아니요|아니야|아니|그리고)[\s,，、。!！]+"
    r"|[-*>#•]+\s+|\d+[.)]\s+)+",
    re.I,
)
_TAIL = re.compile(
    r"(?:[\s,]+(?:please|pls|thanks|thank you|again|ok|okay|right(?=\?)|here|though|too|as well|anymore|remember(?=\?)"
    r"|from now on|going forward|in (?:the )?future|next time|(?:as|like) i (?:said|told you)|:\)|:d))*[\s.!?,;:。！？]*$",
    re.I,
)
_YOU = r"(?:you|we|u)"
_DONT = r"(?:don'?t|do not)"
# Each way of saying it: what stands before the verb, what takes its place, and how surely it is meant as a rule.
_FORMS = tuple(
    (re.compile(rf"{before}\s*(?:please |just |also |ever |really |actually )*(?=\w)", re.I), lead, sure)
    for before, lead, sure in (
        (rf"(?:{_YOU} (?:should |must )?)?never ", "Never ", 1.0),
        (rf"(?:{_YOU} (?:should |must |need to )?)?always ", "Always ", 1.0),
        (rf"(?:i {_DONT} want (?:you |us )?to|(?:there'?s )?no need to|{_YOU} {_DONT} (?:need|have) to) ", "Do not ", 0.8),
        (rf"(?:{_YOU} (?:shouldn'?t|should not|must not|mustn'?t|can'?t)(?: be)?|(?:we )?{_DONT}|not to) ", "Do not ", 0.9),
        (rf"(?:let'?s not|(?:can|could) {_YOU} (?:please )?(?:not|stop)|stop|quit|you keep) ", "Do not ", 0.85),
        (rf"(?:{_DONT} forget to|(?:make|be) sure (?:to|(?:that )?{_YOU})|you (?:forgot|forget) to) ", "Always ", 0.85),
        (rf"(?:why (?:didn'?t|don'?t|aren'?t|haven'?t) {_YOU}|why (?:did|do|are) {_YOU} not|why not) ", "", 0.7),
        (r"any reason (?:to not|not to) ", "", 0.7),
        (rf"why (?:did|do|are|would) {_YOU} (?:still |keep )?", "Do not ", 0.65),
        (r"(?:(?:did|have) you|you (?:still )?(?:didn'?t|did not|haven'?t)) ", "Always ", 0.65),
        (rf"(?:{_YOU}(?: still| also)? (?:should(?: be)?|must|need to|have to)|(?:you'?re|you are) supposed to) ", "", 0.85),
        (r"i(?: want|'?d like| would like| need| prefer|'?d prefer) (?:you |us )?(?:to )?", "", 0.8),
        (rf"(?:(?:can|could|would|should|shouldn'?t) {_YOU}|let'?s|{_YOU} (?:can|could)) ", "", 0.65),
        (r"(?:we|i|this (?:repo|project)) (?=(?:only )?(?:use|prefer)s?\b)", "", 0.9),
    )
)  # fmt: skip
_THIS_NOT_THAT = re.compile(r"(?:it'?s )?([\w`./@-]{2,}),? (?:not|instead of) ([\w`./@-]{2,})", re.I)
_NO_MORE = re.compile(r"no (?:more )?(?=\w+(?: \w+){0,5}$)", re.I)
_NORM = re.compile(r"\w.{2,60}? (?:should|must|always|never|(?:go|goes|belongs?|lives?) (?:in|into|under))\b.", re.I)
_POINTING = re.compile(
    r"(?i)\b(?:this|these|those|here|there|above|other one|that one|the other|option \w|that(?= *(?:$|,|in\b|to\b|for\b|with\b)))\b"
    r"|#\d|\b\d{3,}\b|https?:|\[(?:image|redacted)|…|这个|這個|这里|這裡|那个|那個|これ|それ|この|その|ここ|이거|그거|여기"
)
_OBJECT_IT = re.compile(r"(?i)^(?:do not |never |always )?\w+ (?:it|them|that)\b")
_FOREIGN_ORDER = re.compile(r"(?:て|で|ください|下さい|こと|ように|ほしい|欲しい|줘|세요|해|마|라|것)$|^(?:请|請)")
_ENGLISH = re.compile(r"(?i)\b(?:the|is|are|was|it|you|we|i|this|that|to|of|and|should|not|with|be)\b")


class Wording(NamedTuple):
    text: str
    quality: float


def instruction(said: Clause) -> Wording | None:
    """The clause as an instruction, or None where it gives none."""
    plain = re.sub(r"(?<!\S)@(?=[\w./])", "", said.text.replace("’", "'"))
    lead = _LEAD.match(plain)
    body = _TAIL.sub("", plain[lead.end() if lead else 0 :])
    asks = said.text.endswith(("?", "？"))
    worded = _english(body, asks) or _after_comma(body, asks) or (None if asks else _other_language(body, said))
    if worded is None or not clause(worded.text).terms:
        return None
    text, size = worded.text, length(worded.text)
    quality = worded.quality + 0.1 * len(said.places.keys() & {"always", "instead"})
    quality *= 0.6 ** len(_POINTING.findall(text)) * (0.6 if _OBJECT_IT.match(text) else 1)
    quality *= 0.4 if size > LONGEST or text.count("`") % 2 else 0.85 if size < 3 or size > LONGEST / 1.5 else 1
    return Wording(_sentence(text), min(quality, 1.0))


def _english(body: str, asks: bool) -> Wording | None:
    for pattern, lead, sure in _FORMS:
        if found := pattern.match(body):
            word, _, rest = body[found.end() :].partition(" ")
            if verb := _base(word) or (word if sure >= 0.9 and lead and not asks and rest else ""):
                return Wording(f"{lead}{verb} {rest}".strip(), sure)
    first, _, rest = body.partition(" ")
    if asks:
        return None
    if pair := _THIS_NOT_THAT.fullmatch(body):
        return Wording(f"Use {pair[1]}, not {pair[2]}", 0.7)
    if (
        rest
        and (first.lower() in VERBS or first.lower() in ("be", "only"))
        and not re.match(r"(is|are|was|fail)", rest)
    ):
        return Wording(f"{first.lower()} {rest}", 0.8 if first.lower() in ("use", "prefer", "keep", "avoid") else 0.65)
    if banned := _NO_MORE.match(body):
        return Wording(f"No {body[banned.end() :]}", 0.5)
    return Wording(body, 0.7) if _NORM.match(body) and not re.match(r"(?i)(it|that|they|i|you)\b", body) else None


def _after_comma(body: str, asks: bool) -> Wording | None:
    """The order may follow its reason, as in "npm is not installed, use pnpm"."""
    for comma in re.finditer(r"[,:] ", body):
        rest = body[comma.end() :]
        lead = _LEAD.match(rest)
        if worded := _english(rest[lead.end() if lead else 0 :], asks):
            return Wording(worded.text, worded.quality * 0.9)
    return None


def _other_language(body: str, said: Clause) -> Wording | None:
    """An agent reads any language, so a sentence that gives an order stays as the person wrote it."""
    if _ENGLISH.search(body) and not re.search(f"[{DENSE}]", body):
        return None
    moods = said.places.keys()
    if moods & {"why", "forgot"} and "always" not in moods:
        return None
    if moods & {"always", "never"} or {"use", "instead"} <= moods:
        return Wording(body, 0.8)
    return Wording(body, 0.6) if moods & {"must", "use", "before"} or _FOREIGN_ORDER.search(body) else None


def _base(word: str) -> str:
    """The verb that `word` is a form of, or ""."""
    word = word.lower()
    stem = re.sub(r"(?:ing|ed|s)$", "", word)
    forms = (word, _IRREGULAR.get(word, ""), stem + "e", stem, stem[:-1], stem[:-1] + "y")
    return next((form for form in forms if form in VERBS and (form != stem[:-1] or stem[-1] == stem[-2])), "")


def _sentence(text: str) -> str:
    first = text.split()[0]
    text = text[0].upper() + text[1:] if first.isalpha() else text
    return re.sub(r"\bi\b(?![./-])", "I", text) + ("。" if re.search("[\u3040-\u9fff]", text[-4:]) else ".")
