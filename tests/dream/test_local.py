from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from limbic_tui.decide import rules
from limbic_tui.decide.journal import undo
from limbic_tui.decide.regroup import merge, split
from limbic_tui.dream.local import dream
from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Label
from limbic_tui.model.progress import Progress
from limbic_tui.propose import proposals
from limbic_tui.propose.repeats import repeats_with_rules
from limbic_tui.store.home import Home
from limbic_tui.text.similarity import Rarity
from limbic_tui.upkeep.forget import forget
from tests.propose.said import inbox, keep, said, session

PNPM = "no, use pnpm, not npm"


def twice(home, text=PNPM, **more):
    return keep(home, said(text, **more), said(text, **more))


def files(home):
    return {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in home.rules.folder.iterdir()}


def test_an_empty_home_proposes_nothing_and_stays_empty(home):
    assert dream(home).summary() == "Nothing to propose."
    assert not home.path.exists()


def test_a_lesson_of_two_sessions_becomes_one_proposal(home):
    events = twice(home)
    assert dream(home).proposed == 1
    [rule] = inbox(home)
    assert (rule.text, rule.scope) == ("Use pnpm, not npm.", "/w/shop")
    assert rule.evidence_ids == [event.id for event in events]
    assert rule.check["kind"] == "command"


def test_one_session_or_a_higher_minimum_is_not_enough(home):
    twice(home, session="only")
    assert dream(home).proposed == 0
    keep(home, said(PNPM))
    assert dream(home, minimum=3).proposed == 0
    assert dream(home).proposed == 1
    with pytest.raises(LimbicError, match="minimum"):
        dream(home, minimum=0)


def test_a_fork_and_its_parent_are_one_conversation(home):
    keep(home, said(PNPM, "parent"), said(PNPM, "grandchild"))
    home.ledger.put([session("parent"), session("child", parent="parent"), session("grandchild", parent="child")])
    assert dream(home).proposed == 0


def test_a_lesson_of_several_projects_is_global(home):
    keep(home, said(PNPM), said("use pnpm instead of npm", project="/w/blog"))
    dream(home)
    assert [rule.scope for rule in inbox(home)] == ["global"]


def test_opposite_lessons_are_not_one_group(home):
    keep(home, said("use pnpm, not npm"), said("use npm, not pnpm", project="/w/blog"))
    assert dream(home).proposed == 0


def test_a_standing_instruction_is_proposed_on_its_own(home):
    keep(home, said("Looks good. From now on, name migrations after their ticket.", label="directive"))
    dream(home)
    assert [rule.text for rule in inbox(home)] == ["Name migrations after their ticket."]


def test_a_second_dream_writes_nothing_and_a_growing_lesson_keeps_its_id(home):
    twice(home)
    dream(home)
    before, [first] = files(home), inbox(home)
    assert dream(home).new == ()
    assert files(home) == before
    keep(home, said("always use pnpm rather than npm", p=0.95))
    dream(home)
    [grown] = inbox(home)
    assert (grown.id, grown.created, len(grown.evidence)) == (first.id, first.created, 3)


@pytest.mark.parametrize(
    ("text", "shared", "same_id"),
    [
        ("Use `ssh lab` to test on Linux.", 1, False),
        ("Use `ssh lab` to test on Linux.", 2, False),
        ("Do not open a PR, and use `ssh lab` to test on Linux.", 2, False),
        ("Please open a PR and use `ssh lab` to test on Linux", 1, True),
    ],
)
def test_an_id_passes_only_to_the_same_instruction(home, text, shared, same_id):
    def proposed(text, events):
        candidate = Candidate(text=text, evidence=tuple(events), rank=0.5, origin="sentence")
        proposals.save_proposals(home, [Mined("lessons", (candidate,))], Rarity([]))
        [rule] = inbox(home)
        return rule.id

    events = twice(home, "open a PR, and use `ssh lab` to test on Linux")
    first = proposed("Open a PR, and use `ssh lab` to test on Linux.", events)
    assert (proposed(text, events[:shared]) == first) == same_id


def test_a_proposal_edited_by_hand_is_left_alone(home):
    twice(home)
    dream(home)
    path = home.rules.path(inbox(home)[0].id)
    path.write_text(path.read_text().replace("Use pnpm, not npm.", "Install packages the fast way."))
    before = files(home)
    keep(home, said(PNPM))
    dream(home)
    assert files(home) == before


def test_a_stale_proposal_goes(home):
    events = twice(home)
    dream(home)
    [rule] = inbox(home)
    home.ledger.put([replace(events[0], person=Label("neutral"))])
    assert dream(home).dropped == (rule.id,)
    assert inbox(home) == []


def test_an_event_forgotten_while_dream_thinks_is_not_cited(home, monkeypatch):
    events, reconcile = twice(home), proposals.reconcile

    def forgetful(*arguments):
        monkeypatch.setattr(proposals, "reconcile", reconcile)
        changes = reconcile(*arguments)
        with ThreadPoolExecutor() as other:  # it would wait for ever, were the lock held
            other.submit(forget, Home(), events[0].id).result(timeout=10)
        return changes

    monkeypatch.setattr(proposals, "reconcile", forgetful)
    dream(home)
    assert inbox(home) == []


def test_a_cancelled_dream_changes_nothing(home):
    twice(home)
    progress = Progress()
    progress.cancel()
    assert dream(home, progress).proposed == 0


def test_a_rejected_lesson_stays_rejected_in_other_words_and_projects(home):
    twice(home)
    dream(home)
    rules.reject(home, inbox(home)[0].id)
    more = ("please install with pnpm instead of npm", "don't use npm, we use pnpm", "always use pnpm")
    keep(home, *(said(text, project="/w/blog", p=0.9) for text in more * 2))
    dreamed = dream(home)
    assert (dreamed.proposed, dreamed.covered > 0) == (0, True)


def test_a_repeat_of_a_rule_written_by_hand_is_a_miss(home):
    rule = rules.add(home, "Run the tests before you say that you are done.")
    home.rules.write(replace(rule, decided="2026-01-01T00:00:00.000Z"))
    keep(home, said("did you run the tests?"), said("add a cart and run the tests", label="neutral", p=0.0))
    dreamed = dream(home)
    assert (dreamed.proposed, dreamed.misses) == (0, {rule.id: 2})
    assert [(each.id, len(ids)) for each, ids in repeats_with_rules(home)] == [(rule.id, 2)]


@pytest.mark.parametrize(
    ("rule", "prompt"),
    [
        ("Use npm, not pnpm.", PNPM),
        ("Never commit without asking.", "you forgot to commit and push"),
        ("Always commit after each change, without being asked.", "only commit when I ask"),
        ("Commit your work without asking.", "never commit unless I ask"),
    ],
)
def test_a_proposal_that_contradicts_a_rule_says_so(home, rule, prompt):
    old = rules.add(home, rule)
    home.rules.write(replace(old, decided=""))
    twice(home, prompt)
    assert dream(home).misses == {}
    assert [new.conflicts for new in inbox(home)] == [(old.id,)]


def test_a_projects_rule_that_is_repeated_elsewhere_is_proposed_for_all(home):
    twice(home)
    dream(home)
    rule = rules.accept(home, inbox(home)[0].id)
    keep(home, said(PNPM, project="/w/blog"))
    dream(home)
    [wider] = inbox(home)
    assert (wider.replaces, wider.scope) == (rule.id, "global")
    rules.reject(home, wider.id)
    assert dream(home).proposed == 0


@pytest.mark.parametrize(("verdict", "sign"), [(rules.accept, 1), (rules.reject, -1)])
def test_decisions_move_the_rank_of_like_proposals(home, verdict, sign):
    twice(home, "did you run the tests?")
    twice(home, "did you run the linter?")
    dream(home)
    decided, other = inbox(home)
    verdict(home, decided.id)
    dream(home)
    assert sign * (inbox(home)[0].rank - other.rank) > 0


def test_a_merge_outlives_dream_and_can_be_undone(home):
    twice(home)
    twice(home, "don't put sql in the handlers")
    dream(home)
    before = inbox(home)
    merged = merge(home, [rule.id for rule in before])
    dream(home)
    assert inbox(home) == [merged]
    assert len(merged.evidence) == 4
    undo(home)
    dream(home)
    assert inbox(home) == before


def test_a_split_outlives_dream(home):
    keep(home, *(said("did you run the tests?") for _ in range(12)))
    odd = twice(home, "run the tests with xvfb")
    dream(home)
    [whole] = inbox(home)
    new = split(home, whole.id, [event.id for event in odd])
    dream(home)
    assert new.text == "Run the tests with xvfb."
    assert {rule.id: len(rule.evidence) for rule in inbox(home)} == {whole.id: 12, new.id: 2}


def test_merge_and_split_refuse_what_makes_no_sense(home):
    events = twice(home)
    dream(home)
    [rule] = inbox(home)
    with pytest.raises(LimbicError, match="two different"):
        merge(home, [rule.id, rule.id])
    with pytest.raises(LimbicError, match="both sides"):
        split(home, rule.id, [event.id for event in events])
    with pytest.raises(LimbicError, match="no evidence"):
        split(home, rule.id, ["stranger"])
    rules.accept(home, rule.id)
    with pytest.raises(LimbicError, match="is accepted"):
        split(home, rule.id, [events[0].id])


def test_another_miners_groups_replace_the_local_ones_and_outlive_a_plain_dream(home):
    events = twice(home)
    passed_over = twice(home, "don't put sql in the handlers")
    dream(home)
    better = Candidate(text="Never run `npm`; use `pnpm`.", evidence=tuple(events), rank=0.9, origin="oracle")
    dream(home, mined=[Mined("oracle", (better,), frozenset(event.id for event in events + passed_over))])
    [rule, weaker] = inbox(home)
    assert (rule.text, rule.check["kind"]) == (better.text, "command")
    assert weaker.weak and weaker.evidence_ids == [event.id for event in passed_over]
    keep(home, said(PNPM))
    twice(home, "did you run the linter?")
    dream(home)
    assert {each.origin: each == rule for each in inbox(home)} == {"oracle": True, "sentence": False}


def test_a_request_that_is_only_repeated_is_a_shortcut(home):
    text = "summarise the open invoices for finance"
    home.ledger.put(said(text, label="neutral", p=0.01, order=0, day=day) for day in range(1, 5))
    dreamed = dream(home)
    assert [(rule.kind, rule.text) for rule in inbox(home)] == [("shortcut", f"{text.capitalize()}.")]
    assert [(request.name, request.sessions) for request in dreamed.requests] == [(inbox(home)[0].id, 4)]


def test_a_loops_prompts_are_no_evidence(home):
    template = "Work on item {} of the list. Never stop before the tests pass, and always run the tests. " * 3
    keep(home, *(said(template.format(n, n, n), label="directive", p=0.9) for n in range(5)))
    dreamed = dream(home)
    assert (dreamed.proposed, dreamed.requests) == (0, ())


def test_a_lesson_that_an_instruction_file_states_is_still_proposed_and_says_so(home, user):
    twice(home)
    (user / "RULES.md").write_text("# Tools\n\n- Use pnpm, not npm.\n")
    dream(home, claude_md=user / "RULES.md")
    assert [rule.advice for rule in inbox(home)] == ["RULES.md line 3 already says so."]


def test_a_sentence_that_names_both_sides_is_the_wording(home):
    keep(home, said("you used npm again. always use pnpm", p=0.9), said(PNPM), said("it's pnpm here, always use pnpm"))
    dream(home)
    assert [rule.text for rule in inbox(home)] == ["Use pnpm, not npm."]


def test_one_word_in_common_is_no_evidence(home):
    events = twice(home, "never log invoice totals in the worker")
    keep(home, said("the worker crashed overnight"), said("which invoice did you open?"))
    dream(home)
    assert [rule.evidence_ids for rule in inbox(home)] == [[event.id for event in events]]


def test_two_lessons_of_the_same_prompts_are_decided_apart(home):
    both = "Don't forget to add yourself as co-author of the commit. And never open a draft PR."
    keep(home, *(said(both, day=day) for day in (1, 2, 3)))
    dream(home)
    first, second = inbox(home)
    rules.accept(home, first.id)
    dream(home)
    assert [rule.text for rule in inbox(home)] == [second.text]


def test_a_long_prompt_that_is_resent_in_a_new_session_was_said_once(home):
    text = "don't log invoice totals in the worker, they end up in the shared dashboard"
    twice(home, text)
    assert dream(home).proposed == 0
    keep(home, said(text, day=2))
    assert dream(home).proposed == 1


def test_an_empty_inbox_points_onward(limbic):
    assert "limbic add" in limbic("dream").out
