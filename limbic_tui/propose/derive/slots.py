"""Turns the words in a form's slot into the patterns of a check. A slot with a term that fits no pattern gives none."""

import re
from collections.abc import Callable, Mapping

from limbic_tui.propose.derive import vocabulary as known
from limbic_tui.propose.derive.grammar import replaced, whole, within
from limbic_tui.propose.derive.terms import Sentence

Table = Mapping[str, list[str]]


def patterns_for(sentence: Sentence, slot: str, words: str) -> list[str]:
    """The patterns for each item of a list, whether it is a term or words from the slot's table."""
    if slot == "number":
        return [words.strip()] if words.strip().isdecimal() else []
    table, spell = _SLOTS[slot]
    patterns: list[str] = []
    for item in replaced("([,] [and] then|<or>)", ";", words).split("; "):
        terms = sentence.named(item, "cptq") or ([] if _looked_up(table, item) else sentence.named(item))
        found = [spell(term) for term in terms] or [_looked_up(table, item)]
        if not all(found):
            return []
        patterns += [pattern for each in found for pattern in each]
    return patterns


def _looked_up(table: Table, words: str) -> list[str]:
    """The entry that leaves the fewest of these words over, so that "force push" is not taken for "push"."""
    forms = [form for form in table if within(form, words)]
    return table[min(forms, key=lambda form: len(replaced(form, "", words)))] if forms else []


def _as_written(term: str) -> list[str]:
    return [term]


def _banned(command: str) -> list[str]:
    """A placeholder stands for an operand. Where it could be a subcommand, what is banned is not known."""
    if command in known.TOOLS:
        return [f"tool:{command}"]
    if command.startswith("-"):
        return ["git commit|push|merge --no-verify"] if command == "--no-verify" else []
    fixed = re.sub(r" (?:<[^>]*>|\.\.\.)$", "", command)
    if re.search(r"[<>;&$\[{]|\|\||\|.*\||\.\.\.(?<!/\.\.\.)|^/", fixed):
        return []
    if fixed == command:
        return [re.sub(r" ?\| ?", " | ", command)]
    return [f"{fixed} *"] if " " in fixed and not fixed.endswith(" run") else []


def _owed(line: str) -> list[str]:
    if re.search(r"[<>|;$\[{]", line):
        return []
    commands = [command for part in line.split("&&") if (command := part.strip()) and not command.startswith("cd ")]
    return [f"tool:Skill {command[1:]}" if command[0] == "/" else command for command in commands]


def _gate(command: str) -> list[str]:
    return [{"git commit": "commit", "git push": "push"}.get(command, command)]


def _path(path: str) -> list[str]:
    path = path.removeprefix("./")
    if path == ".env":
        return [".env", ".env.*"]
    return ["*" + path if path[0] == "." and path[1:] in known.SUFFIXES else path]


def _code(text: str) -> list[str]:
    """Well-known code, or a name that prose would not hold. Any other text may be meant for another kind of file."""
    name = re.sub(r"\((?:\.\.\.)?\)?$", "", text)
    spelt = (name.lower() if name.isupper() else name).lstrip(".") + " "
    if form := next((form for form in known.CODE if whole(form, spelt)), ""):
        return known.CODE[form]
    if name in known.LIBRARIES:
        return [rf"/\b(import|from|require)\W+{name}\b/"]
    if generic := re.fullmatch(r"(\w+)\[(?:[A-Z]|\.\.\.|str|int)\]", name):
        return [rf"/\b{generic[1]}\[/"]
    if name != text and re.fullmatch(r"[\w.:]+", name):
        return [rf"/(^|[^\w.]){name}\(/" if name.isidentifier() else f"{name}("]
    is_distinct = re.fullmatch(r"@[\w-]+|\w+!|\w+((\.|::)\w+)+|\w*[a-z][A-Z]\w+(?<!Case)", text)
    return [text] if is_distinct else []


def _wording(text: str) -> list[str]:
    """Up to a placeholder, as in `Co-Authored-By: <name>`."""
    fixed = re.split(r"<|\.\.\.", text)[0].rstrip(".!,: ")
    return [fixed] if fixed else []


def _credit(text: str) -> list[str]:
    """Such words belong to a commit message, so the sentence need not say where they are banned."""
    return _wording(text) if re.search("(?i)co-authored-by|generated with", text) else []


def _rivals(command: str) -> list[str]:
    return known.RIVALS.get(command, [])


def _runner(command: str) -> list[str]:
    return [command] if command in known.RIVALS or command.endswith((" run", " exec")) else []


def _inner(command: str) -> list[str]:
    return re.findall(r"^(?:uv run|poetry run|bundle exec) (\w\S*)", command)


def _opening(text: str) -> list[str]:
    return [f"/^{re.escape(text)}/"]


_SLOTS: dict[str, tuple[Table, Callable[[str], list[str]]]] = {
    "deeds": (known.DEEDS, _banned), "command": ({}, _banned), "options": ({}, _as_written),
    "runner": ({}, _runner), "manager": ({}, _rivals), "wrapped": ({}, _inner),
    "files": (known.FILES, _path), "changed": (known.FILES, _path), "acts": (known.ACTS, _as_written),
    "names": (known.CODE, _code), "wordings": (known.WORDINGS, _wording), "credits": (known.CREDITS, _credit),
    "openings": ({}, _opening), "marks": (known.WORDINGS, _wording),
    "branches": (known.BRANCHES, _as_written), "moves": (known.MOVES, _as_written),
    "jobs": (known.JOBS, _owed), "gates": (known.GATES, _gate),
}  # fmt: skip
