"""Sentences about files: "Do not edit gen/", and "Schema changes go in db/next/"."""

import re

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive import places
from limbic_tui.propose.derive.sentence import Sentence

_EDIT = re.compile(
    r"\b(?:(?:hand-)?edit\w*|modif\w+|chang\w+|touch\w*|writ\w+|alter\w*|updat\w+|overwrit\w+|creat\w+|put|add|save|"
    r"place|mess with|hands off|stay out of|keep out of|stay away from|off[ -]limits|read[ -]only|"
    r"alone|delete|remove)\b"
)
_READ = re.compile(r"\b(?:read(?![ -]only)|open|look at|view|access|print)\b")
# A check cannot tell an old file from a new one, so such a ban is a reminder at any of them. Nor can it see a motive.
_OLD_ONES = re.compile(r"\b(?:existing|applied|old(?= migration))\b")
_UNSEEN = re.compile(r"\bto make\b|^add .*instead of")
# "Do not put business logic in views/" bans the logic, not the folder.
_A_THING_IN = re.compile(
    r"\b(?:add|put|write|mention|delete|remove) (?!to|in|files?|any|new|code|or|and)\w+.*\b(?:in|to|from) (?:both )?§p"
)
_END_OF_OBJECT = re.compile(r"[;:]|\. |, |\b(?:to|that|so|for|with|without|just|and)\b")
_GOES_IN = re.compile(
    r"(?:(?:always|all|new) )*(?:(?:put|place|keep|write|add|save|store|create) (?P<put>[\w§ -]+?)|(?P<goes>[\w§ -]+?) "
    r"(?:(?:must|should|always|only) )*(?:go|goes|belongs?|lives?|be (?:put|placed|kept)))"
    r" (?:only )?(?:in|into|under|to) (?:the )?(?=§p)"
)
_THINGS = (
    (r"schema|migration|sql|ddl", ["*.sql", "migrations/"]),
    (r"\btests?\b", ["<tests>"]),
    (r"\bdocs\b|documentation|markdown", ["*.md"]),
    (r"\bplans?\b", ["*plan*.md"]),
    (r"\bscripts?\b", ["*.sh"]),
)
_AT_HOME_ANYWHERE = ["README*", "CLAUDE.md", "AGENTS.md", "CHANGELOG*"]


def path(sentence: Sentence) -> Check | None:
    text = sentence.text
    verb = _EDIT.search(text) or _READ.search(text)
    if not verb or _UNSEEN.search(text):
        return None
    if old := _OLD_ONES.search(text):
        where = places.meant(sentence, _END_OF_OBJECT.split(text[old.end() :])[0])
        return {"kind": "trigger", "path": where} if where and sentence.forbids(old.end()) else None
    never, spared = _forbidden(sentence, verb), places.excepted(sentence)
    others = [term.text for term in sentence.terms("p") if not sentence.forbids(term.at, term.end)]
    others = [other for other in others if other not in never + spared]
    if not never or (_A_THING_IN.search(text) and not others):
        return None
    if verb[0] in ("delete", "remove") and not re.search(r"edit|modif|chang", text):
        return {"kind": "command", "never": [f"{rm} *{name.strip('*/')}*" for name in never for rm in ("rm", "git rm")]}
    if "outside" in text:
        never, spared = ["*"], spared or never
    instead = next((f"run `{term.text}`" for term in sentence.terms("c")), f"edit {others[0]}" if others else "")
    reads = any(sentence.forbids(found.end()) for found in _READ.finditer(text))
    return {"kind": "path", "never": never, "except": spared, "reads": reads, "instead": instead}


def _forbidden(sentence: Sentence, verb: re.Match[str]) -> list[str]:
    text, terms = sentence.text, sentence.terms("p")
    if never := [term for term in terms if sentence.forbids(term.at, term.end)]:
        last_ban = re.split(r"[;:]| not | never |, ?(?=don)", text[: never[-1].end])[-1]
        return places.paths(sentence, last_ban + " ")
    if verb[0] == "alone":
        return places.meant(sentence, text)
    if not sentence.forbids(verb.end()):
        return []
    rest = _END_OF_OBJECT.split(text[verb.end() :].removeprefix(" to"))[0]
    if re.fullmatch(r"(?: it| them| those \w+)?(?: by hand| directly| manually)?\W*", rest):
        return [term.text for term in terms if term.at < verb.start()]  # "gen/ is generated: do not edit it"
    makes = verb[0] in ("write", "add", "put", "create", "delete", "remove")
    return places.meant(sentence, rest) if "folder" in rest or not makes else []


def belongs(sentence: Sentence) -> Check | None:
    """Files of a kind that has a home are out of place anywhere else."""
    text, terms = sentence.text, sentence.terms("p")
    if re.match(r"only (?:edit|change|modify|touch|write)\b", text) and terms:
        return {"kind": "path", "never": ["*"], "except": places.paths(sentence, text)}
    found = _GOES_IN.match(text)
    if not found:
        return None
    what, home = found["put"] or found["goes"], sentence.terms("p", found.end())[0].text.removeprefix("./")
    never = [term.text for term in terms if sentence.forbids(term.at)] or places.paths(sentence, what)
    never = never or next((globs for words, globs in _THINGS if re.search(words, what)), [])
    if not never or "." in home.rpartition("/")[2]:
        return None
    spared = [home, *_AT_HOME_ANYWHERE] if never == ["*.md"] else [home]
    return {"kind": "path", "never": never, "except": spared, "instead": f"put it in {home}"}
