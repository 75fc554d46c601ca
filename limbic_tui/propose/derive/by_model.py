"""The check language as a model is told it, and the reading of a check that a model wrote."""

import json

from limbic_tui.checks.language import Check, breakable
from limbic_tui.checks.samples import flaw

LONGEST = 1000  # characters
FORMS = """\
  {"kind":"command","never":["npm install"],"instead":"pnpm add"}
  {"kind":"sequence","after":["<code>"],"run":["make lint"],"before":["stop"]} (a step that is owed after such \
edits; `"change":["CHANGELOG.md"]` in place of `run` for a file that must change; `before` takes stop, commit, push, \
pr)
  {"kind":"path","never":["generated/"]}
  {"kind":"content","never":["console.log"],"in":["src/**/*.ts"]}
  {"kind":"branch","never":["main"],"at":["commit"]}
  {"kind":"commit","never":["WIP"]} (or `must` texts, or `files` never to stage)
  {"kind":"reply","max_words":200} (or `never` texts)
  A path may be <code>, <tests> or <docs>, and a command <tests>, <lint>, <format>, <typecheck> or <build>.
"""


def check_in(text: str) -> Check | None:
    """None unless it is a check that could be accepted."""
    try:
        check = json.loads(text) if len(text) <= LONGEST else None
    except (ValueError, RecursionError):
        return None
    return check if isinstance(check, dict) and breakable(check) and not flaw(check) else None
