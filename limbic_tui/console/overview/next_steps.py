"""The Overview's last question: what to do next."""

from limbic_tui.console.actions import key_of
from limbic_tui.console.drawing.content import KEY, fit
from limbic_tui.console.drawing.page import Line, Page, heading, warning
from limbic_tui.console.overview.report import audit_of, audit_sheet
from limbic_tui.console.views.data import Data
from limbic_tui.model.text import count
from limbic_tui.upkeep.status import Status, status

LEAD = 10  # cells


def next_steps(data: Data) -> Page:
    now, findings = status(data.home), audit_of(data).findings
    # A finding that a rule could mend says more than "you corrected the agent", which nearly always leads.
    finding = next((each for each in findings if each.rule), findings[0] if findings else None)
    audited = [Line(finding.text, fit(("Audit", KEY), LEAD), most=2, opens=audit_sheet)] if finding else []
    return [heading("What should I do next?"), _step(data, now), *_troubles(now), *audited]


def _step(data: Data, now: Status) -> Line:
    if now.next == "install":
        return _press("install", "Install the hooks. Your accepted rules are not delivered until you do.")
    if now.next == "replay":
        return _press("replay", "Read your history. Some of it has not been read yet.")
    if waiting := data.waiting():
        return _press("Inbox", f"Review {count(waiting, 'proposal')}. None applies until you accept it.")
    if now.rules["accepted"]:
        return _press("Efficacy", "See whether your rules work.")
    return _press("Chains", "Look at your corrections: you can make a rule of any.")


def _press(action: str, words: str) -> Line:
    return Line(words, fit((f"Press {key_of(action)}", KEY), LEAD))


def _troubles(now: Status) -> Page:
    troubles = [health.named_problem for health in now.hooks if health.installed and health.problem]
    troubles += [
        f"{health.title}: the hooks are out of date; i renews them." for health in now.hooks if health.outdated
    ]
    if now.over_budget:
        troubles.append(f"{count(len(now.over_budget), 'rule')} did not fit the budget; b shows the brief.")
    troubles += [f"Not loaded: {broken.file}: {broken.reason}" for broken in now.not_loaded]
    troubles += [f"A damaged file was set aside: {path}" for path in now.damaged]
    return [warning(trouble) for trouble in troubles]
