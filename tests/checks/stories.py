"""Sessions in one line: steps joined by " >> ".

`$ command`, `$! command` (it fails), `edit path: text`, `read path`, `say words` (the turn ends), `prompt words`,
`on branch`, and `as name` (a subagent takes over; `as -` hands back).
"""

from limbic_tui.checks.cues import cues
from limbic_tui.checks.wake import wakes, wakes_on_prompt
from limbic_tui.checks.watch import Watch
from limbic_tui.core.step import Step

ROOT = "/w/shop"


def steps(story):
    place = {"cwd": ROOT, "branch": "", "agent": ""}
    for told in story.split(" >> "):
        verb, _, rest = told.partition(" ")
        path, _, text = rest.partition(": ")
        if verb in ("on", "as"):
            place[{"on": "branch", "as": "agent"}[verb]] = rest.strip("-")
        elif verb in ("$", "$!"):
            yield Step("command", command=rest, outcome="ok" if verb == "$" else "failed", **place)
        elif verb in ("edit", "read"):
            yield Step(verb, path=path, text=text, outcome="ok", **place)
        else:
            yield Step({"say": "stop", "prompt": "prompt"}[verb], text=rest, **place)


def broken(check, story):
    """What was broken, in words. A hook, which keeps only marks and sees only the steps that wake it, must agree."""
    whole, listed, marks = Watch({"k": check}, ROOT), cues(check, guard=True), []
    found = []
    for step in steps(story):
        hook = Watch({"k": check}, ROOT, marks)
        if step.kind == "prompt":
            whole.prompt(step.text)
            if wakes_on_prompt(listed, step.text):
                hook.prompt(step.text)
        else:
            now = [finding.what for finding in whole.before(step) if finding.state == "broken"]
            whole.after(step)
            woken = wakes(listed, step)
            assert bool(now) == (woken and any(finding.state == "broken" for finding in hook.before(step))), step
            if woken:
                hook.after(step)
            found += now
        marks += hook.fresh
    return found
