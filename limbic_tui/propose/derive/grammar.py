"""The notation in which the forms of a sentence are written, and the phrases that they share.

`(a|b)` is a choice, `[a]` is optional and `{a}` repeats. `run~` is also "running", and `file+` is also "files".
`<files>` is a phrase from the tables below, and `$files` is the same phrase, kept as a slot.
"""

import re
from functools import cache

from limbic_tui.propose.derive import vocabulary as known

MOST_REPEATS = 9  # some items of a list can be read in two ways, so an endless one could stall the reader
_JOINING_WORDS = (
    "in|on|at|to|for|from|with|without|unless|until|if|when|where|before|after|except|but|not|never|or|and|use|only"
)
_LEAVES = {
    "command": r"§c\d+ ", "path": r"§p\d+ ", "option": r"§o\d+ ", "code": r"§t\d+ ", "quote": r"§q\d+ ",
    "term": r"§\w\d+ ", "number": r"\d[\d.]* ", "noun": rf"(?!(?:{_JOINING_WORDS}|unasked) )[a-z][\w'-]* ",
    "rest": r"(?:[^\s;]+ )+?", "prose": r"(?:[^\s§]+ )+?", "label": r"(?!never )(?:[^\s;:]+ )+?", "doing": r"\w+ing ",
    "anything": r"(?:\S+ )+?", "word": r"[a-z]\S* ", "phrase": r"(?:[^\s,;:()]+ )+",
    "start": r"(?:^|(?<=[;:(] ))", "end": r"(?=$|[;()] )", "open": r"\( ", "close": r"\) ",
}  # fmt: skip
_PHRASES = {
    "or": "(, [or|and|nor]|or|and|nor|/)",
    "things": "[the|a|an] <noun> [<noun>] [<noun>]",
    "project": "(repo|repository|project|codebase)",
    "run": "(run~|re-run~|rerun~|execute~|invoke~|call~|use~)",
    "edit": "(edit~|hand-edit~|modify~|change~|touch~|alter~|update~|overwrite~|write~ to|make~ [any] changes (to|in))",
    "add": "[use~|add~|include~|put~|leave~|write~|mention~|call~|import~|introduce~] [a|an|the|any]",
    "negation": "([you|we|agents] (never|do not|(must|should|may) (not|never))|avoid|refrain from"
    "|under no circumstances|you are not allowed to|i (do not|never) want you to)",
    "contrast": "([,] [and] not|instead of|rather than|over)",
    "language": f"({'|'.join(known.LANGUAGES)})",
    "place": f"[the|a|an|any|your] ([generated] <path> [file+|folder|directory]|{'|'.join(known.FILES)})",
    "places": "<place> {<or> <place>}",
    "files": "[([the|any|all] [generated|vendored] (file+|code|output)|anything) (in|under|inside)] <places>",
    "commands": "<command> {<or> <command>}",
    "runner": "<command>",
    "manager": "<command>",
    "wrapped": "<command>",
    "openings": "<code> {or <code>}",
    "changed": "<places>",
    "marks": "(emoji+|em dashes|em-dashes)",
    "using": "[always] [only] (use|prefer|run)",
    "options": "<option> {<or> <option>}",
    "terms": "<term> {<or> <term>}",
    "way": "([the|a] <term> {<or> <term>} [<noun>] [from <term>]|<things>)",
    "deed": f"([<run>] [the] (<command>|<option>) [command+|cli|flag|anything]|{'|'.join(known.DEEDS)})",
    "deeds": "<deed> {<or> <deed>}",
    "name": f"[explicit|bare] (<code> [statement+|call+|comment+|type+|keyword]|{'|'.join(known.CODE)})",
    "names": "<name> {<or> <name>}",
    "wording": f"[a|an|the|any] (<code>|<quote>|{'|'.join(known.WORDINGS)}) [line+|trailer+|footer+|tag+]",
    "wordings": "<wording> {<or> <wording>}",
    "credit": f"[a|any] (<code>|<quote>|{'|'.join(known.CREDITS)}) [line+|trailer+|footer+|tag+]",
    "credits": "<credit> {<or> <credit>}",
    "chore": f"[the|all] [the] [full|relevant] ({'|'.join(known.JOBS)})",
    "job": "(<chore> [(with|via|using) <command>]|<command>)",
    "jobs": "<job> {(<or>|[,] [and] then) [run] <job>}",
    "gate": f"[before] [you] ({'|'.join(known.GATES)}|[run~] <command>)",
    "gates": "<gate> {<or> <gate>}",
    # Enough to move a time within its clause. The form that reads it then looks at every word.
    "times": "(before|after editing) <phrase> [, [and] (before|after editing) <phrase>]",
    "branch": f"[the] ({'|'.join(known.BRANCHES)}|<term> branch) [branch|branches]",
    "branches": "<branch> {<or> <branch>}",
    "moves": f"({'|'.join(known.MOVES)}) [<or> ({'|'.join(known.MOVES)})]",
    "acts": f"({'|'.join(known.ACTS)}) {{<or> ({'|'.join(known.ACTS)})}}",
    "commits": "[a|the|your|any|all] [git] (commit+|commit message+)",
    "these": "[any of] [these|this|the following] [things|commands|files|checks|actions|checklist]",
    "verb": "(run|use|edit|modify|touch|commit|delete|read)",
    "ban": "[what|things [you]] (never|not to|to never|don'ts|forbidden|prohibited|banned) [to] [do]",
}


def whole(form: str, words: str) -> re.Match[str] | None:
    """The match of a form with all of these words, each of which ends in a space."""
    return _compiled(form).fullmatch(words)


def within(form: str, words: str) -> bool:
    """Whether a form matches some run of these words."""
    return bool(_compiled(form).search(words))


def replaced(form: str, wording: str, words: str) -> str:
    """These words with another wording, which may name the form's slots, wherever the form matches."""

    def reword(found: re.Match[str]) -> str:
        return "".join(found[word[1:]] or "" if word[0] == "$" else word + " " for word in wording.split())

    return _compiled(form).sub(reword, words)


@cache
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(r"(?<!\S)" + _expression(form))


def _expression(form: str) -> str:
    return "(?:" + "".join(map(_piece, re.findall(r"<\w+>|[][(){}|]|[^][(){}|\s]+", form))) + ")"


def _piece(piece: str) -> str:
    if piece[0] in "<$":
        name = piece.strip("<$>")
        expression = _LEAVES.get(name) or _expression(_PHRASES[name])
        return f"(?P<{name}>{expression})" if piece[0] == "$" else expression
    if piece.endswith("~"):
        verb = piece[:-1]
        return f"(?:{verb}|{verb.removesuffix('e')}{verb[-1]}?ing) "
    if piece.endswith("+"):
        return f"{piece[:-1]}s? "
    signs = {"(": "(?:", "[": "(?:", "{": "(?:", ")": ")", "]": ")?", "}": f"){{0,{MOST_REPEATS}}}", "|": "|"}
    return signs.get(piece) or re.escape(piece) + " "
