"""The steps that are kept with a rule to try its check, as a person or a model writes them.

"on main -> run git commit" and "edit src/a.py with print(x) -> stop" are two such lines.
"""

import re

from limbic_tui.core.step import Step

VERBS = ("run", "edit", "create", "read", "use", "say", "stop", "on")
_ARROW = re.compile(rf"\s+->\s+(?=(?:{'|'.join(VERBS)})\b)", re.I)


def steps_of(line: str) -> list[Step]:
    """Raises ValueError for a line that is not steps."""
    steps, branch = [], ""
    for part in _ARROW.split(line.strip()):
        verb, _, what = part.partition(" ")
        verb, what = verb.lower(), what.strip()
        if verb not in VERBS or not (what or verb == "stop"):
            raise ValueError(f"`{part}` is not a step; write one such as `run npm install` or `edit gen/a.py`")
        if verb == "on":
            branch = what
        else:
            steps.append(_step(verb, what, branch))
    return steps


def _step(verb: str, what: str, branch: str) -> Step:
    if verb == "run":
        return Step("command", command=what, branch=branch, outcome="ok")
    if verb == "use":
        return Step("other", tool=what.partition(" ")[0], command=what, outcome="ok")
    if verb in ("say", "stop"):
        return Step("stop", text=what)
    path, _, text = what.partition(" with ")
    if verb == "read":
        return Step("read", path=path, outcome="ok")
    # An edit that takes something out is one to a file that exists.
    removed = "…" if verb == "edit" else ""
    return Step("edit", path=path, text=text, removed=removed, branch=branch, outcome="ok")
