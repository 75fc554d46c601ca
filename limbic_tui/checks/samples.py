"""Tries a check on steps that are made from its own patterns: it must fire on some, and pass others."""

from __future__ import annotations

from limbic_tui.checks import texts
from limbic_tui.checks.commands import TOOL
from limbic_tui.checks.globs import Place
from limbic_tui.checks.schema import Check, normal
from limbic_tui.checks.sequence import GATES
from limbic_tui.checks.sets import COMMANDS, SAMPLE_PATHS
from limbic_tui.checks.sites import Sites
from limbic_tui.checks.watch import Watch
from limbic_tui.core.step import Step

_ROOT = "/project"
_PLAIN = ("zq", "Some plain words.", "7")  # a pattern that matches all of these matches anything
_SUFFIXES = ("", "/x.py", "/x.txt")


class _MadeUp(Sites):
    """Among made-up steps, a file is new if it is written whole."""

    def existed(self, place: Place, step: Step) -> bool:
        return step.kind != "edit" or bool(step.removed)


def flaw(check: Check) -> str:
    """Why a well-formed check is of no use, or ""."""
    check = normal(check) | {"under": []}  # the made-up steps are in no particular folder
    if check["kind"] == "trigger":
        return ""
    breaking, keeping = _STORIES[check["kind"]](check)
    if not any(fires(check, steps) for steps in breaking):
        return "it can never fire: " + _WHY_NEVER.get(check["kind"], "what it forbids is also what it allows")
    if all(fires(check, steps) for steps in keeping):
        return "it always fires: nothing that the agent could do would pass it"
    return ""


def overlap(one: Check, other: Check) -> bool:
    """False if two checks of one kind are about different things. Of two kinds, samples cannot tell."""
    one, other = normal(one), normal(other)
    if one["kind"] != other["kind"]:
        return True
    if one["kind"] == "sequence":  # the same steps start most debts, so what tells is whether the same ones pay
        return _pays(one, other) or _pays(other, one)
    return any(fires(b, steps) for a, b in ((one, other), (other, one)) for steps in _STORIES[a["kind"]](a)[0])


def _pays(payer: Check, owed: Check) -> bool:
    at_once = owed | {"after": [], "after_run": [], "before": ["stop"], "all": False}
    runs = [_run(member) for entry in payer["run"] for member in COMMANDS.get(entry, (entry,))]
    return not fires(at_once, [*_edits(payer["change"]), *runs, Step("stop")])


def fires(check: Check, steps: list[Step], root: str = _ROOT) -> bool:
    watch = Watch({"check": check}, root, sites={"check": _MadeUp(root)})
    for step in steps:
        if any(finding.state == "broken" for finding in watch.before(step)):
            return True
        watch.after(step)
    return False


def _word(pattern: str) -> str:
    return (pattern.partition("|")[0] or pattern).replace("*", "x")


def _run(pattern: str) -> Step:
    pattern = COMMANDS[pattern][0] if pattern in COMMANDS else GATES.get(pattern, pattern)
    line = " ".join(_word(word) for word in pattern.removeprefix(TOOL).split())
    if pattern.startswith(TOOL):
        return Step("other", tool=line.partition(" ")[0], command=line, outcome="ok")
    return Step("command", command=f"{line} x" if "=" in line and " " not in line else line, outcome="ok")


def _paths(patterns: list[str]) -> list[str]:
    paths = [SAMPLE_PATHS.get(pattern) or "/".join(map(_word, pattern.split("/"))) for pattern in patterns]
    paths = [_ROOT + path if path.startswith("/") else path.replace("~", "/home/user", 1) for path in paths]
    return [path + suffix for path in paths for suffix in _SUFFIXES]


def _edits(patterns: list[str], text: str = "") -> list[Step]:
    return [Step("edit", path=path, text=text, outcome="ok") for path in _paths(patterns)]


def _texts(patterns: list[str]) -> list[str]:
    trees = [texts.compiled(pattern)[0].tree for pattern in patterns if texts.is_regex(pattern)]
    samples = [pattern for pattern in patterns if not texts.is_regex(pattern)]
    samples += [tree.sample(spaced) for tree in trees for spaced in (False, True)]
    return [form.format(sample) for sample in samples for form in ("{}", "{} ", "{}x", "x{}", "x{}x")]


Stories = tuple[list[list[Step]], list[list[Step]]]


def _sequence(check: Check) -> Stories:
    starts = [[step] for step in _edits(check["after"]) + [_run(entry) for entry in check["after_run"]]] or [[]]
    named = {"stop": Step("stop"), "edit": Step("edit", path="zq.zq")}
    gates = [named.get(gate) or _run(gate) for gate in check["before"]]
    paid = _edits(check["change"]) + [_run(entry) for entry in check["run"]]
    breaking = [[*start, gate] for start in starts for gate in gates]
    return breaking, [[*starts[0], *paid, gate] for gate in gates]


def _path(check: Check) -> Stories:
    def acts(path: str) -> list[Step]:
        edits = [Step("edit", path=path, removed=removed) for removed in ("", "x")]
        return [*edits, Step("read", path=path), Step("command", command=f"rm '{path}'")]

    return [[step] for path in _paths(check["never"]) for step in acts(path)], [[], _edits(check["except"])]


def _content(check: Check) -> Stories:
    where = check["in"] or ["<code>", "zq.zq"]
    return (
        [[step] for text in _texts(check["never"]) for step in _edits(where[:3], text)],
        [_edits(where, text) for text in _PLAIN],
    )


def _branch(check: Check) -> Stories:
    def work(name: str) -> list[Step]:
        return [Step("command", command="git commit; git push", branch=name), Step("edit", path="x", branch=name)]

    return [work(_word(name)) for name in check["never"]], [work("zq"), work("feature/zq")]


def _messages(check: Check) -> tuple[list[str], list[str]]:
    too_long = "zq " * (min(check.get("max_subject") or check.get("max_words") or 0, 10_000) + 1)
    return [*_texts(check["never"]), *_PLAIN, too_long], _texts(check["must"]) or list(_PLAIN)


def _commit(check: Check) -> Stories:
    def publish(text: str) -> list[Step]:
        quoted = "'" + text.replace("'", "'\\''") + "'"
        return [Step("command", command=f"git commit -m {quoted}; gh pr create --title {quoted}")]

    bad, good = _messages(check)
    adds = [[Step("command", command=f"git add '{path}'")] for path in _paths(check["files"])]
    return [*map(publish, bad), *adds], [publish(text) for text in good]


def _reply(check: Check) -> Stories:
    bad, good = _messages(check)
    return [[Step("stop", text=text)] for text in bad], [[Step("stop", text=text)] for text in good]


_STORIES = {
    "sequence": _sequence,
    "command": lambda check: ([[_run(entry)] for entry in check["never"]], [[_run("zq")]]),
    "path": _path,
    "content": _content,
    "branch": _branch,
    "commit": _commit,
    "reply": _reply,
}
_WHY_NEVER = {
    "sequence": "the step that starts the debt also pays it, or is among the exceptions",
    "content": "no text matches its pattern, or every file that it covers is among the exceptions",
    "commit": "no message matches its pattern, or every message has what it asks for",
    "reply": "no reply matches its pattern, or every reply has what it asks for",
}
