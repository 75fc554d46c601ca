""" "After editing code, run the tests before you finish", in its many orders and wordings."""

import re

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive import places
from limbic_tui.propose.derive.sentence import NEGATIVE, Sentence

_DO = r"(?:re-?)?run|execute|update|add|write|bump|regenerate|rebuild|make sure|ensure|always|also|you must|you should"
_AFTER = re.compile(
    rf"\b(?:after(?!wards)|whenever|when|once|if|(?:every|each|any) ?time|(?:with|for|on) (?:every|each|any|all))\b"
    rf"(?: (?:you|you've|you have|we) \w+)?.*?(?=[;:]|[,.](?! §p)|$| before\b| (?:{_DO})\b)"
)
_BEFORE = re.compile(
    rf"\b(?:before|prior to|ahead of)\b.*?(?=[;:.]|,(?! (?:or |and )?\w+ing\b)|$| after\b| whenever\b| (?:{_DO})\b)"
)
_UNTIL = re.compile(
    rf"\b(?:{NEGATIVE})\b(?P<gate>[^;.]*?)\b(?:without|until|unless|before)\b(?P<rest>[^;.]*)"
    rf"|\bonly\b(?P<gate2>[^;.]*?)\b(?:after|once|when|if)\b(?P<rest2>[^;.]*)"
)
_GATES = (
    ("stop", r"finish|done|stop|report|hand|complet|end(?:ing)? (?:your|the|a)|wrap|return|respond|repl|declar|claim|"
             r"ready|yield|tell|sign(?:ing)? off|mov(?:e|ing) on"),
    ("commit", r"commit|check(?:ing)? in\b"),
    ("push", r"push|ship"),
    ("pr", r"(?:open|creat|submit|rais|mak|send)\w* (?:a |the |any )?(?:prs?|pull requests?)\b|(?:every|each|a) pr\b"),
    ("gh pr merge", r"merg"),
    ("edit", r"(?:edit|chang|modify|touch)\w* (?:any|code|files?|a file)|editing$|"
             r"start\w* (?:to )?(?:work|edit|cod|implement)"),
)  # fmt: skip
_JOBS = (
    ("<tests>", r"tests?|test suite|specs"),
    ("<lint>", r"lint(?:ers?|ing|s)?"),
    ("<format>", r"format(?:ters?|ting)?"),
    ("<typecheck>", r"type[ -]?check(?:s|er|ing)?"),
    ("<build>", r"(?:re)?build|compiles?"),
)
_RUN = re.compile(
    r"\b(?:(?:re-?)?run(?:ning)?|ran|execut\w+|pass(?:es|ing|ed)?|succeeds?|green|clean|verify|check with|call)\b|"
    r"^\W*(?:always |please |first )*(?:lint|format|test|(?:re)?build|type-?check|§c|do §c)|\b(?:with|using|via) §c"
)
_CHANGE = re.compile(r"\b(?:updat\w+|add(?:ing)?|writ\w+|bump\w*|include|regenerate|edit|record|document|keep)\b(.*)")
_EDITING = re.compile(
    r"edit|chang|modif|touch|writ|updat|add|implement|fix|refactor|feature|work|finish|done|task|code|§p"
)
_ORDERED = re.compile(  # "a hook runs it after every edit" asks nothing of the agent
    rf"(?:^|[,;:.—] ?)\W*(?:\w+ )?(?:{_DO}|verify|check|test|lint|format|type-?check|build|pull|fetch|rebase|commit|"
    r"keep|record|document|include|generate|use|do|call)\b|\b(?:must|should|needs? to|has to)\b"
)
_ASKING = re.compile(r"\b(?:ask|asking|asked|permission|approval|confirm\w*|wait|told|tell)\b")
# Other ways to say it, put into the one that the rest of this module reads.
_REWORDINGS = (
    (r"\b(?:don't|do not|never) (?:(?:forget|fail) to(?: run)?|skip)\b", "always run"),
    (r"(?: first)?,? (?:and )?then (commit|push|finish|stop)\b", r" before \1"),
    (r"\b(?:finish|end)\b[\w ]{0,20}? (?:by running|with) §c", "always run §c"),
    (r"\bat the end\b[^,;.]*", "before finishing"),
    (r"^(?!after|when|if|before)(.*?\b(?:change|edit)s?\b.*?) (?:requires?|needs?|must (?:come|be followed) \w+)\b",
     r"after \1, add"),
)  # fmt: skip


def sequence(sentence: Sentence) -> Check | None:
    text = sentence.text
    for wording, plain in _REWORDINGS:
        text = re.sub(wording, plain, text)
    return _not_until(sentence, text) or _in_order(sentence, text)


def _not_until(sentence: Sentence, text: str) -> Check | None:
    """ "Never commit without running the linter"; but "never pytest without uv run" is about one command."""
    after, until = _AFTER.search(text), _UNTIL.search(text)
    wrapped = re.search(r"§c\d+ without §c", text) and sentence.named("c", text)[-1].endswith(("run", "exec"))
    if not until or wrapped or _ASKING.search(until["rest"] or until["rest2"] or ""):
        return None
    gates = _gates(sentence, until["gate"] or until["gate2"] or "")
    owed = _owed(sentence, "run " * ("§c" in until[0]) + (until["rest"] or until["rest2"] or ""))
    start = after[0] if after and after.end() <= until.start() else ""
    return _check(sentence, start, owed, gates) if gates and owed else None


def _in_order(sentence: Sentence, text: str) -> Check | None:
    after, before, main = _AFTER.search(text), _BEFORE.search(text), text
    for clause in filter(None, (after, before)):
        main = main.replace(clause[0], " , ")
    main = re.split(rf"\b(?:{NEGATIVE}|because|so that|and (?:fix|say|report))\b", main)[0]
    gates, owed = _gates(sentence, before[0]) if before else [], _owed(sentence, main)
    if not owed or _ASKING.search(main) or (before and not gates) or not _ORDERED.search(main):
        return None
    timed = after or before or _stands_alone(main, owed)
    return _check(sentence, after[0] if after else "", owed, gates) if timed else None


def _stands_alone(main: str, owed: Check) -> bool:
    """ "Always run the tests" needs no when; "run the tests with just" says how, and is no sequence."""
    if re.search(r"\b(?:with|through|via|using|from|inside|in|under|as)\b(?! the same)|§o|\bfirst\b|\bonly\b", main):
        return False
    return owed["change"] == ["<tests>"] or bool(re.search(r"\balways\b|\blast\b|same change|must pass", main))


def _gates(sentence: Sentence, piece: str) -> list[str]:
    commands = [{"git commit": "commit", "git push": "push"}.get(name, name) for name in sentence.named("c", piece)]
    return commands + [gate for gate, words in _GATES if re.search(rf"\b(?:{words})", piece.strip())]


def _owed(sentence: Sentence, piece: str) -> Check | None:
    run, change = [], []
    written = _CHANGE.search(piece)
    commands = sentence.named("c", re.sub(r"\b(?:including|which runs|it runs)\b[^,;()]*", "", piece))
    commands = [re.sub(r" <[^>]*>", "", command) for command in commands]
    if commands and (_RUN.search(piece) or re.search(r"\b(?:add|regenerate|rebuild):? §c", piece)):
        parts = (part.partition(" | ")[0].strip() for command in commands for part in re.split(r"&&|;", command))
        run = [part for part in parts if part and not part.startswith("cd ")]
    elif written and (named := places.meant(sentence, re.split(r"\b(?:for|whose|that|about)\b", written[1])[0])):
        change = named
    elif _RUN.search(piece):
        run = [job for job, words in _JOBS if re.search(rf"\b(?:{words})\b", piece)]
    elif re.search(r"^\W*(?:always )?(?:pull|fetch|rebase)\b(?!.*(?:comment|request))", piece):
        return {"run": ["git pull|fetch"], "change": []}
    elif re.search(r"^\W*(?:always )?commit\b", piece):
        return {"run": ["git push" if "push" in piece else "git commit"], "change": []}
    if skill := re.search(r"\b(?:run|use|invoke) the ([\w:-]+) skill\b", piece):
        run, change = [f"tool:Skill {skill[1]}"], []
    every = len(run + change) > 1 and not re.search(r"\bor\b", piece) and (bool(run) or "§p" in piece)
    return {"run": run, "change": change, "all": every} if run or change else None


def _check(sentence: Sentence, after: str, owed: Check, gates: list[str]) -> Check | None:
    start: Check = {"after": places.meant(sentence, after) if not re.search(r"\bfix|\bbug", after) else []}
    if start["after"] and re.search(r"\b(?:code|sources?) (?:or|and)\b|\b(?:or|and) (?:the )?code\b", after):
        start["after"].append("<code>")
    if commands := sentence.named("c", after):
        start = {"after_run": commands}
    elif re.match(r"(?:after|once)\b.{0,12}\b(?:push|pull|merg|rebas)", after):
        verb = re.findall("push|pull|merg|rebas", after)[0]
        start = {"after_run": ["git " + {"merg": "merge", "rebas": "rebase"}.get(verb, verb)]}
    elif not start["after"]:
        implied = [gate for gate in _gates(sentence, after) if gate in ("commit", "push", "pr")]
        if after and not implied and not _EDITING.search(after):
            return None  # a condition that no step shows
        gates = gates or implied or ["pr"] * bool(re.search(r"\bprs?\b", after))
        syncs = any(entry.startswith(("git pull", "git fetch", "git rebase")) for entry in owed["run"])
        at_any_time = gates and ("edit" in gates or syncs or " " in gates[0])
        any_file = re.search(r"\b(?:any|a) files?\b|anything", after)
        start["after"] = [] if at_any_time else ["*"] if any_file else ["<code>"]
    if start.get("after") == owed["change"] != []:
        start["after"] = ["<code>"]
    return {"kind": "sequence", **start, **owed, "before": gates or ["stop"]}
