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
    ("stop", r"finish|done|stop|report|hand|complet|end(?:ing)? (?:your|the|a)|wrap|return|respond|repl|declar|claim|ready|yield"),
    ("commit", r"commit|check(?:ing)? in\b"),
    ("push", r"push|ship"),
    ("pr", r"(?:open|creat|submit|rais|mak|send)\w* (?:a |the |any )?(?:prs?|pull requests?)\b|(?:every|each|a) pr\b"),
    ("gh pr merge", r"merg"),
    ("edit", r"(?:edit|chang|modify|touch)\w* (?:any|code|files?|a file)|start\w* (?:to )?(?:work|edit|cod|implement)|editing$"),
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
_ASKING = re.compile(r"\b(?:ask|asking|asked|permission|approval|confirm\w*|wait|told|tell)\b")


def sequence(sentence: Sentence) -> Check | None:
    text = re.sub(
        r"\b(?:don't|do not|never) (?:forget|fail) to\b|\b(?:don't|do not|never) skip\b", "always run", sentence.text
    )
    text = text.replace("always run run", "always run")
    text = re.sub(r"(?: first)?,? (?:and )?then (commit|push|finish|stop)\b", r" before \1", text)
    text = re.sub(r"\b(?:finish|end)\b[\w ]{0,20}? (?:by running|with) §c", "always run §c", text)
    text = re.sub(r"\bat the end\b[^,;.]*", "before finishing", text)
    text = re.sub(
        r"^(?!after|when|if|before)(.*?\b(?:changes?|edits?)\b.*?) (?:requires?|needs?|must be followed by|must come with)\b",
        r"after \1, add",
        text,
    )
    after = _AFTER.search(text)
    until = _UNTIL.search(text)
    wrapped = re.search(r"§c\d+ without §c", text) and sentence.named("c", text)[-1].endswith(("run", "exec"))
    if until and not wrapped and (gates := _gates(sentence, until["gate"] or until["gate2"] or "")):
        owed = _owed(sentence, "run " * ("§c" in until[0]) + (until["rest"] or until["rest2"] or ""))
        if owed and not _ASKING.search(text):
            return _check(sentence, after[0] if after and after.end() <= until.start() else "", owed, gates)
    before = _BEFORE.search(text)
    main = text
    for clause in filter(None, (after, before)):
        main = main.replace(clause[0], " , ")
    main = re.split(rf"\b(?:{NEGATIVE}|because|so that|and (?:fix|say|report))\b", main)[0]
    gates = _gates(sentence, before[0]) if before else []
    owed = _owed(sentence, main)
    if not owed or _ASKING.search(main) or (before and not gates):
        return None
    if not (after or before or _stands_alone(main, owed)):
        return None
    return _check(sentence, after[0] if after else "", owed, gates)


def _stands_alone(main: str, owed: Check) -> bool:
    """ "Always run the tests" needs no when; "run the tests with just" says how, and is no sequence."""
    how = re.search(r"\b(?:with|through|via|using|from|inside|in|under|as)\b(?! the same)|§o", main)
    return (not how and bool(re.search(r"\balways\b|\blast\b|same change|must pass", main))) or (
        not how and owed["change"] == ["<tests>"] and "first" not in main and "only" not in main
    )


def _gates(sentence: Sentence, piece: str) -> list[str]:
    commands = [{"git commit": "commit", "git push": "push"}.get(name, name) for name in sentence.named("c", piece)]
    return commands + [gate for gate, words in _GATES if re.search(rf"\b(?:{words})", piece.strip())]


def _owed(sentence: Sentence, piece: str) -> Check | None:
    run, change = [], []
    written = _CHANGE.search(piece)
    commands = sentence.named("c", piece)
    if commands and (_RUN.search(piece) or written):
        run = [part.strip() for command in commands for part in re.split(r"&&|;", command) if part.strip()]
    elif written and (named := places.meant(sentence, re.split(r"\b(?:for|whose|that|about)\b", written[1])[0])):
        change = named
    elif _RUN.search(piece):
        run = [job for job, words in _JOBS if re.search(rf"\b(?:{words})\b", piece)]
    elif re.search(r"^\W*(?:always )?(?:pull|fetch|rebase)\b", piece):
        return {"run": ["git pull|fetch"], "change": []}
    elif re.search(r"^\W*(?:always )?commit\b", piece):
        return {"run": ["git push" if "push" in piece else "git commit"], "change": []}
    if skill := re.search(r"\b(?:run|use|invoke) the ([\w:-]+) skill\b", piece):
        run, change = [f"tool:Skill {skill[1]}"], []
    every = len(run + change) > 1 and not re.search(r"\bor\b", piece) and (bool(run) or "§p" in piece)
    return {"run": run, "change": change, "all": every} if run or change else None


def _check(sentence: Sentence, after: str, owed: Check, gates: list[str]) -> Check | None:
    start: Check = {"after": places.meant(sentence, after) if not re.search(r"\bfix|\bbug", after) else []}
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
