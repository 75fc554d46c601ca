"""Inbox: the proposals, best first, each beside its card. The same view lists the rules of every status."""

from pathlib import PurePath
from typing import Any

from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import BAD, BOLD, MUTED, WARN, Part, joined, sentence
from limbic_tui.console.drawing.page import GAP, Line, Page, aside, field
from limbic_tui.console.rule_pages.card import card_page
from limbic_tui.console.rule_pages.said import evidence
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import no_history, offer, state
from limbic_tui.console.views.view import Entry, Listing, View
from limbic_tui.decide import rule_files
from limbic_tui.decide.rules import rules
from limbic_tui.measure.backtest import backtests
from limbic_tui.measure.card import how_often
from limbic_tui.measure.shortcuts import template_of
from limbic_tui.model.rule import IN_FORCE, BrokenRule, Rule
from limbic_tui.model.text import count, one_line

Row = Rule | BrokenRule


class Inbox(View[Row]):
    title = "Proposed"
    help = (
        "Each proposal is something that you typed in several sessions: a rule for the agent to follow unasked, or a "
        "shortcut for you to call. Lines marked › open onto what is behind them: tab, then enter."
    )
    queue = True
    row_height = 4
    keys: tuple[str, ...] = (
        "accept",
        "always",
        "graduate",
        "reject",
        "edit",
        "model",
        "skip",
        "open",
        "weaker",
        "level",
        "edit file",
        "undo",
        "filter",
        "merge",
    )

    def __init__(self) -> None:
        self._broken_in: dict[str, int] = {}  # for each rule, the sessions in which it was broken
        self._chores: dict[str, str] = {}  # for each shortcut, its sentence with the arguments in it

    def chosen(self, data: Data) -> list[Rule]:
        return [rule for rule in _proposals(data) if not rule.weak]

    def load(self, data: Data) -> Listing[Row]:
        chosen = self.chosen(data)
        checked = [rule for rule in chosen if rule.check and data.warm]
        tests = backtests(data.home, checked, read=False) if checked else []
        self._broken_in = {tested.rule: tested.headline for tested in tests}
        self._chores = {rule.id: template_of(rule).text for rule in chosen if rule.is_shortcut}
        rows: list[Row] = [*chosen, *rule_files.not_loaded(data.home)]
        weaker = sum(rule.weak for rule in _proposals(data))
        beyond = f"W lists {weaker:,} weaker" if weaker else ""
        note = "Only what you accept reaches the agent. v lists all."
        return Listing(rows, note=note, beyond=beyond) if rows else Listing((), _nothing(data))

    def key(self, row: Row) -> str:
        return row.id if isinstance(row, Rule) else row.file

    def words(self, row: Row) -> str:
        if isinstance(row, BrokenRule):
            return f"not loaded {row.file} {row.reason}"
        quotes = (quote.text for quote in row.evidence)
        return " ".join((row.id, row.text, row.status, row.kind, row.level, naming.scope_name(row.scope), *quotes))

    def draw(self, row: Row, width: int) -> Entry:
        if isinstance(row, BrokenRule):
            return Entry(PurePath(row.file).name, ("! not loaded", BAD))
        return Entry(one_line(self._chores.get(row.id, row.text)), joined(self.facts(row)))

    def facts(self, rule: Rule) -> list[Part]:
        times = how_often(rule)
        flag = (
            "! conflicts" if rule.conflicts else "↑ amends" if rule.replaces else "! said both" if rule.opposed else ""
        )
        broken = self._broken_in.get(rule.id, 0)
        done = f"broken in {count(broken, 'session')}" if broken and not (flag and times) else ""  # room for two
        kind = "" if rule.kind == "correction" else rule.kind
        return [(flag, WARN), (kind, MUTED), (times, MUTED), (done, MUTED)]

    def caption(self, row: Row) -> str:
        return row.id if isinstance(row, Rule) else "Not loaded"

    def label(self, action: str, row: Row) -> str:
        if isinstance(row, BrokenRule):
            return "" if action == "open" else action
        special = {"open": "evidence" if row.evidence else "", "edit file": "", "graduate": "to file"}
        if row.is_shortcut:
            special |= {"always": "", "graduate": "", "level": ""}
        return special.get(action, action)

    def differs(self, old: Row, new: Row) -> bool:
        return (
            isinstance(old, Rule) and isinstance(new, Rule) and (old.revision, old.status) != (new.revision, new.status)
        )

    def open(self, row: Row) -> View[Any] | None:
        return evidence(row) if isinstance(row, Rule) and row.evidence else None

    def sketch(self, row: Row) -> Page:
        return [Line(sentence(row.text)), GAP] if isinstance(row, Rule) else ()

    def page(self, data: Data, row: Row) -> Page:
        if isinstance(row, Rule):
            return card_page(data, row)
        return [
            Line(("This file is not loaded as a rule. The other rules keep working.", BOLD)),
            GAP,
            field("File", row.file),
            field("Reason", row.reason),
            GAP,
            offer("edit file", "open it in your editor"),
        ]


class Weaker(Inbox):
    title = "Weaker"
    help = "What you may have repeated, where limbic is less sure. Each is decided as any other proposal is."

    def chosen(self, data: Data) -> list[Rule]:
        return [rule for rule in _proposals(data) if rule.weak]

    def load(self, data: Data) -> Listing[Row]:
        rows = [row for row in super().load(data).rows if isinstance(row, Rule)]
        empty = state("There is no weaker proposal.", offer("weaker", "go back to the Inbox"))
        return Listing(rows, empty, "limbic is less sure of these. W goes back.")


class Rules(Inbox):
    title = "All rules"
    help = "Every rule, whatever became of it. A rejected or retired rule can be accepted, or sent back to the Inbox."
    queue = False
    keys = ("accept", "reject", "reopen", "graduate", "edit", "level", "edit file", "open", "undo", "filter")

    def chosen(self, data: Data) -> list[Rule]:
        return [rule for rule in rules(data.home, all=True) if data.covers(rule)]

    def load(self, data: Data) -> Listing[Row]:
        rows = super().load(data).rows
        return Listing(
            rows, state("There are no rules yet.", offer("new rule", "write one")), "/ filters by status too."
        )

    def facts(self, rule: Rule) -> list[Part]:
        status = (rule.status, naming.STATUS_STYLES[rule.status])
        level = rule.kind if rule.is_shortcut else rule.level
        return [
            status,
            ("weaker" if rule.is_weaker else "", MUTED),
            (level, MUTED),
            (naming.scope_name(rule.scope), MUTED),
        ]

    def label(self, action: str, row: Row) -> str:
        status = row.status if isinstance(row, Rule) else ""
        closed, in_force = status not in ("proposed", *IN_FORCE), status in IN_FORCE
        reject = "retire" if in_force else "" if closed else "reject"
        special = {"accept": "" if in_force else action, "reject": reject, "reopen": action if closed else ""}
        special["graduate"] = "to file" if status == "accepted" else ""
        return special.get(action, super().label(action, row))


def _proposals(data: Data) -> list[Rule]:
    """Best first, with the strategies after all that the person said."""
    waiting = (rule for rule in rules(data.home) if rule.status == "proposed" and data.covers(rule))
    return sorted(waiting, key=lambda rule: rule.kind == "strategy")


def _nothing(data: Data) -> Page:
    decided = [rule.status for rule in rule_files.all_rules(data.home) if data.covers(rule) and not rule.is_weaker]
    weaker = sum(rule.weak for rule in _proposals(data))
    weaker_offer = [offer("weaker", f"list {count(weaker, 'weaker proposal')}")] if weaker else []
    if decided:
        tally = ", ".join(f"{decided.count(status):,} {status}" for status in naming.STATUS_STYLES if status in decided)
        return state(
            f"Inbox clear: {tally}.",
            *weaker_offer,
            offer("Efficacy", "see whether your rules work"),
            offer("all rules", "list the rules of every status, or reverse a decision"),
            offer("replay", "read new transcripts"),
        )
    events = [event for event in data.events().values() if event.typed and data.project in (None, event.project)]
    if not events:
        return no_history(data)
    return state(
        f"{count(len(events), 'prompt')}, and no clear repeat yet.",
        aside("An instruction becomes a proposal once you have typed it in several sessions."),
        GAP,
        *weaker_offer,
        offer("Sessions", "shows your sessions"),
        offer("new rule", "write a rule of your own"),
        offer("model", "have a model read your history, after showing the cost"),
    )
