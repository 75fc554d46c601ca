"""A rule in words, for the commands that show or change one."""

from collections.abc import Sequence

from limbic_tui.api.views.rules import rule_view
from limbic_tui.cli.declare import Result
from limbic_tui.measure.card import Card, how_often
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, Quote, Rule
from limbic_tui.model.text import count
from limbic_tui.store.home import Home


def card(home: Home, rule: Rule) -> str:
    facts = Card(home, rule)
    fields = {
        "Scope": "all projects" if rule.scope == GLOBAL else rule.scope,
        **(_of_shortcut(facts) if rule.is_shortcut else _of_rule(facts)),
        "Advice": rule.advice,
        "Conflicts": ", ".join(rule.conflicts),
        "Changes": rule.replaces,
        "File": str(facts.file),
    }
    status = f"{rule.status}, weaker" if rule.is_weaker else rule.status
    lines = [f"{rule.id} ({status})", "", *(f"  {line}" for line in rule.text.split("\n")), ""]
    return "\n".join(lines + [f"  {name:10}{value}" for name, value in fields.items() if value])


def card_with_quotes(home: Home, rule: Rule) -> str:
    said = _quoted(f"Evidence ({how_often(rule)})", rule.evidence)
    against = _quoted(f"You also said the opposite, {count(len(rule.opposed), 'time')}", rule.opposed)
    return "\n\n".join(filter(None, (card(home, rule), said, against)))


def _quoted(title: str, quotes: Sequence[Quote]) -> str:
    return "\n".join([title, *(f"  {quote.day}  {quote.text}" for quote in quotes)]) if quotes else ""


def _of_rule(facts: Card) -> dict[str, str]:
    held_out = f"{facts.holdout:.0%} of sessions go without it, to measure whether it helps (--holdout changes that)"
    return {
        "Level": facts.rule.level,
        "Check": facts.check or "none: this rule cannot be checked from the agent's actions",
        "Fires on": "".join(facts.rule.must_fire[:1]),
        "Passes": "".join(facts.rule.must_pass[:1]),
        "Broken": facts.broken,
        "Holdout": held_out if facts.holdout else "none: every session gets it",
    }


def _of_shortcut(facts: Card) -> dict[str, str]:
    fields = {"Shortcut": f"{facts.draft.usage}, a {facts.draft.noun}"}
    if not (use := facts.use):
        return fields | {"Written": "not yet; `limbic graduate` shows the file"}
    since = f"called {count(use.called, 'time')}, and typed out {count(len(use.typed_out), 'time')}"
    return fields | {"Written": facts.rule.graduated_to, "Since": since}


def accepted(home: Home, rule: Rule) -> Result:
    """The result of accepting a rule: its card, and notes on whatever keeps it from reaching the agent."""

    def text() -> str:
        facts = Card(home, rule)
        notes = [str(doubt) for doubt in facts.doubts]
        if rule.binds and not facts.hooks_installed:
            notes.append("It is not delivered until you run `limbic install --write`.")
        if rule.binds and (over_budget := facts.over_budget):
            notes.append(f"Over the budget, and so not delivered: {', '.join(over_budget)}.")
        if rule.is_shortcut and not facts.use:
            notes.append(_file_to_write(home, rule))
        return "\n\n".join([card(home, rule), *notes])

    return Result(rule_view(rule), text)


def _file_to_write(home: Home, rule: Rule) -> str:
    from limbic_tui.measure.graduate import plan  # slow to import

    try:
        return f"{plan(home, rule.id).diff}\n\n`limbic graduate {rule.id} --write` writes this."
    except LimbicError as error:  # it is accepted all the same
        return str(error)
