from msgspec.structs import replace

from limbic_tui.decide import rules
from limbic_tui.dream.local import dream
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.outcome import Outcome
from tests.propose.said import asked, inbox, keep, said

START, LATER = "2026-03-01T09:00:00.000Z", "2026-03-01T09:30:00.000Z"


def accepted(home, text="Never run `npm`; use `pnpm`.", **more):
    rule = replace(rules.add(home, text, **more), decided="2026-01-01T00:00:00.000Z")
    home.rules.write(rule)
    return rule


def deliver(home, rule, session, arm="given", broken=0):
    common = {"id": f"{session}:{rule.revision}", "ts": START, "session": session, "check": "c"}
    exposure = Exposure(rule=rule.id, revision=rule.revision, arm=arm, share=0.2, **common)
    home.ledger.put([exposure, Outcome(applied=True, broken=broken, last=LATER if broken else "", **common)])


def test_a_delivered_rule_that_is_still_broken_climbs_one_level_at_a_time(home):
    rule = accepted(home)
    for level in ("remind", "guard"):
        deliver(home, rule, f"{level}1", broken=1)
        assert dream(home).proposed == 0
        deliver(home, rule, f"{level}2", broken=3)
        dream(home)
        [proposal] = inbox(home)
        assert (proposal.replaces, proposal.level) == (rule.id, level)
        assert "2 of 2 sessions" in proposal.advice
        rule = rules.accept(home, proposal.id)
    assert [each.level for each in home.rules.all()] == ["guard"]


def test_a_rule_that_was_held_out_or_never_delivered_is_not_escalated(home):
    rule = accepted(home)
    for session in "ab":
        deliver(home, rule, session, arm="held", broken=1)
    keep(home, said("no, use pnpm, not npm", "a"), said("no, use pnpm, not npm"))
    dreamed = dream(home)
    assert (dreamed.proposed, dreamed.misses) == (0, {rule.id: 2})


def test_a_rule_that_is_typed_again_in_plain_requests_is_escalated_after_two_sessions(home):
    rule = accepted(home)
    for session, task, proposed in (("a", "add a date picker", 0), ("b", "upgrade the router", 1)):
        deliver(home, rule, session)
        keep(home, asked(f"{task}. never run npm, use pnpm", session))
        assert dream(home).proposed == proposed
    assert inbox(home)[0].replaces == rule.id and "typed again in 2 of 2 sessions" in inbox(home)[0].advice


def test_a_rejected_escalation_stays_rejected(home):
    rule = accepted(home)
    for session in "ab":
        deliver(home, rule, session, broken=1)
    dream(home)
    rules.reject(home, inbox(home)[0].id)
    deliver(home, rule, "c", broken=1)
    assert dream(home).proposed == 0


def test_a_rule_that_is_still_broken_is_escalated(home):
    rule = accepted(home, "Schema changes go in db/next/")
    deliver(home, rule, "next")
    keep(home, said("wrong folder again", "next", p=0.3, step="edited db/live/a.sql"))
    assert dream(home).misses == {rule.id: 1}
    [offer] = inbox(home)
    assert (offer.replaces, offer.level, offer.check["kind"]) == (rule.id, "guard", "path")
