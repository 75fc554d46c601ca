"""The notation in which the forms of a sentence are written, and the phrases that they share.

A form must match every word. `(a|b)` is a choice, `[a]` is optional and `{a}` repeats. `run~` is also "running", and
`file+` is also "files". `<files>` is a phrase from the table below, and `<where=files>` keeps it under that name.
"""

import re
from functools import cache

from limbic_tui.propose.derive.vocabulary import FILE_NOUNS, LANGUAGES

_JOINING_WORDS = "in|on|to|for|with|without|unless|until|if|when|before|after|except|but|not|or|and|use"
_LEAVES = {
    "command": r"§c\d+ ", "path": r"§p\d+ ", "option": r"§o\d+ ", "code": r"§t\d+ ", "quote": r"§q\d+ ",
    "term": r"§\w\d+ ", "number": r"\d+ ", "word": r"[a-z][\w'-]* ", "rest": r"(?:\S+ )+?",
    "stop": r"stop (?=\S+ing )",
    "version": r"v?\d[\d.]* ",
    "pause": r"(?:[,;.:—()] )+",
    "noun": rf"(?!(?:{_JOINING_WORDS}) )[a-z][\w-]* ",
}  # fmt: skip
_PHRASES = {
    "or": "(, [or|and|nor]|or|and|nor|/)",
    "commands": "<command> {<or> <command>}",
    "terms": "<term> {<or> <term>}",
    "please": "{please|just|also|and|so|but|from now on [,]|going forward [,]|in this <project> [,]}",
    "project": "(repo|repository|project|codebase)",
    "never": "<please> ([you|we] (never|do not|(must|should|may) (not|never)) [ever]|avoid|<stop>|no|refrain from"
    "|under no circumstances|you are not allowed to|i (do not|never) want you to)",
    "always": "<please> {always|[you] (must|should)|you (have|need) to|(be|make) sure to|remember to|do not forget to}",
    "anywhere": "{[,] ever|again|here|anywhere|at all|directly|manually|by hand|yourself|automatically|on your own"
    "|(in|for) this <project>|under any circumstances|please}",
    "run": "(run~|re-run~|rerun~|execute~|invoke~|call~|use~)",
    "edit": "(edit~|hand-edit~|modify~|change~|touch~|alter~|update~|overwrite~|write~ to|make~ changes (to|in))",
    "language": f"({'|'.join(LANGUAGES)})",
    "place": f"[the|a|an|any|your] ([generated] <path> [file+|folder|directory]|<language> (file+|code)|"
    f"{'|'.join(FILE_NOUNS)})",
    "files": "[([the|any|a|all] [generated] (file+|code)|anything) (in|under|inside)|<things> under] "
    "<place> {<or> <place>}",
    "things": "[the] <noun> [<noun>] [<noun>]",
    "marks": "(emoji+|em dashes|em-dashes)",
    "trunk": "(main|master|develop|trunk)",
    "branches": "[the|origin] (<trunk> {<or> <trunk>} [branch|branches]|(default|<term>) branch)",
    "pr": "[a|an|the|any|each|every|your] (pr+|pull request+)",
}


def whole(form: str, words: str) -> re.Match[str] | None:
    """The match of a form with all of these words, each of which ends in a space."""
    return _compiled(form).fullmatch(words)


def within(form: str, words: str) -> bool:
    """Whether a form matches some run of these words."""
    return bool(re.search(rf"(?<!\S){_compiled(form).pattern}", words))


@cache
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(_expression(form))


def _expression(form: str) -> str:
    return "(?:" + "".join(map(_piece, re.findall(r"<[\w=]+>|[][(){}|]|[^][(){}|\s]+", form))) + ")"


def _piece(piece: str) -> str:
    if piece.startswith("<"):
        name, _, phrase = piece[1:-1].rpartition("=")
        expression = _LEAVES.get(phrase) or _expression(_PHRASES[phrase])
        return f"(?P<{name}>{expression})" if name else expression
    if piece.endswith("~"):
        verb = piece[:-1]
        return f"(?:{verb}|{verb.removesuffix('e')}{verb[-1]}?ing) "
    if piece.endswith("+"):
        return f"{piece[:-1]}s? "
    signs = {"(": "(?:", "[": "(?:", "{": "(?:", ")": ")", "]": ")?", "}": ")*", "|": "|"}
    return signs.get(piece) or re.escape(piece) + " "
