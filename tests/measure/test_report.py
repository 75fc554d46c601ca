import random
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from limbic_tui.measure.holdout import trials
from limbic_tui.measure.holdout.report import Setting, report
from limbic_tui.model.clock import stamp
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure, Stop
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.rule import Rule, fingerprint
from limbic_tui.model.session import Session

START = datetime(2026, 3, 2, tzinfo=UTC)
RULE = Rule(
    id="no-pip",
    text="Never run `pip install`.",
    status="accepted",
    check={"kind": "command", "never": ["pip install"]},
    decided=stamp(START),
)


class History:
    """Three sessions a day."""

    def __init__(self, rule=RULE):
        self.rule, self.sessions, self.exposures, self.outcomes, self.attempts, self.said = rule, [], [], [], [], []
        self.labellers = {}

    def at(self, minutes=0):
        return stamp(START + timedelta(hours=8 * len(self.sessions), minutes=minutes))

    def add(self, arm="given", broken=False, blocked=False, said=False, model="m1", **exposure):
        ts, later, id, rule = self.at(), self.at(5), f"s{len(self.sessions):04}", self.rule
        check, base = fingerprint(rule.check) if rule.check else "", {"id": id, "session": id, "ts": ts}
        self.sessions.append(Session(**base, agent="claude", ended=self.at(30), model=model))
        if arm:
            due = {"rule": rule.id, "revision": rule.revision, "share": 0.2, "level": rule.level, "check": check}
            self.exposures.append(Exposure(**(base | due | {"chars": 40 * (arm != "held")} | exposure), arm=arm))
        if check:
            counts = {"broken": int(broken), "blocked": int(blocked)}
            self.outcomes.append(
                Outcome(**base, check=check, **counts, last=later * broken, last_blocked=later * blocked)
            )
        if said:
            self.said.append(Event(id=id, session=id, ts=later))
        return self

    def run(self, sessions, held, given, **more):
        """One in five is held out. Each arm misses in every n-th of its sessions, or with 0 in none."""
        seen = {"held": 0, "given": 0}
        for number in range(sessions):
            arm, every = ("held", held) if number % 5 == 2 else ("given", given)
            seen[arm] += 1
            self.add(arm, bool(every) and seen[arm] % every == 0, **more)
        return self

    def report(self, share=0.2, stated=""):
        said = {self.rule.id: self.said}
        records = trials.Records(self.sessions, self.exposures, self.outcomes, self.attempts, said, self.labellers)
        now = START + timedelta(hours=8 * len(self.sessions))
        return report([self.rule], records, {self.rule.id: Setting(share, stated)}, now)

    def row(self, **setting):
        return self.report(**setting).rules[0]


def flagged(row):
    return {flag.kind: flag.distrust for flag in row.flags}


def test_a_rule_that_helps_graduates_and_is_offered_a_higher_level_if_misses_remain():
    row = History().run(80, held=1, given=8).row()
    assert (row.verdict, row.actions) == ("graduate", ("graduate", "raise"))
    assert (row.given.sessions, row.given.missed, row.held.sessions, row.held.missed) == (64, 8, 16, 16)
    assert row.interval.low < row.interval.estimate == 0.125 < row.interval.high < 1
    assert row.proved == next(point.ts for point in row.evidence if point.evidence >= row.line)
    assert (row.tokens.each, row.tokens.total) == (10, 640)
    assert History().run(80, held=1, given=0).row().actions == ("graduate",)


def test_harm_and_too_small_a_cut_both_ask_for_a_revision():
    harmful, idle = History().run(80, held=8, given=1).row(), History().run(100, held=1, given=1).row()
    assert (harmful.verdict, idle.verdict) == ("revise", "revise")
    assert "harms" in harmful.summary and "less than a fifth" in idle.summary


def test_proof_of_a_small_cut_still_graduates():
    history = History()
    for number in range(2500):
        history.add("held" if number % 5 == 2 else "given", broken=number % 10 != 0)
    row = history.row()
    assert row.verdict == "graduate" and row.interval.low >= 0.8 and "a little" in row.summary


def test_keep_says_how_long_it_will_take():
    row = History().run(20, held=3, given=16).row()
    assert row.verdict == "keep" and 20 < row.sessions_to_go < 300
    assert row.weeks_to_go == pytest.approx(row.sessions_to_go / 20, rel=0.1)


def test_a_rare_mistake_would_take_years():
    row = History().run(400, held=0, given=0).row()
    assert (row.verdict, row.actions) == ("keep", ("stop",)) and "year" in row.summary


def test_a_rule_that_is_never_held_out_says_so():
    history = History()
    for _ in range(30):
        history.add(share=0.0)
    row = history.row(share=0.0)
    assert (row.verdict, row.given.sessions, row.untested.sessions, row.evidence) == ("keep", 30, 30, ())
    assert "never held out" in row.summary and row.sessions_to_go is None


def test_an_accepted_rule_that_is_not_delivered_says_to_install():
    row = History().add(None).add(None).add(None).add(None).add(None).row()
    assert row.given.sessions == row.held.sessions == 0
    assert row.summary.startswith("Accepted but not delivered: 5 sessions") and row.actions == ("install",)


def test_a_rule_without_a_check_is_flagged():
    row = History(replace(RULE, check=None)).run(20, held=0, given=0).row()
    assert row.verdict == "keep" and "cannot be checked from the agent's actions" in row.flags[0].text


def test_sessions_that_cannot_count_are_set_aside_and_never_pass():
    history = History().add("neither").add().add().add().add(broken=True)
    history.sessions[1] = replace(history.sessions[1], parent="s0000")
    del history.outcomes[3], history.sessions[2]
    row = history.row()
    assert row.given.session_ids == row.given.missed_ids == ("s0004",)
    assert row.set_aside == {
        trials.FORK: ("s0000", "s0001"),
        trials.NOT_REPLAYED: ("s0002",),
        trials.NOT_COUNTED: ("s0003",),
    }


@pytest.mark.parametrize("arm", ["given", "held"])
@pytest.mark.parametrize("miss", ["broken", "said", "blocked"])
@pytest.mark.parametrize(("due", "late", "missed"), [(10, True, 0), (1, True, 1), (10, False, 1)])
def test_a_miss_counts_only_after_the_rule_was_due_in_either_arm(arm, miss, due, late, missed):
    history = History()
    row = history.add(arm, **{miss: True}, ts=history.at(due), late=late).row()
    assert (getattr(row, arm).sessions, getattr(row, arm).missed) == (1, missed)


def test_what_a_guard_stopped_is_not_learning():
    history = History(replace(RULE, level="guard"))
    for number in range(100):
        history.add(*(("held", True) if number % 5 == 2 else ("given", False, True)))
    row = history.row()
    assert (row.verdict, row.given.attempted) == ("revise", 80) and "stopped it in 80 sessions" in row.summary


def test_a_reminder_is_judged_by_what_the_agent_did_next():
    history = History(replace(RULE, level="remind")).add()
    history.attempts.append(
        Stop(id="a", ts="", session="s0000", rule=RULE.id, revision=history.rule.revision, action="pause")
    )
    assert (history.row().given.attempted, history.row().given.missed) == (1, 0)


def test_a_new_revision_starts_again_and_the_pool_keeps_the_old_one():
    history = History().run(40, held=2, given=2)
    history.rule = replace(RULE, text="Use uv.", check={"kind": "command", "never": ["pip"]})
    history.exposures.append(
        replace(history.exposures[-1], id="resumed", revision=history.rule.revision, ts=history.at())
    )
    found = history.add().report()
    assert (found.rules[0].given.sessions, found.rules[0].set_aside) == (1, {trials.REWORDED: ("s0039",)})
    assert (found.pooled.sessions, found.pooled.given.missed + found.pooled.held.missed) == (41, 20)
    history.rule = replace(history.rule, status="retired")
    assert (history.report().rules, history.report().pooled.sessions) == ([], 41)


def test_a_leak_overrides_proof_and_stays_out_of_the_pool():
    found = History().run(80, held=1, given=0, stated="MEMORY.md").report()
    assert (found.rules[0].verdict, flagged(found.rules[0]), found.pooled.sessions) == ("check", {"leak": True}, 0)
    assert History().run(80, held=1, given=0).row(stated="CLAUDE.md").verdict == "check"


def test_a_small_leak_that_has_ended_is_only_flagged():
    row = History().run(5, held=1, given=0, stated="MEMORY.md").run(80, held=1, given=0).row()
    assert (row.verdict, flagged(row)) == ("graduate", {"leak": False})


def test_a_reminder_is_measured_on_top_of_a_file_that_says_the_same():
    row = History(replace(RULE, level="remind")).run(80, held=1, given=0, stated="CLAUDE.md").row(stated="CLAUDE.md")
    assert (row.verdict, flagged(row)) == ("graduate", {"leak": False})


def test_arms_that_no_coin_would_draw_are_not_trusted():
    history = History()
    for _ in range(100):
        history.add("given")
    assert (history.row().verdict, flagged(history.row())) == ("check", {"balance": True})


def test_an_effect_that_reverses_is_not_trusted():
    row = History().run(60, held=1, given=0).run(400, held=0, given=1).row()
    assert (row.verdict, flagged(row)) == ("check", {"shift": True})


def test_a_change_of_model_or_labeller_is_flagged_and_a_retest_offered():
    history = (
        History().run(80, held=1, given=0).add(said=True, instructions="a").run(10, 1, 0, model="m2", instructions="b")
    )
    history.labellers = {"s0001": frozenset({"local-1"}), "s0080": frozenset({"haiku"})}
    found = history.report()
    assert flagged(found.rules[0]) == {"model": False, "labeller": False, "instructions": False}
    assert (found.rules[0].verdict, found.retest) == ("graduate", (RULE.id,))


def test_a_retest_retires_a_rule_whose_mistake_has_gone():
    history = History().run(80, held=2, given=0)
    history.rule = replace(RULE, tested_since=history.at())
    assert history.run(50, held=0, given=0).row().verdict == "keep"
    row = history.run(150, held=0, given=0).row()
    assert (row.verdict, row.actions, row.held.sessions) == ("revise", ("retire",), 40)
    assert "no longer needed" in row.summary


def test_the_trend_decides_nothing():
    history = History()
    for _ in range(50):
        history.add(None, broken=True)
    row = history.run(100, held=0, given=0).row()
    assert (row.trend.before.rate, row.trend.after.rate, row.verdict) == (1, 0, "keep")


def test_a_graduated_rule_keeps_its_verdict_and_its_check_keeps_counting():
    history = History().run(80, held=1, given=0)
    history.rule = replace(RULE, status="graduated", decided=history.at())
    row = history.add(None, broken=True).add(share=0.0).row(stated="CLAUDE.md")
    assert (row.verdict, row.given.sessions, row.untested.sessions, row.untested.missed) == ("graduate", 64, 2, 1)
    assert history.row(stated="").actions == ("graduate", "retire")


def test_merged_records_give_the_same_report_in_any_order_and_twice():
    history = History().run(60, held=2, given=9, said=False).add(said=True)
    whole = history.report()
    for records in (history.sessions, history.exposures, history.outcomes):
        random.Random(0).shuffle(records)
    history.exposures += history.exposures[:20]
    assert history.report() == whole
