"""Turns a person's sentence into an instruction, and says how well it would stand alone in a later session."""

import re
from typing import NamedTuple

from limbic_tui.text.clauses import clause, length, lexicon
from limbic_tui.text.parts import CODE
from limbic_tui.text.tokens import is_dense

USABLE = 0.45  # below this a sentence reads as a grumble or needs its context
LONG, LONGEST = 28, 45  # words; a longer sentence is more and more a task's description
ORDER, UNKNOWN, STATEMENT = 0.8, 0.5, 0.2  # the quality of a plain order, of words of no known form, and of a remark
FRAGMENT, FEW_WORDS = 0.36, 3  # the quality of English that is no order, and of so few words of no known form
STANDING = 1.2  # in favour of a sentence that says when it holds, or what not to do
_IRREGULAR = {"ran": "run", "wrote": "write", "written": "write", "made": "make", "left": "leave", "built": "build"}

_LEAD = re.compile(
    r"(?:(?:no(?= *[,.!:;-]| (?:no|use|don'?t|do|please|we|you|i|never|always|stop|just)\b)|nope|nah|yes|yeah|yep"
    r"|ok|okay|oh|h+m+|ugh|wait(?=,)|hey|well|so|and|but|also|then|now|again|actually|please|pls|seriously|btw|sorry"
    r"|go (?:ahead )?and|thanks|great|good|cool|note|important|wrong(?: \w+)?(?=[,.!])|stop(?=[,.!])|dude|fyi"
    r"|just(?= (?:use|run|keep|do|make)\b)|nice|perfect|awesome|alright|sure|y|a+r+g+h*|finally|kindly"
    r"|continue(?=[,.!])|feel free to|help me(?: to)?|first(?=,)|next(?=,)"
    r"|remember(?: that| to)?|keep in mind(?: that)?|from now on|going forward|in (?:the )?future|next time"
    r"|(?:as|like) i said|as a rule|for the last time|i (?:already )?(?:told you|said)(?: before)?(?: to)?"
    r"|in this (?:repo|repository|project|codebase)|by default|in general|for the (?:record|future)"
    r"|i think|maybe|perhaps|nein|non(?=,)|não(?=,)|нет|por favor|bitte)(?:[,.!:;]*\s+(?:- )?|[,.!:;]*$)"
    r"|(?:不对|不對|不是|不|错了|好的|好|另外|还有|還有|いやいや|いや|いいね|違う|ちがう|あと|だから|えっと"
    r"|아니요|아니야|아니|그리고)[\s,，、。!！]+|[-*>#•]+\s+|\d+[.)]\s+)+",
    re.I,
)
_TAIL = re.compile(
    r"(?:[\s,]+(?:please|pls|thanks|thank you|again|ok|okay|right(?=\?)|here|though|too|as well|anymore|also|now"
    r"|instead|for me|remember(?=\?)|from now on|going forward|in (?:the )?future|next time"
    r"|(?:as|like) i (?:said|told you)"
    r"|in this (?:repo|repository|project|codebase)|:\)|:d)){0,4}(?:[\s!?,;:。！？\\]|(?<![\s./])\.{1,9}){0,9}$",
    re.I,
)
# What follows these is the day's reason, and no part of the rule.
_ASIDE = re.compile(r"(?i),? (?:so (?:that )?(?:i|we)\b|because\b|since\b)|, (?:i|it'?s|it is|it will)\b")
_TODAY = re.compile(r"(?i)(?<=\w) (?:for|in|on|with|about) (?:this|these|those)(?: [a-z]+){0,2}$")
_YOU = r"(?:you|we|u)"
_DONT = r"(?:don'?t|do not)"
# Each way of saying it: what stands before the verb, what takes its place, and how surely it is meant as a rule.
_FORMS = tuple(
    (re.compile(rf"{before}\s*(?:please |just |also |ever |really |actually )*(?=\w)", re.I), lead, sure)
    for before, lead, sure in (
        (rf"(?:{_YOU} (?:should |must )?)?never ", "Never ", 1.0),
        (rf"(?:{_YOU} (?:should |must |need to )?)?always ", "Always ", 1.0),
        (rf"(?:{_DONT} forget to|(?:make|be) sure (?:to|(?:that )?{_YOU})|you (?:forgot|forget) to) ", "", 0.85),
        (rf"(?:i {_DONT} want (?:you |us )?to|(?:there'?s )?no need to) ", "Do not ", 0.8),
        (rf"{_YOU} {_DONT} (?:need|have) to ", "Do not ", 0.8),
        (rf"{_DONT} (?!think|know|need|have|see|want|get|understand|like|care|worry)", "Do not ", 0.9),
        (rf"(?:{_YOU} (?:shouldn'?t|should not|must not|mustn'?t)(?: be)?|we {_DONT}|not to) ", "Do not ", 0.85),
        (rf"(?:let'?s not|(?:can|could) {_YOU} (?:please )?(?:not|stop)|stop|quit|you keep) ", "Do not ", 0.85),
        (rf"(?:why (?:didn'?t|don'?t|aren'?t|haven'?t) {_YOU}|why (?:did|do|are) {_YOU} not|why not) ", "", 0.7),
        (r"any reason (?:to not|not to) ", "", 0.7),
        (rf"why (?:did|do|are|would) {_YOU} (?:still |keep )?", "Do not ", 0.65),
        (r"(?:(?:did|have) you|you (?:still )?(?:didn'?t|did not|haven'?t)) ", "", 0.65),
        (rf"{_YOU}(?: still| also)? (?:should(?: be)?|must|need to|have to) ", "", 0.85),
        (r"(?:you'?re|you are|you were) supposed to ", "", 0.85),
        (r"i(?: want|'?d like| would like| need|'?d prefer| prefer(?= you| we)) (?:you |us |we )?(?:to )?", "", 0.8),
        (rf"(?:(?:can|could|would|will|should|shouldn'?t) {_YOU}|let'?s|let us|{_YOU} (?:can|could)) ", "", ORDER),
        (r"(?:we|i|this (?:repo|project)) (?=(?:use|prefer)s?\b)", "", 0.9),
        (r"we (?=\w+ (?:from|through|via)\b)", "", 0.7),
    )
)
_WHETHER = re.compile(
    r"(?i)(?:(?:do you think )?(?:should|shall) (?:we|i|you)|do you think (?:we|i|you) should"
    r"|do (?:we|i|you) (?:need|have|want) to|do (?:we|i) need|(?:is it|would it be) worth"
    r"|(?:does|would) it make sense)\b(?! not\b)"
)
_THIS_NOT_THAT = re.compile(r"(?:it'?s )?(?!do )([\w`./@-]{2,}),? (?:not|instead of) ([\w`./@-]{2,})", re.I)
_VERB_AND_OBJECT = re.compile(
    r"[A-Za-z][a-z]{2,}(?<!ed)(?<![^s]s)(?: up| out)? (?:the|all|an?|your|my|our|every|each) "
)
_NO_MORE = re.compile(r"no (?:more )?(?=[a-z]+(?: \w+){0,5}$)", re.I)
_NORM = re.compile(
    r"(?!(?:it|that|they|i|you|there|if)\b)\w.{2,60}? "
    r"(?:should|must|always|never|(?:go|goes|belongs?|lives?) (?:in|into|under))\b.",
    re.I,
)
_STANDING = re.compile(
    r"(?i)^(?:do not|never|always|no)\b"
    r"|\b(?:when|whenever|once|before|after|each(?= (?!one|of))|every|only|without|instead|rather)\b"
    r"|, (?:use|prefer|not)\b"
    r"|(?:^|，)(?:请|請)?[使改]?用|使って(?:ください|下さい)?$|(?:こと|ように(?:して)?)$"
)
_MANNER = re.compile(r"(?i)(?:use|prefer|keep|avoid|follow|put|make sure|ensure)\b")
_DANGLING = re.compile(r"(?i)(?:,? (?:and|or|but|then|for|with|of|so))+$")
_POINTING = re.compile(
    r"(?i)\b(?:this|these|those|here|there|above|the other|the same(?= *(?:$|in\b|for\b))"
    r"|that(?= *(?:$|,|\w+$|(?:in|to|for|with)\b))|option \w)\b"
    r"|\b(?:yet|now|today|still)\b|したい|かも|\[(?:image|redacted)|…|(?:这个|這個)(?!项目|專案|仓库)|这里|這裡|那个|那個|これ(?!から)|それ|この(?!プロジェクト|リポ)|その|ここ|이거|그거"
)
_OBJECT_IT = re.compile(r"(?i)^(?:do not |never |always )?\w+ (?:through |at |into )?(?:it|them|that|one|both)\b")
_FOREIGN_ORDER = re.compile(
    r"(?:て|で|ください|下さい|こと|ように|ほしい|欲しい|ましょう|しよう|お願い(?:します)?|줘|세요|해|마|라|것)$|^(?:请|請|先|使?用|[帮幫]我)"
)
_KANA = re.compile("[\u3040-\u30ff]")  # a Japanese order is known by its ending
_ENGLISH = re.compile(r"(?i)\b(?:the|is|are|was|it|you|we|i|this|that|to|of|and|should|not|with|be)\b")
_NOUN_FIRST = re.compile(r"(?:(?:and )?\S+ )?(?:(?:is|are|was|were|still|will|has|does|should)\b|fail(?:s|ed|ing$))")
_REMARK = re.compile(
    r"(?i)^(?:i|it|its|the|a|an|this|that|there|they|you|we|my|our|all|what|how|which|where|is|are|does|do|or|as|to)\b"
    r"|^(?:if|when|once|after|before|through|in|on|for|with|by|from|not|[a-z]+ing)\b|\b(?:is|are|was|were|has|have|been|seems?|looks)\b"
    r"|n't\b|\b(?:fail(?:s|ed|ing|ure)|errors?|broken|merged|done)\b|(?:た|けど|かな|です|ね|了|吗|嗎|呢)$"
)


class Wording(NamedTuple):
    text: str
    quality: float

    @property
    def standing(self) -> bool:
        """Whether it says when it holds, or how a thing is to be done or not done. A bare order does not."""
        return bool(_STANDING.search(self.text) or _NORM.match(self.text) or _MANNER.match(self.text))


def instruction(said: str, english: bool = False) -> Wording | None:
    """The words as an instruction, or None where they name nothing. What stands between backticks is not touched.

    `english` says that they are English, where they are too few to show it.
    """
    codes = iter(enumerate(found := CODE.findall(said)))
    masked = CODE.sub(lambda _: f"`{next(codes)[0]}`", said).replace("’", "'").replace(" here,", ",").strip()
    body, asks = _TAIL.sub("", _unled(masked)), masked.endswith(("?", "？"))
    order = _english(body, asks) or (_after_comma(body, asks) if body.isascii() else None)
    worded = order or _as_typed(body, asks, english or is_english(body))
    text = _DANGLING.sub("", _TODAY.sub("", _TAIL.sub("", _ASIDE.split(worded.text)[0])))
    if not text.strip() or (_NORM.match(worded.text) and not _NORM.match(text)):
        return None
    whole = re.sub(r"`(\d+)`", lambda mask: found[int(mask[1])] if int(mask[1]) < len(found) else mask[0], text)
    if not _names_something(whole):
        return None
    return Wording(_sentence(whole, question=asks and not order), min(worded.quality * _stands_alone(text), 1.0))


def asks_whether(said: str) -> bool:
    """Whether it leaves open if a thing is to be done. "Should we add…?" does, and "can you add…?" is an order."""
    return bool(_WHETHER.match(_unled(said.strip())))


def is_english(text: str) -> bool:
    return bool(_ENGLISH.search(text)) and not is_dense(text)


def _stands_alone(text: str) -> float:
    """A factor for the quality of a sentence, by how little it needs the day on which it was typed."""
    size, factor = length(text), STANDING if _STANDING.search(text) or _NORM.match(text) else 1.0
    factor *= 0.55 ** len(_POINTING.findall(text)) * (0.5 if _OBJECT_IT.match(text) else 1)
    factor *= 0.4 if size > LONGEST else 0.7 if size > LONG else 0.8 if size < 3 else 1
    paired = all(text.count(opening) == text.count(closing) for opening, closing in ("()", "[]", "「」", "（）"))
    return factor if paired and not text.count("`") % 2 and text.count('"') in (0, 2) else factor / 3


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
    return len(words) > 1 or any(not is_dense(word) for word in words)  # one pair of characters is the verb


def _english(body: str, asks: bool) -> Wording | None:
    for pattern, lead, sure in _FORMS:
        if found := pattern.match(body):
            word, _, rest = body[found.end() :].partition(" ")
            # After a sure form, such as "never" or "can you", any word that is neither bent nor filler is a verb.
            likely = sure >= ORDER and rest and word.isalpha() and word.lower() not in lexicon().filler
            if verb := _base(word) or (word if likely and not word.endswith(("ing", "ed")) else ""):
                return Wording(_capital(f"{lead}{verb} {rest}".strip()), sure if _base(word) else 0.7)
    first, _, rest = body.partition(" ")
    if asks:
        return None
    if pair := _THIS_NOT_THAT.fullmatch(body):
        return Wording(f"Use {pair[1]}, not {pair[2]}", 0.7)
    if first.lower().rstrip(",") in lexicon().verbs and rest and not _NOUN_FIRST.match(rest):
        return Wording(f"{first.lower()} {rest}", ORDER)
    if first.endswith("ly") and first.isalpha() and rest.partition(" ")[0] in lexicon().verbs:
        return Wording(_capital(body), ORDER)
    if _VERB_AND_OBJECT.match(body) and first.lower() not in lexicon().filler and not _REMARK.search(body):
        return Wording(_capital(body), 0.6)
    if banned := _NO_MORE.match(body):
        return Wording(f"No {body[banned.end() :]}", 0.5)
    return Wording(body, 0.7) if _NORM.match(body) else None


def _after_comma(body: str, asks: bool) -> Wording | None:
    """The order may follow its reason, as in "npm is not installed, use pnpm". A condition before it stays."""
    for comma in re.finditer(r"[,:] ", body):
        if worded := _english(_unled(body[comma.end() :]), asks):
            kept = re.match(r"(?i)(?:if|when|whenever|once|before|after|for|in|unless) ", body)
            text = f"{body[: comma.end()]}{worded.text[0].lower()}{worded.text[1:]}" if kept else worded.text
            return Wording(text, worded.quality * 0.9)
    return None


def _as_typed(body: str, asks: bool, english: bool) -> Wording:
    """An agent reads any language, so what is no English order stays as the person wrote it."""
    moods = clause(body).places.keys()
    if asks or _REMARK.search(body) or (moods & {"why", "forgot"} and "always" not in moods):
        return Wording(body, STATEMENT)
    if english and not is_dense(body):
        return Wording(body, FRAGMENT)
    if moods & {"always", "never"} or {"use", "instead"} <= moods:
        return Wording(body, ORDER * STANDING)
    unknown = UNKNOWN if _has_several_words(body) and not _KANA.search(body) else FRAGMENT
    return Wording(body, ORDER if moods & {"must", "use", "before"} or _FOREIGN_ORDER.search(body) else unknown)


def _has_several_words(text: str) -> bool:
    """A path is one word."""
    return (length(text) if is_dense(text) else len(text.split())) > FEW_WORDS


def _base(word: str) -> str:
    """The verb that `word` is a form of, or ""."""
    word = word.lower()
    stem = re.sub(r"(?:ing|ed|s)$", "", word)
    bent = (stem + "e", stem, re.sub(r"(.)\1$", r"\1", stem), stem[:-1] + "y") if stem != word else ()
    forms = (word, _IRREGULAR.get(word, ""), *bent)
    return next((form for form in forms if form in lexicon().verbs), "")


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _sentence(text: str, question: bool) -> str:
    """Only an ordinary first word gets a capital, since any other may be a command or a name."""
    first, known = text.split()[0].rstrip(","), lexicon()
    ordinary = first in known.filler or (first.isalpha() and clause(first).places.keys() & known.moods)
    if first in known.verbs or (ordinary and first != "just"):
        text = _capital(text)
    if question:
        return text + ("？" if is_dense(text) else "?")
    if re.search(r"[\s/]\.+$", text):  # as in "git add ."
        return text
    return text + ("。" if re.search("[\u3040-\u9fff]", text) else ".")
