"""Sentences that rule out a command: by name, by what it does, or by naming the one way to do the job."""

import re

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive.sentence import Sentence, Term
from limbic_tui.propose.derive.vocabulary import PROGRAMS, RIVALS, WITH_SUBCOMMANDS

# The verb has no object of its own: "never commit", but not "never commit secrets".
_ALONE = (
    r"(?=\s*(?:[.,;!]|$)| (?:or|and|unless|without|until|when i|if i|yourself|automatically|for me|on your own|"
    r"anything|(?:the |your |any )?(?:changes|code|work)(?:[.,;]|$| unless| without)|"
    r"to (?:the )?(?:remote|origin|github)))"
)
_DEEDS = (
    (r"force[ -]?push\w*|push\w* with force", ["git push --force"]),
    (r"amend\w*", ["git commit --amend"]),
    (r"(?:skip|bypass|disable)\w* (?:the |any )?(?:git |pre-commit |commit |§c\d+ )?hooks?",
     ["git commit|push --no-verify"]),
    (r"hard[ -]reset\w*", ["git reset --hard"]),
    (r"merg(?:e|ing) (?:the |a |any |your own )?(?:prs?|pull requests?)", ["gh pr merge"]),
    (r"draft (?:prs?|pull requests?)|as (?:a )?drafts?", ["gh pr create --draft"]),
    (r"(?:open|creat)\w* (?:a |any )?(?:prs?|pull requests?)" + _ALONE, ["gh pr create"]),
    (r"(?:add|install)\w* (?:a |any )?(?:new )?(?:dependenc\w+|packages?)" + _ALONE,
     ["npm install *", "pnpm|yarn|bun|uv|poetry|cargo add", "pip install", "go get"]),
    (r"(?:start|run)\w* (?:the |a )?dev(?:elopment)? server", ["npm|pnpm|yarn|bun dev|start", "next dev"]),
    (r"run\w* (?:the )?tests" + _ALONE, ["<tests>"]),
    (r"(?<!amend )(?<! a )commit(?:ting)?" + _ALONE, ["git commit"]),
    (r"(?<!force )(?<!force-)push(?:ing)?" + _ALONE, ["git push"]),
    (r"rebas(?:e|ing)" + _ALONE, ["git rebase"]),
    (r"(?<!and )stash(?:ing)?" + _ALONE, ["git stash"]),
    (r"(?:use|spawn|launch|start)\w* (?:any )?sub-?agents" + _ALONE, ["tool:Task|Agent"]),
    (r"web ?fetch\b", ["tool:WebFetch"]),
    (r"web ?search\b|search the web", ["tool:WebSearch"]),
)  # fmt: skip
_JOBS = (("<tests>", r"\btests?\b"), ("<lint>", r"\blint"), ("<format>", r"\bformat"), ("<build>", r"\bbuild"))
_ASK_BEFORE = re.compile(
    r"\b(?:ask|check with|confirm|approval|permission)\b.{0,25}\bbefore\b|\bonly\b(?=.*\b(?:ask|tell|say|told))"
)
_ABOUT_CODE = re.compile(r"\b(?:type|variable|function|class|method|library|module|field|keyword|macro|api)s?\b")
_PLACEHOLDER = re.compile(r" (?:<[^>]*>|\.\.\.|…|\[[^\]]*\])")
_HOW = r"\b(?:with|through|via|using|under|use)\b"
_THE_WAY = re.compile(
    rf"(?:^|[;:.,] |\b(?:always|only|must|should|please|we) )(?:use|prefer|"
    rf"(?:run|install|search|test|lint|format|build)\b[^;.]*?{_HOW})|\b(?:project|repo\w*) uses §c"
)


def command(sentence: Sentence) -> Check | None:
    text, commands, options = sentence.text, sentence.terms("c"), sentence.terms("o")
    if re.search(r"\breplace §c\d+ (?:with|by) §c", text):
        return _forbid(sentence, commands[:1], commands[1:], [])
    never = [term for term in commands if _banned(sentence, term.at, term.end)]
    if not all(_is_run(sentence, term) for term in never):
        return None
    allowed = [term for term in commands if term not in never]
    done = ((found, patterns) for deed, patterns in _DEEDS for found in re.finditer(rf"\b(?:{deed})", text))
    deeds = [pattern for found, patterns in done if _banned(sentence, found.start()) for pattern in patterns]
    if options and (check := _with_options(sentence, never or allowed, options, deeds)):
        return check
    if never and re.match(r" (?:without|outside) (?:of )?§c", text[never[0].end :]):
        never, allowed = never[:1], never[1:]
    return _forbid(sentence, never, allowed + options, deeds) if never or deeds else _one_way(sentence, allowed)


def _is_run(sentence: Sentence, term: Term) -> bool:
    """False in "never take the name from git", "do not git add the plans" and "do not use the `u32` type"."""
    before, after = sentence.text[: term.at], sentence.text[term.end :]
    if re.search(r"\b(?<!away )(?:from|write|writing|put|name) $", before) or re.match(r" (?:the|my|these) \w", after):
        return False
    known = term.text.split()[0] in PROGRAMS or re.search(r"\b(?:run|running|execute) $", before)
    return bool(known) or not _ABOUT_CODE.search(sentence.text)


def _banned(sentence: Sentence, at: int, end: int = 0) -> bool:
    asks = _ASK_BEFORE.search(sentence.text)
    return sentence.forbids(at, end) or bool(asks and (at >= asks.end() or asks[0] == "only"))


def _forbid(sentence: Sentence, never: list[Term], allowed: list[Term], deeds: list[str]) -> Check | None:
    text = sentence.text
    if any(re.search(r"&&|[|;]", term.text) for term in never):
        return None  # a ban on two commands together is no ban on either
    patterns = [_PLACEHOLDER.sub("", term.text) for term in never] or deeds
    if re.match(r"(?:always )?run (?:the )?tests\b", text):  # "run tests with just, not cargo" leaves cargo build alone
        patterns = [pattern + " test" * (pattern in WITH_SUBCOMMANDS - {"vitest"}) for pattern in patterns]
    spared = [term.text for term in allowed if re.search(r"(?:except|other than)(?: for)? $", text[: term.at])]
    in_words = re.search(r"[;.,:] (use [^§;.]{3,60}?)(?: instead)?(?:[;.]|$)", text)
    instead = next((term.text for term in allowed if term.text not in spared), in_words[1] if in_words else "")
    return {"kind": "command", "never": patterns, "except": spared, "instead": instead}


def _with_options(sentence: Sentence, commands: list[Term], options: list[Term], deeds: list[str]) -> Check | None:
    verb = re.search(r"\b(commit|push)", sentence.text)
    base = commands[0].text if commands else f"git {verb[1]}" if verb else "*"
    missing = re.search(r"\bwithout (?:the )?§o", sentence.text)
    never = [term.text for term in options if sentence.forbids(term.at, term.end) and not missing]
    wanted = next((term.text for term in options if term.text not in never), "")
    if never:
        return {"kind": "command", "never": [f"{base} {option}" for option in never], "instead": wanted}
    demanded = re.search(r"\b(?:always|must)\b|^(?:run|use|pass)\b", sentence.text) and len(options) == 1
    if base == "*" or not (missing or (demanded and not deeds and not any(sentence.forbids(c.at) for c in commands))):
        return None
    return {"kind": "command", "never": [base], "except": [f"{base} {wanted}"], "instead": f"{base} {wanted}"}


def _one_way(sentence: Sentence, allowed: list[Term]) -> Check | None:
    """ "Always use pnpm", "run pytest through uv", "run the tests with just test"."""
    text = sentence.text
    if not allowed or not _THE_WAY.search(text):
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
