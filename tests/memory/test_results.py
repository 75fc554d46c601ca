"""What recall and reflect find, and what they leave out: near copies, and questions."""

import pytest

from limbic_tui.api.views.tools import short_memory_view
from limbic_tui.memory.recall import recall
from limbic_tui.memory.reflect import reflect
from limbic_tui.memory.retain import retain
from limbic_tui.model.event import Event, Label
from limbic_tui.text.prose import asks

SHIP = "Squash the commits and open a draft PR against main"


def taught(home, *texts):
    lesson = Label("directive", lesson=True, p_lesson=0.9)
    home.ledger.put(Event(id=f"event-{n}", ts=home.stamp(), text=text, local=lesson) for n, text in enumerate(texts))


def test_near_copies_are_one_result_with_their_true_count(home, limbic):
    taught(home, *[SHIP] * 50, f"{SHIP.lower()}, please.", f"Ok now {SHIP}", "Sign the commits")
    assert [len(each["copies"]) for each in limbic("recall", "squash commits", "-n", "2", "--json").json] == [51, 0]
    assert "51 more like it" in limbic("recall", "squash").out
    assert "51 more like it" in reflect(home, "squash").answer


def test_a_prompt_is_found_and_counted_however_little_it_reads_as_a_lesson(home):
    labels = [Label("neutral", p_lesson=chance) for chance in (0.001, 0.02, 0.05)]
    home.ledger.put(Event(id=f"event-{n}", ts=home.stamp(), text=SHIP, local=label) for n, label in enumerate(labels))
    assert [len(each.copies) for each in recall(home, "squash").results] == [2]
    assert recall(home, "squash", agent=True).results == []


@pytest.mark.parametrize(
    ("question", "found"),
    [
        ("what did we decide about the tests?", {"Never skip a test"}),
        ("what do I prefer about commits and queues?", {"Sign each commit", "The queue is SQS"}),
        ("which queue do we use", {"The queue is SQS"}),
        ("what do I prefer?", {"Never skip a test", "Sign each commit"}),
    ],
)
def test_a_question_is_searched_by_all_of_its_subjects_and_no_other_word(home, question, found):
    for text in ("Never skip a test", "Sign each commit"):
        retain(home, text, kind="preference")
    for text in ("The queue is SQS", "We decided to use tabs"):
        retain(home, text)
    assert {each.text for each in recall(home, question).results} == found


def test_a_recalled_question_is_called_a_prompt_and_no_lesson_or_opinion(home, limbic):
    taught(home, "did you run the migration?")
    assert "your prompt" in limbic("recall", "migration").out
    assert short_memory_view(recall(home, "migration", agent=True).results[0])["kind"] == "prompt"


@pytest.mark.parametrize("other", [f"Never {SHIP}", SHIP.replace("main", "develop"), "Squash"])
def test_a_negation_a_swapped_word_or_a_fragment_is_no_copy(home, other):
    taught(home, SHIP, other)
    assert [each.copies for each in recall(home, "squash").results] == [(), ()]


def test_a_stored_memory_is_not_hidden_behind_that_of_another_project_or_author(home, shop, user):
    retain(home, SHIP)
    retain(home, SHIP, by="agent")
    retain(home, SHIP, str(user))
    assert [each.copies for each in recall(home, "squash").results] == [(), (), ()]


def test_questions_are_no_preferences_and_crowd_none_out(home):
    taught(home, "Keep migrations small, and reversible too", *(f"can we drop migration {n}" for n in range(20)))
    assert reflect(home, "drop migration").sections == {"Preferences": ["event-0"]}


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Tests before docs?", True),
        ("ok, but why is the cache on", True),
        ("Looks fine. shouldn't we pin it", True),
        ("what about the indexes", True),
        ("缓存要关掉吗", True),
        ("Do not use the `?` operator in handlers.", False),
        ("When tests fail, say why. What matters is the cause.", False),
        ("Have the linter run on /search?q=1 too", False),
        ("Do the migration first", False),
    ],
)
def test_what_counts_as_a_question(text, question):
    assert asks(text) == question
