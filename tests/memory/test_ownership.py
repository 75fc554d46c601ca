"""What the person decided about a memory holds: against an agent, against dream, and through forgetting and undo."""

import pytest

from limbic_tui.decide.memories import approve, edit, pin
from limbic_tui.memory import memories
from limbic_tui.memory.consolidation import consolidate
from limbic_tui.memory.retain import retain
from limbic_tui.upkeep.forget import forget
from tests.hook.driver import accepted
from tests.memory.stories import CENTS, files_holding, read, said, worked

STAGING, CANARY = "Deploys go to the staging cluster first.", "Deploys go to the canary, after a sign-off."


def against(home):
    return {memory.text: memory.against for memory in memories.memories(home) if memory.against}


@pytest.mark.parametrize("decide", [pin, approve, lambda home, id: edit(home, id, CANARY)])
def test_neither_an_agents_repeat_nor_pruning_undoes_it(home, shop, decide):
    kept = decide(home, retain(home, STAGING, by="agent").id)
    retain(home, STAGING, by="agent", why="a new reason")
    retain(home, kept.text.upper(), by="agent", why="a new reason")
    assert read(home, *worked(home, shop, 17), dreaming=True) == [kept]


def test_the_person_can_say_their_old_words_again(home, shop):
    edit(home, retain(home, STAGING).id, CANARY)
    retain(home, STAGING)
    assert {memory.text for memory in memories.memories(home)} == {STAGING, CANARY}


def test_unapproved_words_flag_a_conflict_and_overturn_nothing(home, shop, agent, automatic):
    ours, theirs = retain(home, "The queue is SQS.", when="2026-01-01"), retain(home, "The queue is Redis.", by="agent")
    assert theirs.contradicted_by == (ours.id,) and consolidate(home).contradictions == ((theirs.id, ours.id),)
    assert ours.text in agent.start()
    approve(home, theirs.id)
    assert against(home) == {ours.text: (theirs.id,)}


def test_a_pin_says_that_both_are_true_but_not_of_what_comes_later(home, shop):
    old, new = retain(home, "The cache is Redis.", when="2026-01-01"), retain(home, "The cache is Varnish.")
    assert against(home) == {old.text: (new.id,)}
    pin(home, old.id)
    assert consolidate(home).contradictions == ()
    last = retain(home, "The cache is Memcached.")
    assert against(home)[old.text] == (last.id,)


def test_what_is_forgotten_contradicts_nothing(home, shop, limbic):
    old, new = retain(home, "The queue is Redis.", when="2026-01-01"), retain(home, "The queue is SQS.")
    assert limbic("forget", new.id, "--yes").out.strip() == f"Forgot the memory {new.id}."
    (left,) = limbic("recall", "--json").json
    assert (left["contradicted_by"], left["strength"]) == ([], old.strength)


def test_pruning_revives_no_overturned_fact(home, shop):
    old = retain(home, "The queue is Redis.", when="2026-01-01")
    _, new = read(home, said(shop, "The queue is SQS.", start=home.now()), dreaming=True)
    read(home, *worked(home, shop, 20), dreaming=True)
    assert consolidate(home).contradictions == ((old.id, new.id),)


@pytest.mark.parametrize("when", ["2026-01-01", "2026-06-01"])
def test_forgetting_a_session_takes_only_its_own_part_of_a_merged_memory(home, shop, when):
    kept, chat = retain(home, CENTS, why="the audit", when=when), said(shop, CENTS.replace("money", "Stripe money"))
    (merged,) = read(home, chat, dreaming=True)
    assert "Stripe" in merged.text and merged.why == "the audit"
    pin(home, merged.id)
    forget(home, chat.id)
    assert [(each.id, each.text, each.why) for each in memories.memories(home)] == [(kept.id, CENTS, "the audit")]
    assert not files_holding(home, "Stripe")


def test_forgetting_a_merged_memory_takes_every_part(home, shop, automatic):
    chats = [said(shop, CENTS, day=day) for day in range(3)]
    read(home, *chats[1:], dreaming=True)
    (merged,) = read(home, chats[0], dreaming=True)
    assert merged.sessions == 3
    forget(home, merged.id)
    assert read(home, chats[1].prompt("go on"), dreaming=True) == [] and not files_holding(home, "integer cents")


def test_undo_takes_back_a_change_to_a_memory_and_forgetting_bars_it(home, shop, limbic):
    accepted(home, "Use uv.")
    limbic("reject", "rule")
    id = retain(home, STAGING).id
    limbic("retain", "--edit", id, CANARY)
    limbic("retain", "--pin", id)
    assert "Pinned the memory" in limbic("undo").out and "Reworded" in limbic("undo").out
    assert [(each.text, each.vouched) for each in memories.memories(home)] == [(STAGING, False)]
    limbic("undo", "--redo")
    assert memories.find(home, id).text == CANARY and home.rules.get("rule").status != "accepted"
    forget(home, id)
    assert not files_holding(home, "Deploys go") and limbic("undo", "--redo").code == 1


def test_undoing_the_pin_of_a_lesson_leaves_no_memory(home, shop, limbic):
    chat = said(shop, "add a chart", "no, I told you, don't put emoji in commit messages")
    read(home, chat)
    assert pin(home, chat.prompt_ids[1]).pinned and limbic("undo").code == 0
    assert memories.memories(home) == []
