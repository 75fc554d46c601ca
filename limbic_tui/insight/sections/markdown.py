"""Writes a report, or the accepted rules, as Markdown in which other people's text stays text."""

import re
from collections.abc import Sequence

from limbic_tui.insight.claims import Claim, Report
from limbic_tui.model.project import project_name
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.model.text import CHARS_PER_TOKEN, one_line

MARK = "<!-- Written by limbic, format 1. It is replaced the next time; remove this line to keep it. -->"
_CODE = re.compile(r"((?<!`)`[^`]+`(?!`))")
# An @ that starts a word would make Claude Code import the file that it names.
_SPECIAL = re.compile(r"[\\`*\[\]<>|~&]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<!\S)@")
_HEADINGS = {"correction": "Rules", "fact": "Facts", "strategy": "From earlier work"}


def literal(text: str, cell: bool = False) -> str:
    """One line, with code spans kept and all other markup escaped. In a table's cell a bar ends even a span."""
    parts = _CODE.split(redact(one_line(text)))
    spans = (part.replace("|", "\\|") if cell else part for part in parts)
    return "".join(span if at % 2 else _SPECIAL.sub(r"\\\g<0>", parts[at]) for at, span in enumerate(spans))


def of_report(report: Report) -> str:
    where = f" of {project_name(report.project)}" if report.project else ""
    lines = [MARK, f"# {literal(report.title + where)}", "", literal(report.note)]
    if report.partial:
        lines += ["", "Partial: a replay has not finished."]
    if report.findings:
        lines += ["", *(f"- {literal(f'{each.text} `{each.command}` {each.does}')}" for each in report.findings)]
    for topic in report.tables:
        lines += ["", f"## {topic.title}", "", literal(topic.about), ""]
        lines += [f"- {literal(line)}" for line in topic.lines]
        if topic.claims:
            head = ("", "Before", "From then on", "Note") if topic.claims[0].before else ("", "Share", "Note")
            rows = [head, ("---",) * len(head), *map(_row, topic.claims)]
            lines += [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join(lines).replace("\n\n\n", "\n\n") + "\n"


def _row(claim: Claim) -> tuple[str, ...]:
    counts = (
        f"{each.percent} {each.bounds}, {each.counted}".replace(" ,", ",") for each in (claim.before, claim) if each
    )
    return tuple(literal(words, cell=True) for words in (claim.name, *counts, claim.note))


def of_rules(rules: Sequence[Rule], tokens: int, project: str | None) -> tuple[str, list[Rule]]:
    """The text, and the rules that have a place in it. They take their places in order, and none is cut short."""
    title = f"{MARK}\n# What has been learned{f' in {literal(project_name(project))}' if project else ''}\n"
    room = tokens * CHARS_PER_TOKEN - len(title.encode())
    sections: dict[str, list[str]] = {}
    placed = []
    for rule in rules:
        where = "" if project or rule.scope == GLOBAL else f", in {literal(project_name(rule.scope))}"
        heading, line = f"\n## {_HEADINGS[rule.kind]}{where}\n\n", f"- {literal(rule.text)}\n"
        needed = len((line if heading in sections else heading + line).encode())  # a CJK character is about a token
        if needed <= room:
            sections.setdefault(heading, []).append(line)
            placed.append(rule)
            room -= needed
    return title + "".join(heading + "".join(lines) for heading, lines in sections.items()), placed
