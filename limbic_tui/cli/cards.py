"""A rule in words, for the commands that show or change one."""

from limbic_tui.api.views.rules import rule_view
from limbic_tui.checks.language import describe
from limbic_tui.cli.declare import Result
from limbic_tui.decide.doubts import doubts
from limbic_tui.decide.rule_files import path_of
from limbic_tui.deliver.publish import preview, share_of
from limbic_tui.install.hooks import hook_health
from limbic_tui.model.rule import GLOBAL, Rule
from limbic_tui.store.home import Home


def card(home: Home, rule: Rule) -> str:
    fields = {
        "Scope": "all projects" if rule.scope == GLOBAL else rule.scope,
        "Level": rule.level,
        "Check": describe(rule.check) if rule.check else "none: this rule cannot be checked from the agent's actions",
        "Holdout": _holdout(share_of(rule, home.config())),
        "Advice": rule.advice,
        "Conflicts": ", ".join(rule.conflicts),
        "Changes": rule.replaces,
        "File": str(path_of(home, rule.id)),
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
        notes = [str(doubt) for doubt in doubts(home, rule)]
        if not any(health.installed for health in hook_health(home)):
            notes.append("It is not delivered until you run `limbic install --write`.")
        if left_out := preview(home, None if rule.scope == GLOBAL else rule.scope).left_out:
            notes.append(f"Over the budget, and so not delivered: {', '.join(other.id for other in left_out)}.")
        return "\n\n".join([card(home, rule), *notes])

    return Result(rule_view(rule), text)
