"""Sentences that rule out a command: by name, by what it does, or by naming the one way to do the job."""

import re

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive.sentence import Sentence, Term
from limbic_tui.propose.derive.vocabulary import RIVALS

_ALONE = r"(?=\s*(?:[.,;!]|$)| (?:or|and|unless|without|until|when i|if i|yourself|automatically|for me|on your own|anything|(?:the |your |any )?(?:changes|code|work)(?:[.,;]|$| unless| without)|to (?:the )?(?:remote|origin|github)))"  # noqa: E501
_DEEDS = (
    (r"force[ -]?push\w*|push\w* with force", ["git push --force"]),
    (r"amend\w*", ["git commit --amend"]),
    (r"(?:skip|bypass|disable)\w* (?:the |any )?(?:git |pre-commit |commit |§c\d+ )?hooks?", ["git commit|push --no-verify"]),
    (r"hard[ -]reset\w*", ["git reset --hard"]),
    (r"merg\w+ (?:the |a |any |your own )?(?:prs?|pull requests?)", ["gh pr merge"]),
    (r"draft (?:prs?|pull requests?)|as (?:a )?drafts?", ["gh pr create --draft"]),
    (r"(?:open|creat)\w+ (?:a |any )?(?:prs?|pull requests?)" + _ALONE, ["gh pr create"]),
    (r"(?:add|install)\w* (?:a |any )?(?:new )?(?:dependenc\w+|packages?)" + _ALONE,
     ["npm install *", "pnpm|yarn|bun|uv|poetry|cargo add", "pip install", "go get"]),
    (r"(?:start|run)\w* (?:the |a )?dev(?:elopment)? server", ["npm|pnpm|yarn|bun dev|start", "next dev"]),
    (r"run\w* (?:the )?tests" + _ALONE, ["<tests>"]),
    (r"(?<!amend )commit(?:ting)?" + _ALONE, ["git commit"]),
    (r"(?<!force )(?<!force-)push(?:ing)?" + _ALONE, ["git push"]),
    (r"rebas(?:e|ing)" + _ALONE, ["git rebase"]),
    (r"stash(?:ing)?" + _ALONE, ["git stash"]),
    (r"(?:use|spawn|launch|start)\w* (?:any )?sub-?agents" + _ALONE, ["tool:Task|Agent"]),
    (r"web ?fetch\b", ["tool:WebFetch"]),
    (r"web ?search\b|search the web", ["tool:WebSearch"]),
)  # fmt: skip
_JOBS = (("<tests>", r"\btests?\b"), ("<lint>", r"\blint"), ("<format>", r"\bformat"), ("<build>", r"\bbuild"))
_ASK_BEFORE = re.compile(
    r"\b(?:ask|check with|confirm|approval|permission)\b.{0,25}\bbefore\b|\bonly\b(?=.*\b(?:ask|tell|say|told))"
)
_PLACEHOLDER = re.compile(r" (?:<[^>]*>|\.\.\.|…|\[[^\]]*\])")
_HOW = r"\b(?:with|through|via|using|under|use)\b"


def command(sentence: Sentence) -> Check | None:
    text = sentence.text
    asks = _ASK_BEFORE.search(text)

    def banned(at: int, end: int = 0) -> bool:
        return sentence.forbids(at, end) or bool(asks and (at >= asks.end() or asks[0] == "only"))

    commands, options = sentence.terms("c"), sentence.terms("o")
    never = [term for term in commands if banned(term.at, term.end)]
    allowed = [term for term in commands if term not in never]
    if swap := re.search(r"\breplace (§c\d+) (?:with|by) §c|(§c\d+) (?:->|→|=>) §c", text):
        never, allowed = commands[:1], commands[1:]
    deeds = [
        p
        for deed, patterns in _DEEDS
        for m in re.finditer(rf"\b(?:{deed})", text)
        if banned(m.start())
        for p in patterns
    ]
    if options and not swap and (check := _with_options(sentence, never or allowed, options, deeds)):
        return check
    if not never and not deeds:
        return _one_way(sentence, allowed)
    if any(re.search(r"&&|[|;]", term.text) for term in never):
        return None
    patterns = [_PLACEHOLDER.sub("", term.text) for term in never] or deeds
    if never and re.match(r" (?:without|outside) (?:of )?§c", text[never[0].end :]):
        patterns, allowed = patterns[:1], never[1:]
    spared = [term.text for term in allowed if re.search(r"(?:except|other than)(?: for)? $", text[: term.at])]
    instead = next((term.text for term in [*allowed, *options] if term.text not in spared), "")
    if not instead and (other := re.search(r"[;.,:] (use [^§;.]{3,60}?)(?: instead)?(?:[;.]|$)", text)):
        instead = other[1]
    return {"kind": "command", "never": patterns, "except": spared, "instead": instead}


def _with_options(sentence: Sentence, commands: list[Term], options: list[Term], deeds: list[str]) -> Check | None:
    verb = re.search(r"\b(commit|push)", sentence.text)
    base = commands[0].text if commands else f"git {verb[1]}" if verb else "*"
    missing = re.search(r"\bwithout (?:the )?§o", sentence.text)
    never = [term.text for term in options if sentence.forbids(term.at, term.end) and not missing]
    wanted = next((term.text for term in options if term.text not in never), "")
    if never:
        return {"kind": "command", "never": [f"{base} {option}" for option in never], "instead": wanted}
    if base == "*" or (not missing and (deeds or any(sentence.forbids(term.at) for term in commands))):
        return None
    return {"kind": "command", "never": [base], "except": [f"{base} {wanted}"], "instead": f"{base} {wanted}"}


def _one_way(sentence: Sentence, allowed: list[Term]) -> Check | None:
    """ "Always use pnpm", "run pytest through uv", "run the tests with just test"."""
    text = sentence.text
    if not allowed or not re.search(rf"{_HOW}|\bprefer\b|\buses\b|package manager", text):
        return None
    way = next((term.text for term in allowed if re.search(rf"{_HOW} $", text[: term.at])), allowed[0].text)
    wrapped = [term.text for term in allowed if term.text != way and not re.search(r"\b(?:and|or) $", text[: term.at])]
    if wrapped and way.split()[0] in ("uv", "poetry", "pipenv", "bundle", "npx", "mise", "pnpm", "docker"):
        return {"kind": "command", "never": wrapped, "instead": way}
    if way in RIVALS:
        return {"kind": "command", "never": RIVALS[way], "instead": way}
    jobs = [job for job, words in _JOBS if re.search(words, text)]
    if way in ("just", "make", "task", "mise") and re.search(r"\b(?:tasks|everything)\b", text):
        jobs = [job for job, _ in _JOBS]
    if jobs and not wrapped:
        return {"kind": "command", "never": jobs, "except": [term.text for term in allowed], "instead": way}
    inner = re.fullmatch(r"(?:uv run|poetry run|bundle exec|python3? -m) (\S+).*", way)
    return {"kind": "command", "never": [inner[1]], "instead": way} if inner else None
