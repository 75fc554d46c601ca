"""Saves the accepted rules, or a report, as a Markdown file."""

from pathlib import Path

from msgspec import Struct

from limbic_tui.decide.journal import decide
from limbic_tui.deliver.building.brief import by_priority
from limbic_tui.history.projects import resolve
from limbic_tui.insight.claims import Report
from limbic_tui.insight.sections import markdown
from limbic_tui.memory.caller import visible
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.holdout_share import share_of
from limbic_tui.model.rule import GLOBAL
from limbic_tui.model.text import CHARS_PER_TOKEN
from limbic_tui.store.foreign import content
from limbic_tui.store.home import Home

TOKENS = 4000


class Exported(Struct, frozen=True):
    text: str
    tokens: int  # an estimate
    rules: list[str]
    left_out: list[str]  # for want of room
    on_trial: list[str]  # of `rules`: an agent that reads the file has them in the sessions that hold them out
    withheld: int  # from an agent, for a rule's test; an id would give the rule away
    file: str | None = None


def exported(home: Home, project: str | None = None, tokens: int = TOKENS) -> Exported:
    """The accepted rules as Markdown, within a budget of tokens.

    Rules go first, in the order of the hook's budget, and then strategies, the surest first. Nothing is written.
    """
    scope, config = resolve(home, project) if project else None, home.config()
    accepted = [r for r in home.rules.all() if r.binds and (scope is None or r.scope in (GLOBAL, scope))]
    allowed = visible(home, accepted)
    ranked = sorted(by_priority(allowed), key=lambda r: (r.kind == "strategy", -r.rank if r.kind == "strategy" else 0))
    text, placed = markdown.of_rules(ranked, tokens, scope)
    return Exported(
        text,
        round(len(text.encode()) / CHARS_PER_TOKEN),
        [rule.id for rule in placed],
        [rule.id for rule in ranked if rule not in placed],
        [rule.id for rule in placed if rule.status == "accepted" and share_of(rule, config)],
        len(accepted) - len(allowed),
    )


def save_report(home: Home, report: Report, path: Path, force: bool = False) -> None:
    save(home, markdown.of_report(report), path, force)


def save(home: Home, text: str, path: Path, force: bool = False) -> None:
    """Writes an export to a file. What the file held goes to the backups, and `limbic undo` brings it back."""
    path = path.expanduser().absolute()
    before = content(path)
    if before and not force and not before.removeprefix(b"\xef\xbb\xbf").startswith(markdown.MARK.encode()):
        raise LimbicError(f"{path} exists, and limbic did not write it.", "Name another file, or add --force.")
    if before != text.encode():
        decide(home, f"Wrote {path.name}", files=[(path, before, text.encode())])
