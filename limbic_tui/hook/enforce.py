"""Reminds and guards, for the rules whose checks a step concerns."""

from __future__ import annotations

from limbic_tui.checks.watch import Watch
from limbic_tui.hook import arms, messages
from limbic_tui.hook.brief import load
from limbic_tui.hook.disk import Base, Disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.checks.watch import Finding
    from limbic_tui.core.quick_json import Data
    from limbic_tui.core.step import Step
    from limbic_tui.hook.call import Call, Reply

MAX_REMINDERS = 3  # at one step; the rest wait for the next step that they govern


class InPlay:
    """The woken rules that the session has not been let off, and the state of their checks.

    A rule is judged if it holds where the session works, or if a step reaches into its project from outside.
    """

    def __init__(self, call: Call, reply: Reply, woken: list[Data]) -> None:
        self.call, self.reply = call, reply
        self.brief, self.record = load(call), arms.open_session(call)
        allowed, base = self.record.rules("allow"), Base(call, self.record)
        self.rules = {rule["revision"]: rule for rule in woken if rule["id"] not in allowed}
        one_of_each = {repr(rule["project"]): rule for rule in self.rules.values()}
        by_project = {project: Disk(rule, base) for project, rule in one_of_each.items()}
        self.disks = {key: by_project[repr(rule["project"])] for key, rule in self.rules.items()}
        self.marks = [mark for line in self.record.all("marks") for mark in line["marks"]]
        checks = {key: rule["check"] for key, rule in self.rules.items()}
        self.watch = Watch(checks, root=base.top, marks=self.marks, sites=self.disks)

    def prompt(self, text: str) -> None:
        self._remind(self._found(self.watch.prompt(text), "due"))
        self._save()

    def before(self, steps: list[Step]) -> None:
        findings = [finding for step in steps for finding in self.watch.before(step)]
        due_now = self._found(findings, "due")
        # Context would arrive after the tool ran, so a section for this very command has to hold it once.
        pausing = [(rule, what) for rule, what in due_now if rule["pause"]]
        self._refuse(self._found(findings, "broken") + pausing, steps[0])
        self._own_up(findings)
        if self.call.agent.hears_before and not self.reply.reasons:
            self._remind(due_now)
        self._save()

    def after(self, steps: list[Step]) -> None:
        unheard = [] if self.call.agent.hears_before else steps
        findings = [finding for step in unheard for finding in self.watch.before(step)]
        findings += [finding for step in steps for finding in self.watch.after(step)]
        self._remind(self._found(findings, "due"))
        self._save()

    def stop(self, step: Step, *, sent_back: bool) -> None:
        """An agent that has been sent back may end its turn, whatever it did since: there is no second round."""
        indebted = {mark.partition(" owe ")[0] for mark in self.marks}
        for key in indebted & self.disks.keys():  # an earlier step reached into that project
            self.disks[key].reached = True
        held = [key for key, disk in self.disks.items() if disk.at_home or key in indebted]
        if not sent_back:
            findings = self.watch.before(step, held)
            self._refuse(self._found(findings, "broken"), step)
            self._own_up(findings)
        self.watch.after(step, held)
        self._save()

    def _own_up(self, findings: list[Finding]) -> None:
        if cut := self._found(findings, "cut"):
            self.reply.notices.append(messages.cut_short([rule for rule, _ in cut], cut[0][1]))

    def _found(self, findings: list[Finding], state: str) -> list[tuple[Data, str]]:
        """Each rule once, with what was seen, whatever its arm."""
        seen = {finding.key: finding.what for finding in reversed(findings) if finding.state == state}
        return [(rule, seen[key]) for key, rule in self.rules.items() if key in seen and self.disks[key].is_in_play()]

    def _given(self, rule: Data) -> bool:
        """Whether the session gets this rule. A rule that waited for its trigger has its arm recorded now."""
        if rule["triggered"]:
            return bool(arms.enrol(self.call, self.brief, self.record, [rule], {}))
        return arms.arm_of(self.call, self.brief, self.record, rule)[0] != "held"

    def _remind(self, found: list[tuple[Data, str]]) -> None:
        """Gives the reminders that fit. A held-out rule's place stays empty, so no rule's arm affects another."""
        reminded = self.record.rules("reminded")
        owed = [rule for rule, _ in found if rule["id"] not in reminded and not _guards(rule)]
        room = self.brief["max_chars"] - sum(map(len, self.reply.context))
        for rule in owed[:MAX_REMINDERS]:
            text = messages.reminder(rule)
            if len(text) > room:
                continue
            room -= len(text)
            self.record.add("reminded", rule=rule["id"])
            if self._given(rule):
                self.reply.context.append(text)
                self.record.said([rule], [len(text)])

    def _refuse(self, found: list[tuple[Data, str]], step: Step) -> None:
        """Stops the step for each rule that the session gets. A held-out reminder uses up its one pause unseen."""
        actions = set()
        for rule, what in found:
            if not (action := self._action(rule, step)) or not self._given(rule):
                continue
            actions.add(action)
            text = messages.refusal(rule, what, action, at_stop=step.kind == "stop")
            self.reply.reasons.append(text)
            if action != "pause":
                self.reply.notices.append(messages.way_through(rule, action))
            place = {"step": step.id, "tool": step.tool, "subagent": step.agent}
            self.record.add("stop", rule=rule["id"], revision=rule["revision"], action=action, **place)
            self.record.said([rule], [len(text)])
        self.reply.ask = actions == {"ask"}

    def _action(self, rule: Data, step: Step) -> str:
        if _guards(rule):
            asks = rule["check"].get("ask") and self.call.agent.can_ask
            return "back" if step.kind == "stop" else "ask" if asks else "deny"
        if rule["id"] in self.record.rules("reminded"):
            return ""
        self.record.add("reminded", rule=rule["id"])
        return "pause" if arms.save(self.call, self.record) else ""  # one that is not recorded would never end

    def _save(self) -> None:
        if self.watch.fresh:
            self.record.add("marks", marks=self.watch.fresh)
        arms.save(self.call, self.record)


def _guards(rule: Data) -> bool:
    """Whether a rule stops steps, and does not only remind.

    A guard is silent until it is broken. A trigger cannot be broken, so it reminds at any level.
    """
    return rule["level"] == "guard" and not rule["triggered"]
