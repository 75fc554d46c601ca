"""Sentences that rule out a piece of code: "No console.log in src/"."""

import re

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive import places
from limbic_tui.propose.derive import vocabulary as known
from limbic_tui.propose.derive.sentence import Sentence, Term

_WHERE = re.compile(
    r"\b(?:in|to|under|inside|within|into|from|out of)\b.*?(?=[;:]|\. |$|, (?!§p)|\b(?:use|instead|except|outside)\b)"
)
_SPEAKING = re.compile(r"\b(?:say|saying|repl(?:y|ies)|responses?|answers?|tell me)\b")
_AS_CODE = re.compile(
    r"\b(?:import\w*|in (?:the |new |production |source )?code|leave)\b(?!.*alone)|"
    r"§c\d+ (?:library|module|function|method|macro|keyword)\b"
)
_EXISTS_ALREADY = re.compile(r"\b(?:edit|modify|touch|change|rename|remove|delete) (?:the )?§t")
_PRINT, _ANY, _VAR = r"/(^|[^\w.])print\(/", r"/(:|\bas|<) ?any\b/", r"/\bvar \w/"
_IN_FILES = r"(?= in (?!(?:your )?(?:repl|resp|answ|chat|mess)))"
_IDIOMS = (
    (r"print (?:statements?|calls?|debugging)|\bprints\b|\bprint\b(?= in| for|[.;,]|$)", _PRINT),
    (r"\bany\b(?= types?\b| in type|[.;,]|$)|\bas any\b", _ANY),
    (r"\bvar\b(?=[.;,]| in|$)", _VAR),
    (r"bare except", "except:"),
    (r"(?:wildcard|star) imports?", "import *"),
    (r"default exports?", "export default"),
    (r"inline styles?", '/style=[{"]/'),
    (r"type: ?ignore", "type: ignore"),
    (r"\bunwrap\b", ".unwrap("),
    (rf"emojis?{_IN_FILES}", known.EMOJI),
    (rf"em[ -]?dash(?:es)?{_IN_FILES}", "—"),
    *((rf"(?<![\w-]){re.escape(name)}\b(?! list| file)", text) for name, text in known.CODE_NAMES.items()),
)
# As plain words these would be found in every comment.
_NARROWED = {"any": _ANY, "print": _PRINT, "print(": _PRINT, "var": _VAR}


def content(sentence: Sentence) -> Check | None:
    text = sentence.text
    kept_out = bool(re.search(r"\b(?:keep|remove)\b.*\b(?:out of|from)\b", text))
    if _SPEAKING.search(text) or (_EXISTS_ALREADY.search(text) and not kept_out):
        return None
    found = [(term.at, _pattern(term.text)) for term in sentence.terms("tc") if _is_code(sentence, term)]
    found += [(idiom.start(), pattern) for words, pattern in _IDIOMS if (idiom := re.search(words, text))]
    ends = {term.at: term.end for term in sentence.terms("tc")}
    never = {pattern: at for at, pattern in found if kept_out or sentence.forbids(at, ends.get(at, 0))}
    if not never:
        return None
    spared = places.excepted(sentence) + ["<tests>"] * bool(re.search(r"(?:production|non-test|library) code", text))
    anywhere = never.keys() <= {known.EMOJI, "—"} and "code" not in text
    where = _where(sentence, min(never.values())) or ([] if anywhere else ["<code>"])
    others = [term.text for term in sentence.terms("tc") if term.at not in never.values() and not kept_out]
    if others and any(re.search(rf"(?i)(?<!\w){re.escape(pattern)}(?!\w)", others[0]) for pattern in never):
        return None  # what is asked for would break it
    return {"kind": "content", "never": list(never), "in": where, "except": spared, "instead": "".join(others[:1])}


def _where(sentence: Sentence, at: int) -> list[str]:
    clause = places.EXCEPT.sub("", sentence.clause(at))
    return [path for found in _WHERE.finditer(clause) for path in places.meant(sentence, found[0])]


def _is_code(sentence: Sentence, term: Term) -> bool:
    """A plain word or phrase may as well be a command or a turn of speech, unless the sentence puts it in a file."""
    if term.kind == "c" and (term.text.split()[0] in known.PROGRAMS or sentence.text[: term.at].endswith("run ")):
        return False
    plain = term.kind == "c" or (re.fullmatch(r"[a-z ,]+\.?", term.text) and term.text not in known.CODE)
    return not plain or bool(_AS_CODE.search(sentence.text) or _where(sentence, term.at))


def _pattern(text: str) -> str:
    text = re.sub(r"\((?:\.\.\.|…)?\)$", "(", text).removesuffix("...").strip()
    return _NARROWED.get(text, text)
