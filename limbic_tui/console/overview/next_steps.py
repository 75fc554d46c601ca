"""The Overview's last question: what to do next."""

from limbic_tui.console.drawing.content import KEY, fit
from limbic_tui.console.drawing.page import Line, Page, heading, warning
from limbic_tui.console.overview.report import audit_of, audit_sheet
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import offer
from limbic_tui.decide import rule_files
from limbic_tui.model.text import count
from limbic_tui.upkeep.status import Status, status


def next_steps(data: Data) -> Page:
    now, findings = status(data.home), audit_of(data).findings
    # A finding that a rule could mend says more than "you corrected the agent", which nearly always leads.
    finding = next((each for each in findings if each.rule), findings[0] if findings else None)
    audited = [Line(finding.text, fit(("Audit", KEY), 7), most=2, opens=audit_sheet)] if finding else []
    return [heading("What should I do next?"), _step(data, now), *_troubles(now), *audited]


def _step(data: Data, now: Status) -> Line:
    waiting = sum(r.status == "proposed" and not r.weak and data.covers(r) for r in rule_files.all_rules(data.home))
    if now.next == "install":
        return offer("install", "Install the hooks. Your accepted rules are not delivered until you do.")
    if now.next == "replay":
        return offer("replay", "Read your history. Some of it has not been read yet.")
    if waiting:
        return offer("Inbox", f"Review {count(waiting, 'proposal')}. Only what you accept reaches the agent.")
    if now.rules["accepted"]:
        return offer("Efficacy", "See whether your rules work.")
    return offer("Chains", "Look at your corrections: you can make a rule of any.")


def _troubles(now: Status) -> Page:
    troubles = [f"{health.title}: {health.problem}" for health in now.hooks if health.installed and health.problem]
    troubles += [
        f"{health.title}: the hooks are out of date; i renews them." for health in now.hooks if health.outdated
    ]
    if now.over_budget:
        troubles.append(f"{count(len(now.over_budget), 'rule')} did not fit the budget; b shows the brief.")
    troubles += [f"Not loaded: {broken.file}: {broken.reason}" for broken in now.not_loaded]
    troubles += [f"A damaged file was set aside: {path}" for path in now.damaged]
    return [warning(trouble) for trouble in troubles]
