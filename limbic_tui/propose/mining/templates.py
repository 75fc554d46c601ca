"""Fills a family's wording and check with this person's own commands, documents and branch."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from limbic_tui.model.event import Event
from limbic_tui.model.session import Session
from limbic_tui.text.catalogue import Family
from limbic_tui.text.clauses import clause
from limbic_tui.text.tokens import fold

JOBS = ("test", "lint", "typecheck", "build")
NAMED_BY_PERSON = 1000  # outweighs any number of runs: the command that they named is the one that they mean
LEAST_RUNS = 2  # sessions; a command that ran once may have been a guess
MOST_DOCUMENTS = 2
_SLOT = re.compile(r"\{(\w+)\}")
_DOCUMENT = re.compile(r"(?<![\w/:.])(?:[\w-]+/)*[\w-][\w.-]*\.(?:mdx?|rst|adoc)\b|(?<![\w/])docs/(?![\w.])", re.A)
_CAPITALS = re.compile(r"(?<![\w-])(?:claude|agents|gemini|readme|changelog)(?=\.md\b)")
_SKILL = re.compile(r"\b[a-z]+(?:-[a-z]+)+(?=`? ?(?:skill|SKILL|スキル|技能)|/SKILL)|(?<=\s/)[a-z][\w:-]+\b(?!/)", re.A)
_OWN_WORDS = {"push": "push|推送|プッシュ|푸시", "changeset": "changeset"}  # slots that the person must have said
_LANGUAGES = {
    "Traditional Chinese": "繁體|繁体|繁中", "Chinese": "中文|汉语|简体|chinese", "Japanese": "日本語|japanese",
    "Korean": "한국어|한글|korean", "Spanish": "espanol|castellano|spanish", "Portuguese": "portugues",
    "French": "francais|french", "German": "deutsch|german", "Russian": "русск|russian", "Italian": "italian",
}  # fmt: skip


class Habits:
    """In how many sessions of each project a command succeeded, and which trunk branch was seen."""

    def __init__(self, sessions: Iterable[Session]) -> None:
        self.commands: dict[str, Counter[str]] = defaultdict(Counter)
        self.trunks: dict[str, Counter[str]] = defaultdict(Counter)
        for session in sessions:
            self.commands[session.project].update(session.commands.keys())
            if session.branch in ("main", "master"):
                self.trunks[session.project][session.branch] += 1


def filled(family: Family, evidence: Sequence[Event], habits: Habits) -> tuple[str, dict[str, Any] | None] | None:
    """The first wording whose slots can all be filled, and the check. None if there is no such wording."""
    wanted = dict.fromkeys(name for wording in family.wordings for name in _SLOT.findall(wording))
    slots = {name: value for name in wanted if (value := _slot(name, evidence, habits))}
    text = next((wording for wording in family.wordings if slots.keys() >= set(_SLOT.findall(wording))), None)
    if text is None:
        return None
    check = family.check and {key: _fill(value, slots) for key, value in family.check.items()}
    if check:
        check |= _as_named(check, slots, evidence)
    return _SLOT.sub(lambda slot: slots[slot[1]], text), check


def _as_named(check: dict[str, Any], slots: dict[str, str], evidence: Sequence[Event]) -> dict[str, Any]:
    """The command, document or push that the person asked for is owed, and no other will do."""
    documents = re.findall("`(.+?)`", slots.get("documents", ""))
    if documents and "files" in check:
        return {"files": [*check["files"], *documents]}
    if documents and "change" in check:
        return {"change": documents}
    if "push" in slots:
        return {"run": ["git push"]}
    named = [slots[job] for job in JOBS if job in slots and any(_names(event, slots[job]) for event in evidence)]
    return {"run": named} if named and "run" in check else {}


def _names(event: Event, command: str) -> bool:
    return bool(re.search(rf"{re.escape(command)}(?![\w:-])", event.text))


def _fill(value: Any, slots: dict[str, str]) -> Any:
    """An entry of a list whose slot is empty is left out."""
    if not isinstance(value, list):
        return value
    filled = (slots.get(slot[1]) if (slot := _SLOT.fullmatch(entry)) else entry for entry in value)
    return [entry for entry in filled if entry]


def _slot(name: str, evidence: Sequence[Event], habits: Habits) -> str:
    projects = sorted({event.project for event in evidence})
    if name in JOBS:
        commands = {
            _command(name, evidence, habits.commands[project]) for project in projects if habits.commands[project]
        }
        return commands.pop() if len(commands) == 1 else ""
    if name == "documents":
        texts = [_CAPITALS.sub(lambda name: name[0].upper(), f"{event.text} {event.then}") for event in evidence]
        return _usual(_DOCUMENT, texts, MOST_DOCUMENTS)
    if name in _OWN_WORDS:
        return name if any(re.search(_OWN_WORDS[name], fold(event.text)) for event in evidence) else ""
    if name == "command":
        known = {command for project in projects for command in habits.commands[project] if " " in command}
        checks = sorted(command for command in known if clause(command).places.keys() & {"verify", "check", "ci"})
        usual = (command for command in checks if sum(_names(event, command) for event in evidence) > 1)
        return max(usual, key=len, default="")
    if name == "skill":
        return _usual(_SKILL, [event.text for event in evidence], 1)
    if name == "language":
        said = fold(" ".join(event.text for event in evidence))
        return next((language for language, names in _LANGUAGES.items() if re.search(names, said)), "")
    trunks = {trunk for project in projects for trunk in habits.trunks[project]}
    return f"`{trunks.pop()}`" if len(trunks) == 1 else "the main branch"


def _command(job: str, evidence: Sequence[Event], runs: Counter[str]) -> str:
    """The command for a job: the one that the person named, else the one that the agent ran next or runs most."""
    scores: Counter[str] = Counter()
    for command, sessions in runs.items():
        if job in clause(command).places and command.split()[0] not in ("git", "gh", "test"):
            named = sum(_names(event, command) for event in evidence)
            followed = sum(command in event.then for event in evidence)
            if named or followed or sessions >= LEAST_RUNS:
                scores[command] = NAMED_BY_PERSON * named * len(command.split()) + sessions * (1 + followed)
    return max(sorted(scores), key=scores.__getitem__, default="")


def _usual(pattern: re.Pattern[str], texts: Sequence[str], most: int) -> str:
    """The names that half of the texts have. A path that is the end of another is the same file."""
    named = Counter(name for text in texts for name in sorted(set(pattern.findall(text))))
    usual = [name for name, times in named.most_common(most) if times >= max(2, len(texts) / 2)]
    usual = [name for name in usual if "/" not in name or not any(other.endswith(f"/{name}") for other in usual)]
    return " and ".join(f"`{name}`" for name in usual)
