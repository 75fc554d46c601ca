"""Finds a section of an instruction file by its heading, and the commands that it governs."""

import re

from msgspec import Struct

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.+)")
# What a heading is about, and the commands at which that matters.
_GOVERNS = (
    (r"\bcommit", ("git commit",)),
    (r"\bpull.requests?\b|\bPRs?\b", ("gh pr create",)),
    (r"\bpush", ("git push",)),
    (r"\bbranch", ("git checkout -b", "git switch -c")),
    (r"\breleas", ("git tag", "gh release create")),
    (r"\bgit\b|\bversion control", ("git commit",)),
)


class Section(Struct, frozen=True):
    heading: str
    text: str  # with its subsections, without its heading


def sections(text: str) -> list[Section]:
    lines, fenced = text.split("\n"), False
    headings = []
    for number, line in enumerate(lines):
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        if not fenced and (match := _HEADING.match(line)):
            headings.append((number, len(match[1]), match[2].rstrip("# \t")))
    found = []
    for number, depth, heading in headings:
        end = next((n for n, d, _ in headings if n > number and d <= depth), len(lines))
        if body := "\n".join(lines[number + 1 : end]).strip():
            found.append(Section(heading, body))
    return found


def named(text: str, heading: str) -> Section | None:
    return next((section for section in sections(text) if section.heading.casefold() == heading.casefold()), None)


def governed(heading: str) -> list[str]:
    found = [command for about, commands in _GOVERNS if re.search(about, heading, re.I) for command in commands]
    return list(dict.fromkeys(found))
