"""A rule in words, for the commands that show or change one."""

from limbic_tui.api.views.rules import rule_view
from limbic_tui.cli.declare import Result
from limbic_tui.measure.card import Card
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.store.home import Home


def card(home: Home, rule: Rule) -> str:
    facts = Card(home, rule)
    fields = {
        "Scope": "all projects" if rule.scope == GLOBAL else rule.scope,
        "Level": rule.level,
        "Check": facts.check or "none: this rule cannot be checked from the agent's actions",
        "Holdout": _holdout(facts.holdout),
        "Advice": rule.advice,
        "Conflicts": ", ".join(rule.conflicts),
        "Changes": rule.replaces,
        "File": str(facts.file),
    }
    lines = [f"{rule.id} ({rule.status})", "", *(f"  {line}" for line in rule.text.split("\n")), ""]
    return "\n".join(lines + [f"  {name:10}{value}" for name, value in fields.items() if value])


def _holdout(share: float) -> str:
    if not share:
        return "none: every session gets it"
    return f"{share:.0%} of sessions go without it, to measure whether it helps (--holdout changes that)"


def accepted(home: Home, rule: Rule) -> Result:
    """The result of accepting a rule: its card, and notes on whatever keeps it from reaching the agent."""

    def text() -> str:
        facts = Card(home, rule)
        notes = [str(doubt) for doubt in facts.doubts]
        if not facts.hooks_installed:
            notes.append("It is not delivered until you run `limbic install --write`.")
        if over_budget := facts.over_budget:
            notes.append(f"Over the budget, and so not delivered: {', '.join(over_budget)}.")
        return "\n\n".join([card(home, rule), *notes])

    return Result(rule_view(rule), text)
