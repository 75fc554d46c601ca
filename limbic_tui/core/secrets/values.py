"""Tells what a word is that stands where a secret could: a name for one, a piece of code, or the secret itself."""

import re

MARK = "[redacted]"
SHORTEST_PASSWORD = 6
SHORTEST_KEY = 12

_STAND_IN = re.compile(
    r"""\[[A-Za-z_]+\]$ | \{["\x27] | \$[{(] | \$env: | \$[A-Z][A-Z_0-9]*$ | \$[a-z_]+$ | \$\d$
    | %\w+%$ | %[s(] | \{\{ | \{[\w.]*\}
    | <[a-zA-Z_ -]+(?:>|$) | [*xX.•…_=-]+$ | (?i:your[_-]) | op:// | <\|\w+\|>$ | \w{1,8}[_-](?:\.{3}|…|[xX*]+)?$
    | (?i:true|false|none|null|nil|undefined|yes|no|on|off|str|string|int|bool|boolean|number|bytes|text|any
        |await|yield|new|enabled|disabled|required|optional|include|same-origin|omit|write|read
        |bearer|basic|the|not|this|that|see|use|please|must|should|never|always|only)$""",
    re.VERBOSE,
)
_CODE = re.compile(
    r"""[A-Za-z_]+(?:\??\.[A-Za-z_]+\d{0,3})+[!?]?(?:[(\[].*)?$  # settings.password, os.getenv("X")
    | [a-z_]+(?:[A-Z][a-z]+)*[(\[](?:["'].*|[a-z_.]*[)\]]*)$      # get_token(user)
    | (?:[A-Z][a-z]+)+[(\[<](?:["'].*|[A-Za-z_.]*(?:[(=].*)?[)\]>]*)$  # Optional[str]
    | (?i:n?(?:var)?char|binary)\(\d+\)?$
    | [(\[{]+$""",
    re.VERBOSE,
)
_NOT_A_PASSWORD = re.compile(
    r"""\w+:// | (?:~|\.{1,2})?/[a-z.][\w.-]*(?:/|$) | [A-Z]:\\ | --?[a-z][a-z-]*(?:=|$) | \#\d+$ # addresses and flags
    | [\w@./\\-]+\.[a-z]{1,5}(?::\d+)*$ | [a-z_-]+(?:/[a-z_-]+\d{0,2})+/?$                      # files and hosts
    | v?\d+(?:[.:/-]\d+)+ | [\d.,]+-?[a-zA-Z]{1,10}$ | [A-Z]{2,8}-\d+$                # versions, sizes and tickets
    | Test[A-Z]\w+_\w+$ | @[a-z-]+/                                                   # tests and packages
    | (?i:sha|md|aes|rsa|ed|hs|rs|es|base|utf|argon|pbkdf|oauth|auth|x|ipv|python|http|int|uint|fido|win|gpt)-?\d+
      (?:[a-z]{0,2}|-[A-Za-z-]+\d{0,3})$""",
    re.VERBOSE,
)
_WORD_PART = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_SYMBOL_INSIDE = re.compile(r"\w[!@#$%^&*+?~]+\w")
_IN_WORDS = 0.8  # this much of a name's length lies in words


def stands_in(value: str) -> bool:
    """A variable, a placeholder, a type or a setting, which is written in a secret's place and is none."""
    return not value or bool(_STAND_IN.match(value))


def is_code(value: str) -> bool:
    return bool(_CODE.match(value))


def like_password(value: str) -> bool:
    """Unlike any word of a sentence: letters with digits, or with symbols among them."""
    if len(value) < SHORTEST_PASSWORD or stands_in(value) or is_code(value) or _NOT_A_PASSWORD.match(value):
        return False
    mixed = any(map(str.isdigit, value)) and any(map(str.isalpha, value))
    return MARK not in value and (mixed or bool(_SYMBOL_INSIDE.search(value)))


def like_key(value: str) -> bool:
    """A long password that is not a name made of words, such as `user_profile_v2`."""
    if len(value) < SHORTEST_KEY or not like_password(value):
        return False
    parts = re.split(r"[_./:=-]", value)
    if len(parts) > 1 and all(re.fullmatch(r"[A-Za-z]*\d{0,4}|\d+[a-z]?|[a-z]\d+[a-z]", part) for part in parts):
        return False
    words = [word for word in _WORD_PART.findall(value) if len(word) > 2]
    return sum(map(len, words)) < _IN_WORDS * len(value) or len(re.findall(r"\d+", value)) > 1
