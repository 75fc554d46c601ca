"""What the editor's fields hold, and the rule that they stand for."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from msgspec.structs import replace
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import ACCENT, MUTED, keys, text
from limbic_tui.console.drawing.page import Line, Page, aside
from limbic_tui.console.widgets.rows import Rows
from limbic_tui.core import due
from limbic_tui.decide.drafting import check_as_text, with_check_text
from limbic_tui.model.config import Config
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.holdout_share import share_of
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import Quote, Rule, parse_share

_MARKS = {"": ("[x] ", ""), "drop": ("[ ] ", f"strike {MUTED}"), "split": ("[→] ", ACCENT)}


class Draft(NamedTuple):
    text: str
    kind: str
    scope: str
    level: str
    holdout: str
    check: str
    dropped: tuple[str, ...] = ()
    split: tuple[str, ...] = ()


def draft_of(rule: Rule) -> Draft:
    holdout = "" if rule.holdout is None else f"{rule.holdout:g}" if rule.holdout else "never"
    return Draft(rule.text, rule.kind, rule.scope, rule.level, holdout, check_as_text(rule))


def rule_from(rule: Rule, draft: Draft) -> Rule:
    """The rule with the draft's changes. Evidence marked to be split off is still in it; the caller moves that."""
    rule = with_check_text(rule, draft.check)
    holdout = _holdout(rule, draft.holdout)
    evidence = tuple(quote for quote in rule.evidence if quote.event not in draft.dropped)
    chosen = {name: getattr(draft, name) for name in ("kind", "scope", "level")}
    return replace(rule, text=draft.text.strip(), holdout=holdout, evidence=evidence, **chosen)


def _holdout(rule: Rule, typed: str) -> float | None:
    if typed == draft_of(rule).holdout:  # a share such as 1/3 is shown rounded, and must not change by being shown
        return rule.holdout
    if typed.strip().lower() in ("", "default"):
        return None
    try:
        return parse_share(typed)
    except ValueError as error:
        raise LimbicError(f"The {error}.") from error


def reading(rule: Rule, config: Config) -> Page:
    """The rule as it will stand in a session's brief."""
    when = f"{naming.LEVELS[rule.level].capitalize()}. {naming.held_out(share_of(rule, config))}"
    return [aside(due.HEADING), Line(due.line({"text": redact(rule.text)}).strip()), aside(when)]


class EvidenceList(Rows):
    """Each quote is kept, dropped, or split off into a proposal of its own."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)"),
        Binding("up,k", "move(-1)"),
        Binding("space,x", "mark('drop')"),
        Binding("s", "mark('split')"),
    ]

    class Marked(Message):
        pass

    def __init__(self, quotes: Sequence[Quote]) -> None:
        super().__init__("evidence")
        self._quotes = quotes
        self._marks: dict[str, str] = {}
        self.display = bool(quotes)

    def on_mount(self) -> None:
        self.border_title = Content("Evidence")
        self.border_subtitle = keys([("space", "drop"), ("s", "split off")])
        self.styles.height = len(self._quotes) + 2
        self.show(self._quotes, self._line)

    def marked(self, mark: str) -> tuple[str, ...]:
        return tuple(event for event, given in self._marks.items() if given == mark)

    def action_move(self, by: int) -> None:
        self.move(by)

    def action_mark(self, mark: str) -> None:
        self._marks[self.row.event] = "" if self._marks.get(self.row.event) == mark else mark
        self.show(self._quotes, self._line, self.cursor)
        self.post_message(self.Marked())

    def _line(self, quote: Quote, width: int) -> list[Content]:
        box, style = _MARKS[self._marks.get(quote.event, "")]
        return [text(box, (quote.text or quote.event, style))]
