"""Sentences that rule something out: a command, an edit to a file, or a piece of code."""

import re

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive import places
from limbic_tui.propose.derive import vocabulary as known
from limbic_tui.propose.derive.banned_commands import command
from limbic_tui.propose.derive.sentence import NEGATIVE, Sentence

# A ban that holds only in a state of the world that no step shows.
_CONDITION = re.compile(
    r"\b(?:while|during|if|unless|until|when (?:the|a|there|it|offline)|(?:on|in|against) (?:production(?! code)|prod|staging|ci|windows|fridays?))\b"
)
_HARMLESS = re.compile(
    r"\b(?:ask|told|tell|say|request|need|want|possible|necessary|available|installed|approv|instruct|confirm|even if|can\b|have to|must)"
)
_EDIT = re.compile(
    r"\b(?:(?:hand-)?edit\w*|modif\w+|chang\w+|touch\w*|writ\w+|alter\w*|updat\w+|overwrit\w+|creat\w+|put|add|save|place|"
    r"mess with|hands off|stay out of|keep out of|stay away from|off[ -]limits|read[ -]only|alone|delete|remove)\b"
)
_READ = re.compile(r"\b(?:read(?![ -]only)|open|look at|view|access|print)\b")
_WHERE = re.compile(
    r"\b(?:in|to|under|inside|within|into|from|out of)\b.*?(?=[;:]|\. |$|, (?!§p)|\b(?:use|instead|except|outside)\b)"
)
_EXCEPT = re.compile(r"\b(?:except|other than|apart from|outside|but not)\b[^;]*")
_GOES_IN = re.compile(
    r"^(?:always |all |new |put |place |keep |write |add |save |store |create )*(?P<what>[\w§ -]+?) "
    r"(?:(?:must |should |always |only )*(?:go|goes|belong|belongs|live|lives|be (?:put|placed|kept)) )?(?:only )?(?:in|into|under|to) (?:the )?§p"
)
_THINGS = (
    (r"schema|migration|sql|ddl", ["*.sql", "migrations/"]),
    (r"\btests?\b", ["<tests>"]),
    (r"\bdocs\b|documentation|markdown", ["*.md"]),
    (r"\bplans?\b", ["*plan*.md"]),
    (r"\bscripts?\b", ["*.sh"]),
)
_IDIOMS = (
    (r"print (?:statements?|calls?|debugging)|\bprints\b|\bprint\b(?= in| for|[.;,]|$)", r"/(^|[^\w.])print\(/"),
    (r"\bany\b(?= types?\b| in type|[.;,]|$)|\bas any\b", r"/(:|\bas|<) ?any\b/"),
    (r"bare except", "except:"),
    (r"(?:wildcard|star) imports?", "import *"),
    (r"default exports?", "export default"),
    (r"inline styles?", '/style=[{"]/'),
    (r"type: ?ignore", "type: ignore"),
    (r"\bunwrap\b", ".unwrap("),
    (r"\bvar\b(?=[.;,]| in|$)", r"/\bvar \w/"),
    (r"emojis?(?= in (?!repl|resp|answ|chat|your (?:repl|resp|answ|mess)))", known.EMOJI),
    (r"em[ -]?dash(?:es)?(?= in (?!repl|resp|answ|chat|your (?:repl|resp|answ|mess)))", "—"),
    *((rf"(?<![\w-]){re.escape(name)}\b(?! list)", text) for name, text in known.CODE_NAMES.items()),
)
_AS_CODE = {"any": _IDIOMS[1][1], "print": _IDIOMS[0][1], "print(": _IDIOMS[0][1], "var": _IDIOMS[8][1]}


def ban(sentence: Sentence) -> Check | None:
    condition = _CONDITION.search(sentence.text)
    if condition and not _HARMLESS.search(sentence.text, max(condition.start() - 5, 0)):
        return None
    if re.match(
        rf"\W*(?:\w+ )?(?:{NEGATIVE}) (?:\w+ )?(?:hand-)?(?:edit|modify|touch|change)\b[^§;]*§p", sentence.text
    ):
        return _path(sentence)
    return _content(sentence) or command(sentence) or _path(sentence) or _belongs(sentence)


def _content(sentence: Sentence) -> Check | None:
    text = sentence.text
    if re.search(r"\b(?:say|saying|repl(?:y|ies)|responses?|answers?|tell me)\b", text):
        return None
    where = [path for found in _WHERE.finditer(_EXCEPT.sub("", text)) for path in places.meant(sentence, found[0])]
    as_code = re.search(r"\b(?:import\w*|in (?:the |new |production |source )?code|leave)\b(?!.*alone)", text) or where
    terms = [
        term
        for term in sentence.terms("tc" if as_code else "t")
        if term.kind == "t" or (term.text.split()[0] not in known.PROGRAMS and "run" not in text[: term.at][-8:])
    ]
    kept_out = re.search(r"\b(?:keep|remove)\b.*\b(?:out of|from)\b", text)
    never = [_code(term.text) for term in terms if kept_out or sentence.forbids(term.at, term.end)]
    for idiom, pattern in _IDIOMS:
        found = re.search(idiom, text)
        never += [pattern] if found and (kept_out or sentence.forbids(found.start())) else []
    if not never or (
        re.search(r"\b(?:edit|modify|touch|change|rename|remove|delete) (?:the )?§t", text) and not kept_out
    ):
        return None
    spared = [path for found in _EXCEPT.finditer(text) for path in places.meant(sentence, found[0])]
    spared += ["<tests>"] * bool(re.search(r"(?:production|non-test|library) code", text))
    prose = set(never) <= {known.EMOJI, "—"} and "code" not in text
    instead = next((term.text for term in sentence.terms("tc") if not sentence.forbids(term.at, term.end)), "")
    check = {"kind": "content", "never": never, "in": where or ([] if prose else ["<code>"]), "except": spared}
    return check | {"instead": "" if kept_out else instead}


def _code(text: str) -> str:
    text = re.sub(r"\((?:\.\.\.|…)?\)$", "(", text).removesuffix("...").strip()
    return _AS_CODE.get(text, text)


def _path(sentence: Sentence) -> Check | None:
    text = sentence.text
    verb = _EDIT.search(text) or _READ.search(text)
    if not verb or re.search(r"\bexisting\b|\bto make\b", text):  # a check cannot tell an old file, or a motive
        return None
    terms = sentence.terms("p")
    never = [term for term in terms if sentence.forbids(term.at, term.end)]
    if never:
        start = max(text.rfind(sign, 0, never[0].at) for sign in ";:") + 1
        named = places.paths(sentence, re.split(r" not | never |, ?(?=don)", text[start : never[-1].end])[-1] + " ")
    elif sentence.forbids(verb.end()) or verb[0] in ("alone", "off limits", "off-limits"):
        rest = re.split(
            r"[;:]|\. |, |\b(?:to|that|so|for|with|without|just|and)\b", text[verb.end() :].removeprefix(" to")
        )[0]
        plainly = verb[0] not in ("write", "add", "put", "create", "delete", "remove") or "folder" in rest
        named = places.meant(sentence, text if verb[0] == "alone" else rest) if plainly else []
        # "gen/ is generated: do not edit it" names the path first.
        named = named or (
            [term.text for term in terms if term.at < verb.start()]
            if re.match(r"(?: it| them| by hand| those.*)?\W*$", rest)
            else []
        )
    else:
        return None
    if not named or (
        re.search(
            r"\b(?:add|put|write|mention|delete|remove) (?!to|in|files?|any|new|code)\w+.*\b(?:in|to|from) §p", text
        )
        and len(terms) == len(never)
    ):
        return None
    spared = [path for found in _EXCEPT.finditer(text) for path in places.paths(sentence, found[0])]
    if verb[0] in ("delete", "remove") and not re.search(r"edit|modif|chang", text):
        return {"kind": "command", "never": [f"{rm} *{path.strip('*/')}*" for path in named for rm in ("rm", "git rm")]}
    if "outside" in text:
        named, spared = ["*"], spared or named
    others = [term.text for term in terms if term.text not in named + spared and term not in never]
    instead = next((f"run `{term.text}`" for term in sentence.terms("c")), f"edit {others[0]}" if others else "")
    return {"kind": "path", "never": named, "except": spared, "reads": bool(_READ.search(text)), "instead": instead}


def _belongs(sentence: Sentence) -> Check | None:
    """ "Schema changes go in db/next/": such files are out of place elsewhere."""
    text, terms = sentence.text, sentence.terms("p")
    if re.match(r"only (?:edit|change|modify|touch|write)\b", text) and terms:
        return {"kind": "path", "never": ["*"], "except": places.paths(sentence, text)}
    found = _GOES_IN.match(text)
    home = next((term for term in terms if found and term.at >= found.end() - 2), None)
    if (
        not found
        or not home
        or sentence.forbids(home.at)
        or not re.search(r"\b(?:go|goes|belongs?|lives?|put|place|keep|write|save|store|create|add)\b", text)
    ):
        return None
    folder = home.text.removeprefix("./")
    never = [term.text for term in terms if sentence.forbids(term.at)] or places.paths(sentence, found["what"])
    never = never or next((list(globs) for words, globs in _THINGS if re.search(words, found["what"])), [])
    spared = [folder, *(["README*", "CLAUDE.md", "AGENTS.md", "CHANGELOG*"] if never == ["*.md"] else [])]
    if "." in folder.rpartition("/")[2]:
        return None
    return {"kind": "path", "never": never, "except": spared, "instead": f"put it in {folder}"} if never else None
