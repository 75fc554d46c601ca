"""Replaces the value that belongs to a label, whether code assigns it or a sentence tells it."""

import re

from limbic_tui.core.secrets.labels import KEY, MAYBE, PASSWORD, Label, labels_in
from limbic_tui.core.secrets.values import MARK, is_code, like_key, like_password, stands_in

Span = tuple[int, int]

NEAR = 8  # words of a sentence within which a label's value is looked for
JUDGED = 200  # characters of a value decide whether it is a secret, so that time grows no faster than the text
SHORTEST_VALUE = 3
SHORTEST_PIN = 4
LONGEST_COUNT = 6  # digits, as in max_token=128000
LONG_WORD = 16  # letters; few words of a sentence are as long

_NO_SPACES = "\u2e80-\ud7ff\uff00-\uffef"  # Chinese, Japanese and Korean, which run on from a value with no space
_VALUE = re.compile(
    rf"""(?:[bru@]?(?P<quote>\\?["'`])(?P<quoted>(?:(?!(?P=quote))(?:\\.|[^\\\n])){{0,{JUDGED}}}+)(?P=quote)(?!\w)
    |[“‘«「„]\s?(?P<typeset>[^\n]{{1,200}}?)\s?[”’»」“]
    |["'`]{{0,3}}(?P<bare>[^\s{_NO_SPACES}]{{1,{JUDGED}}}))""",
    re.VERBOSE | re.ASCII,
)
_SIGN = re.compile(
    r"""(?:\\?["'`]|\*\*)?\]?(?:
      \s{0,40}(?::\s?&?[A-Za-z\[\]]{3,12}\s|\sstring\s)?(?P<equals>:=|=>|\?=|={1,3}|＝|<-)  # also after a type
    | [\s,]{1,40}["']?(?P<pair>(?i:value|default))["']?\s?[:=]                  # name: X, value: y
    | (?:\s?\([^()\n]{1,30}\))?\s?(?P<colon>[:：])(?!:)(?:\*\*(?=\s))?(?:\s[|>]-?(?=\s))?
    | (?P<argument>(?<=["']),|\(|\s(?=["']))(?=\s?["'])                         # define("X", "y"), setPassword("y")
    )\s{0,40}""",
    re.VERBOSE,
)
_COMMAND = re.compile(r"(?:--|\b(?:ENV|ARG|setx?|setenv|login \S+) )\Z")
_WORD = re.compile(rf"[^\s{_NO_SPACES}“”‘’«»]+")
_TELLS = re.compile(
    r"(?:\b(?:is|was|to|now|be|ist|lautet|es|é|est|è|это)|[:：=是为為はが는은|—-])\s{0,3}[\"'`「]?\Z", re.IGNORECASE
)
_TOLD_FIRST = re.compile(r"(\S{6,100}) (?:as|is|for|als|como|comme) (?:\w{1,12} ){0,3}\Z")
_PHRASE = re.compile(r"(?i)phrase|mnemonic|words|助记词|フレーズ")
_WORDS = re.compile(r"[^\W\d_]{2,12}(?: [^\W\d_]{2,12}){3,23}\b")
_ENDS_ON_A_WORD = re.compile(r" is [A-Za-z]{6,40}(?:[.,]|\n|\Z)")
_STATE = re.compile(
    r"\w+(?:ed|ing|ble|ive|ory|ary|ly|less|ent|ant|own|where)|(?:in|un)?(?:correct|valid|secure|safe)"
    r"|strong|secret|hidden|public|private|plaintext|simple|random|unique|broken|forgotten|default|enough"
)
_AROUND = "\"'`.,:;?()[]{}*|\\"


def redact_labelled(text: str) -> str:
    kept, done = [], 0
    for label in labels_in(text):
        if label.start < done:
            continue
        span = _assigned(text, label) or _told(text, label) or _told_first(text, label)
        if span and span[0] >= done:
            kept += [text[done : span[0]], MARK]
            done = span[1]
    return "".join(kept) + text[done:]


def _assigned(text: str, label: Label) -> Span | None:
    """The value in `password=x`, `"password": "x"` or `--password x`."""
    sign = _SIGN.match(text, label.end)
    is_argument = text.startswith(" ", label.end) and _COMMAND.search(text, max(label.start - 60, 0), label.start)
    found = _VALUE.match(text, sign.end() if sign else label.end + 1) if sign or is_argument else None
    if not found or (sign and sign["argument"] and label.ambiguous):
        return None
    group = next(name for name in ("quoted", "typeset", "bare") if found[name] is not None)
    value, start = found[group], found.start(group)
    if group == "bare":
        if _PHRASE.search(label.name) and (words := _WORDS.match(text, start)):
            return words.span()
        value = _trimmed(value, text[label.start - 1 : label.start])
        if is_code(value) or (not sign and value.startswith("-")):
            return None
    # After a colon, a bare word may be the start of a sentence.
    certain = group != "bare" or not sign or not sign["colon"]
    if not _is_secret(value, label, certain, group != "bare"):
        return None
    whole = _WORD.match(text, start) if len(found["bare"] or "") == JUDGED else None
    return whole.span() if whole else (start, start + len(value))


def _trimmed(value: str, before_label: str) -> str:
    """Without what follows it: the next parameter of an address or a connection string, or closing punctuation."""
    if before_label in ("?", "&", ";"):
        value = re.split(r"[&;](?=[\w.-]+=)", value)[0]
    value = re.split(r""",\\*["']\w+\\*["']:""", value)[0]  # the next field of compact JSON
    return MARK if value.startswith(MARK) and not value[len(MARK) :].strip(_AROUND) else value.rstrip("\"'`,;.)}\\")


def _is_secret(value: str, label: Label, certain: bool, quoted: bool) -> bool:
    if len(value) < SHORTEST_VALUE or stands_in(value):
        return False
    if value.startswith(MARK):  # the rest of one that was found in part
        return label.kind != MAYBE and " " not in value
    in_capitals = label.name.isupper() and "_" in label.name
    if label.kind == MAYBE:
        return like_key(value) or (in_capitals and label.name.endswith("KEY") and like_password(value))
    if like_password(value):
        return True
    if value.isdigit():
        return len(value) >= SHORTEST_PIN if label.kind == PASSWORD else len(value) > LONGEST_COUNT
    if value.startswith(("/", "~/", "./")) or (not quoted and value.isidentifier() and _names_another(value, label)):
        return False
    if label.ambiguous:
        return certain and (in_capitals or quoted)
    return certain or in_capitals or label.kind == PASSWORD or len(value) >= LONG_WORD


def _names_another(value: str, label: Label) -> bool:
    """Whether it is a variable, as in `password=db_password`. An environment file has no variables."""
    return not label.name.isupper() and any(labels_in(value))


def _told(text: str, label: Label) -> Span | None:
    """The first word soon after the label that no sentence would hold, as in "the password for staging is x"."""
    for number, word in enumerate(_WORD.finditer(text, label.end, label.end + JUDGED)):
        value = word[0].strip(_AROUND)
        if MARK in word[0] or number >= (2 if label.ambiguous else NEAR) or "=" in value.strip("="):
            return None
        if number and text[word.start() - 1] == "\n" and not text[label.end : word.start()].rstrip().endswith(":"):
            return None
        start = word.start() + word[0].index(value)
        if quoted := _told_in_quotes(text, label, word.start()):
            return quoted
        apart = word.start() > label.end or not label.name.isascii()
        if apart and len(value) >= SHORTEST_PIN and _is_told(value, label, _after_verb(text, label, start), number):
            return start, _end_of(text, word, start + len(value))
        if number == 1 and label.kind == PASSWORD and not label.ambiguous and _is_plain_password(text, label, value):
            return start, start + len(value)
        if word[0].endswith((".", "?", ";")):
            return None
    return None


def _is_plain_password(text: str, label: Label, value: str) -> bool:
    """Whether a sentence ends on it, as "the wifi password is sunshine" does, and it describes nothing."""
    return bool(_ENDS_ON_A_WORD.match(text, label.end)) and not (_STATE.fullmatch(value) or stands_in(value))


def _after_verb(text: str, label: Label, start: int) -> bool:
    return bool(_TELLS.search(text, max(label.end, start - 12), start))


def _end_of(text: str, word: re.Match[str], end: int) -> int:
    """A word that was read only in part is replaced whole."""
    whole = _WORD.match(text, word.start()) if word.end() == word.endpos else None
    return whole.end() if whole else end


def _told_in_quotes(text: str, label: Label, start: int) -> Span | None:
    """In quotes, any words are a password: `the passphrase is "a b c"`. Backticks more often hold a name."""
    if label.kind != PASSWORD or label.ambiguous or not text.startswith(('"', "'"), start):
        return None
    found = _VALUE.match(text, start) if _after_verb(text, label, start) else None
    return found.span("quoted") if found and found["quoted"] and not stands_in(found["quoted"]) else None


def _is_told(value: str, label: Label, after_verb: bool, distance: int) -> bool:
    if label.kind == MAYBE:
        return (after_verb or not distance) and like_key(value)
    if label.kind == KEY:
        return like_key(value) or (after_verb and like_password(value))
    if value.isdigit():
        return len(value) >= SHORTEST_PIN and (after_verb or not (distance or label.ambiguous))
    return like_password(value) and (after_verb or not label.ambiguous)


def _told_first(text: str, label: Label) -> Span | None:
    """The value in "use x as the password"."""
    if label.kind == MAYBE or label.ambiguous:
        return None
    found = _TOLD_FIRST.search(text, max(label.start - 120, 0), label.start)
    fits = like_password if label.kind == PASSWORD else like_key
    return found.span(1) if found and fits(found[1].strip(_AROUND)) else None
