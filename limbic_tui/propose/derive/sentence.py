"""A sentence as plain lower-case English with markers, and what it rules out.

"Never run make clean in gen/" is "never run §c0 in §p1": c is a command, p a path, o an option, b a branch, t any
other text.
"""

import re
from typing import NamedTuple

NEGATIVE = (
    r"never|not|no|don't|dont|avoid|avoiding|stop|quit|cannot|can't|mustn't|shouldn't|nor|refrain|"
    r"instead of|rather than|in place of|ban|forbid|hands off|stay out of|keep out of|stay away from"
)
FARTHEST = 5  # words from "never" to what it bans; further off, the sentence is about something else
_POSITIVE = r"use|using|prefer|always|only|instead|but|except|other than|stick|go with|switch to|try|because|since"
_NEW_CLAUSE = r"[;:.!—–]|\s-+\s|[,(](?= ?(?:run|edit|put|call|do|write|regenerate|just|it|they|which|this|that)\b)"
_CUE = re.compile(rf"\b(?:({NEGATIVE})|{_POSITIVE})\b(?!-)|(\bover\b)|{_NEW_CLAUSE}")
_DESCRIBES = re.compile(r"\b(?:does|did|is|are|was|were|has|have|carries|will) $")
_AFTERWARDS = re.compile(
    r"(?: (?:or|and) §\w\d+| [a-z]+){0,2} (?:(?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|off[ -]limits|"
    r"read[ -]only|deprecated|not (?:allowed|permitted|to be)|never to)|as (?:read[ -]only|off[ -]limits)|"
    r"(?:must|should|may) (?:not|never)|mustn't|shouldn't|alone)\b"
)
# "Never assume main" and "don't forget to run it" ban neither the branch nor the command.
_NOT_A_USE = re.compile(
    r"\b(?:forget|fail|skip|hesitate|assume|propose|suggest|confuse|trust|worry|expect|scope|break|track|merge it)\b|"
    r"§[ct]\d+(?: \w+)? to $|§\w\d+, (?!or |and |nor |§|$)"
)


class Term(NamedTuple):
    kind: str
    text: str
    at: int
    end: int


class Sentence(NamedTuple):
    text: str
    values: list[str]

    def terms(self, kinds: str, start: int = 0, end: int | None = None) -> list[Term]:
        marks = re.compile(rf"§([{kinds}])(\d+)").finditer(self.text, start, len(self.text) if end is None else end)
        return [Term(mark[1], self.values[int(mark[2])], mark.start(), mark.end()) for mark in marks]

    def named(self, kinds: str, piece: str) -> list[str]:
        return [self.values[int(number)] for number in re.findall(rf"§[{kinds}](\d+)", piece)]

    def plain(self) -> str:
        """With every term back in its place."""
        return re.sub(r"§\w(\d+)", lambda mark: self.values[int(mark[1])].lower(), self.text)

    def forbids(self, at: int, end: int = 0) -> bool:
        """Whether what stands at this place is what the sentence rules out."""
        if end and _AFTERWARDS.match(self.text, end):
            return True
        since, last = -1, 0
        for cue in _CUE.finditer(self.text, 0, at):
            between = self.text[last : cue.start()]
            if cue[1] or cue[2]:
                bans = not _DESCRIBES.search(between) if cue[1] else "prefer" in self.text[:at] or "§" in between
                since = cue.end() if bans else -1
            elif cue[0] not in ("use", "using", "try", ":") or re.search("[§,]", between):  # "never use" still bans
                since = -1
            last = cue.end()
        lead = self.text[since:at]
        near = all(len(re.findall(r"[a-z][\w'-]*", piece)) <= FARTHEST for piece in re.split(r"§\w\d+", lead))
        return since >= 0 and near and not _NOT_A_USE.search(lead)

    def clause(self, at: int) -> str:
        """The part around a place, between two semicolons, dashes or full stops."""
        ends = [0, *(found.end() for found in re.finditer(r"[;—]|\. ", self.text)), len(self.text)]
        return self.text[max(end for end in ends if end <= at) : min(end for end in ends if end > at)]
