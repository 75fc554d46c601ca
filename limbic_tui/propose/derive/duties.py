"""What a sentence can ask for: a step at a certain time, the one way to do a job, or the shape of a message."""

import re

from limbic_tui.checks.language import Check
from limbic_tui.propose.derive.grammar import whole, within
from limbic_tui.propose.derive.terms import Sentence
from limbic_tui.propose.derive.vocabulary import JOBS, RIVALS

CONVENTIONAL = r"/^[a-z]+(\([^)]*\))?!?: /"
_WORK = "[a|the|your|any|each|every|all] [code] [change+|work|task+|anything|it|turn]"
_CLAIM = "(say~ [that]|tell~ me|consider~|declare~|mark~|call~|claim~)"
_GATES = {
    f"[you] (finish~|stop~|complete~|end~|report~ back|are done|hand~ {_WORK} back) {_WORK}"
    f"|[you] {_CLAIM} ({_WORK}|you) [is|are|as] (done|complete)": "stop",
    f"[you|a|each|every|any|make~ a] (commit~|commits) {_WORK}": "commit",
    f"[you|a|each|every|any] push~ {_WORK}": "push",
    "[you] [open~|create~|submit~|raise~] <pr>": "pr",
}  # fmt: skip
_AFTER = "(after|when|whenever|once|if|following|every time)"
_EDITED = "[you [have]] (<edit>|changed|edited|modified|make~ [any] changes to|[any] change+ (to|in|under))"
_JOB = f"([the|all] [the] [full] ({'|'.join(JOBS)}) [with <command>]|<command>)"
_JOBS = f"{_JOB} {{(<or>|[,] [and] then) {_JOB}}}"
_PASSES = "(pass|passes|passing|succeed+|(is|are) green)"
_OWED = (
    f"([first] (run~|re-run~|execute~|(verify|regenerate) {_WORK} with) [:] {_JOBS}"
    f"|[all] (code|changes) must pass {_JOBS}|[make sure|ensure] [that] {_JOBS} "
    f"[must] {_PASSES}|(lint|format|test|build|rebuild|typecheck)) [locally|first] "
    "[and (fix [any|all] (errors|issues|warnings|failures)|(make sure|ensure) (it|they) (pass|passes))]"
)
_TIMES = re.compile(r"(?<!\S)(?=(?:before|prior to|after|when|whenever|once|if|following|every time|with every) )")
_REWORDINGS = {
    r"^(?:never|do not) (.+?) (?:without|until|unless) (.+)": r"\2before \1 ",
    r"^only (.+?) (?:after|once) (.+)": r"\2before \1 ",
    r"^(.+?) first , then (commit|push) $": r"\1 before \2 ",
    r"^(?:work|a task) is not (?:done|complete) until (.+)": r"\1before finishing ",
}
_WRAPPED = re.compile(r"(?:uv run|poetry run|bundle exec) (\w\S*).*")


def asked_for(sentence: Sentence, words: str) -> Check | None:
    return _in_order(sentence, words) or _one_way(sentence, words) or _shape(sentence, words)


def _in_order(sentence: Sentence, words: str) -> Check | None:
    """A step with its times, which may stand before it or after it."""
    for roundabout, plain in _REWORDINGS.items():
        words = re.sub(roundabout, plain, words)
    # A time that comes first need not end in a comma, so the step may start at any word.
    starts = [space.end() for space in re.finditer(" ", words)] if _TIMES.match(words) else [0]
    for start in starts:
        step, *later = _TIMES.split(words[start:])
        if not (owed := _owed(sentence, step.removesuffix(", "))):
            continue
        clauses = [clause for clause in (*_TIMES.split(words[:start]), *later) if clause]
        times = [_time(sentence, clause.removesuffix(", ").removesuffix("and ")) or {} for clause in clauses]
        when = {key: value for time in times for key, value in time.items()}
        needs_no_time = within("(always|must) (run [the|all] tests|pass)", step) and not within("with", step)
        if len(when) == len(clauses) and (clauses or needs_no_time):
            return {"kind": "sequence", "after": ["<code>"], **owed, "before": ["stop"]} | when
    return None


def _owed(sentence: Sentence, words: str) -> Check | None:
    if found := whole("<always> (update~|add~) <what=files>", words):
        files = sentence.files(found["what"])
        return {"change": files, "all": len(files) > 1 and not within("or", words)}
    if not whole(f"<always> {_OWED}", words):
        return None
    jobs = re.sub(r"\S+ with (?=§)", "", words)  # "the linter with `x`" is x
    commands = [part.strip() for command in sentence.named(words) for part in command.split("&&")]
    run = [f"tool:Skill {each[1:]}" if each[0] == "/" else each for each in commands if each and each[:3] != "cd "]
    run += [job for form, job in JOBS.items() if within(form, jobs)]
    if any(re.search(r"[<>|;$\[{]", command) for command in commands):
        return None
    return {"run": run, "all": len(run) > 1 and not within("or", words)}


def _time(sentence: Sentence, words: str) -> Check | None:
    if found := whole("(before|prior to|with every) <gates=rest>", words):
        gates = [_gate(sentence, gate) for gate in re.split(r"(?<!\S)(?:, or|,|or|and|/) ", found["gates"])]
        return {"before": gates} if all(gates) else None
    if whole(f"{_AFTER} (you are done|you finish)", words):
        return {"before": ["stop"]}
    changes = "[making|you make] [any|each|every|all|your] [code] (change+|edit+|modification+)"
    if whole(f"{_AFTER} ({changes}|{_EDITED} [the|any] [code|source|src] [or tests])", words):
        return {"after": ["src/"] if within("src", words) else ["<code>"]}
    found = whole(f"{_AFTER} {_EDITED} <what=files>", words) or whole(f"{_AFTER} <what=files> change+", words)
    return {"after": sentence.files(found["what"])} if found else None


def _gate(sentence: Sentence, words: str) -> str:
    if whole("[[you] run~] <command>", words):
        command = sentence.named(words)[0]
        return {"git commit": "commit", "git push": "push"}.get(command, command)
    return next((gate for form, gate in _GATES.items() if whole(form, words)), "")


def _one_way(sentence: Sentence, words: str) -> Check | None:
    """ "Use pnpm" rules out its rivals, and "always run pytest through uv" the bare command."""
    commands = sentence.named(words)
    if whole(
        "<always> [only|we] use [only] <command> [only|exclusively]|<command> only|this <project> uses <command>", words
    ):
        way = commands[0]
        return {"kind": "command", "never": RIVALS[way], "instead": way} if way in RIVALS else None
    if whole("<always> run <command> (through|via|with) <command>", words) and commands[1] in RIVALS:
        return {"kind": "command", "never": commands[:1], "instead": commands[1]}
    if whole("always run <command> with <option>", words):
        return {"kind": "command", "never": commands[:1], "except": [" ".join(commands)], "instead": " ".join(commands)}
    if whole("<always> [only] run [the] tests (with|through|via|using) <command>", words):
        if wrapped := _WRAPPED.fullmatch(commands[0]):
            return {"kind": "command", "never": [wrapped[1]], "instead": commands[0]}
        if within("(always|only)", words):
            return {"kind": "command", "never": ["<tests>"], "except": commands, "instead": commands[0]}
    return None


def _shape(sentence: Sentence, words: str) -> Check | None:
    """Rules on commits, branches, replies and where files belong."""
    commits = "[all] (commits|commit messages)"
    examples = "[<pause> [e.g. [,]] (<term>|<noun> [:]) {<or> (<term>|<noun> [:])} [<pause>]]"
    convention = "[the] conventional commit+ [<version>] [message+|format|style|spec|specification]"
    if whole(
        f"[[{commits}|we|this <project>] <always> (use+|follow+|write)] {convention} [for {commits}] {examples}", words
    ):
        return {"kind": "commit", "must": [CONVENTIONAL]}
    if whole(f"<always> (start|prefix) {commits} with <code> {{or <code>}}", words):
        return {"kind": "commit", "must": [f"/^{re.escape(start)}/" for start in sentence.named(words)]}
    if whole(f"<always> (end|finish) {commits} with [the|a] <code> [trailer|line]", words):
        return {"kind": "commit", "must": sentence.named(words)}
    limit = "(under|below|to|within) <most=number>"
    if found := whole(f"<always> keep [the] commit (subject+|subject line+) {limit} (characters|chars)", words):
        return {"kind": "commit", "max_subject": int(found["most"])}
    if found := whole(f"<always> keep [your] (replies|responses|answers) {limit} words", words):
        return {"kind": "reply", "max_words": int(found["most"])}
    if whole("<always> (work (on|in)|use|create) a (feature|new) branch [first|before committing]", words):
        return {"kind": "branch", "never": ["main", "master"]} if within("(always|committing)", words) else None
    if found := whole("only <edit> <what=files>", words):
        return {"kind": "path", "never": ["*"], "except": sentence.files(found["what"])}
    schema = "[new] (schema changes|migrations)"
    if whole(f"<always> (put {schema}|{schema} [must] (go|belong)) (in|into|under) <path>", words):
        home = sentence.named(words)
        return {"kind": "path", "never": ["*.sql", "migrations/"], "except": home, "instead": f"put it in {home[0]}"}
    return None
