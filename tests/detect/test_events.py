import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from limbic_tui.detect.events import events_of
from limbic_tui.detect.gist import gist
from limbic_tui.detect.labelling.taught import learned
from limbic_tui.model.event import Event, Label
from limbic_tui.model.text import RECORD_LIMIT
from tests.builders import Chat

FILLER = "The shop sells plants and pots to people in three towns. " * 8


def events(chat, taught=()):
    return events_of(chat.transcript(), "/w/shop", taught)


def started():
    return Chat().prompt("add a cart").command("cd /w/shop && pip install stripe").command("ls").reply("Done.")


def test_a_lesson_keeps_what_it_corrected_and_what_followed():
    chat = started().prompt("no, use uv, not pip").command("git status").command("uv add stripe").reply("Done.")
    task, lesson = events(chat)
    assert [task.id, lesson.id] == chat.prompt_ids
    assert (lesson.step, lesson.then) == ("ran pip install", "ran uv add")
    assert (lesson.session, lesson.project, lesson.chain, lesson.lesson) == (chat.id, "/w/shop", 1, True)
    assert (task.step, task.then, task.tags) == ("", "", ("first",))


def test_interrupts_and_denials_neither_extend_nor_end_a_chain():
    chat = started().prompt("no, that's wrong").edit("cart.py").interrupt().prompt("no, the other file")
    chat.denied("git push", "don't push without asking").reply("Understood.").prompt("works, thanks")
    found = events(chat)
    assert [(event.kind, event.chain) for event in found] == [
        ("prompt", 0), ("prompt", 1), ("interrupt", 0), ("prompt", 2), ("denial", 0), ("prompt", 3), ("prompt", 0)
    ]  # fmt: skip
    assert (found[2].step, found[4].step, found[5].step) == ("edited cart.py", "ran git push", "ran git push")
    assert found[5].surprise == 0.875
    assert len({event.id for event in found}) == len(found)


def test_a_correction_that_is_rewound_and_sent_again_is_no_chain():
    chat = started()
    before = chat.rows[-1]["uuid"]
    for words in ("no, that's wrong", "no, that's wrong, use uv", "no, that's wrong, use uv and not pip"):
        chat.prompt(words, parentUuid=before)
    found = events(chat.reply("Done.").prompt("no, the other file"))
    assert all(event.corrective for event in found[1:])
    assert [event.chain for event in found] == [0, 0, 0, 1, 2]


def test_a_message_typed_in_mid_turn_is_labelled_with_the_step_before_it():
    chat = Chat().prompt("tidy the tests").edit("tests/fixtures/a.json").queued("leave the fixtures alone").reply("ok")
    [queued] = [event for event in events(chat) if event.via == "queued"]
    assert (queued.label, queued.step) == ("correction", "edited tests/fixtures/a.json")


def test_a_long_prompt_keeps_its_complaint():
    text = f"{FILLER}\n```\n{'trace line' * 90}\n```\nAlso stop using pip, always use uv. {FILLER[:120]}"
    lesson = events(started().prompt(text).edit("src/" + "deep/" * 30 + "cart.py").reply("You're right."))[-1]
    assert "Also stop using pip, always use uv." in lesson.text and "trace" not in lesson.text
    assert lesson.then.endswith("deep/cart.py")
    assert len(lesson.text + lesson.step + lesson.then) <= RECORD_LIMIT
    assert {"long", "pasted", "standing", "conceded"} <= set(lesson.tags)


def test_a_secret_is_redacted_before_its_lines_are_parted():
    key = "-----BEGIN PRIVATE KEY-----\nnever always test\n-----END PRIVATE KEY-----"
    kept = gist(f"{FILLER}\n{key}\n$ export password:\nhunter22 never commit that.\n{FILLER}", 200)
    assert "never commit that" in kept
    assert "hunter22" not in kept and "always" not in kept


@given(
    st.lists(st.sampled_from(["never do it. ", "x" * 90, "\n", "```", "不要。", "\x1b[1m", " "])), st.integers(200, 300)
)
def test_a_gist_is_one_line_within_its_limit_that_keeps_a_complaint(parts, limit):
    kept = gist("Stop using pip.\n" + "".join(parts * 5), limit)
    assert len(kept) <= limit and kept.isprintable()
    assert any(complaint in kept for complaint in ("Stop using pip", "never do it", "不要"))


@pytest.mark.parametrize("sentences", [1, 40])
def test_the_instruction_at_the_end_of_a_long_request_is_kept(sentences):
    *_, event = events(started().prompt(f"{FILLER * sentences}Update the changelog before you commit."))
    assert event.text.endswith("Update the changelog before you commit.")


def teacher(text, name, lesson, at="2026-01-01"):
    return Event(id=text + at, ts="", kind="example", text=text, person=Label(name, lesson, "person", at=at))


def test_the_persons_label_carries_over_to_a_similar_prompt():
    chat = started().prompt("please ping the release channel now").reply("ok").prompt("add a release page")
    assert [event.label for event in events(chat)] == ["neutral"] * 3
    _, similar, other = events(chat, [teacher("ping the release channel", "correction", True)])
    assert (similar.label, similar.lesson, similar.chain, similar.judgement.by) == ("correction", True, 1, "taught")
    assert other.label == "neutral"


def test_the_later_of_two_labels_carries_over():
    old, new = (
        teacher("no, use uv, not pip", "directive", True),
        teacher("no, use uv, not pip", "neutral", False, "2027"),
    )
    assert events(started().prompt("no, use uv here, not pip"), [new, old])[-1].label == "neutral"


def test_the_label_of_a_bare_answer_does_not_carry_over():
    assert events(started().prompt("yes"), [teacher("yes", "correction", True)])[-1].learned is None


def test_learning_can_be_taken_back_and_never_beats_the_person():
    stored = events(started().prompt("ping the release channel now"))
    taught = [teacher("ping the release channel", "missed_step", True)]
    changed = learned(stored, taught)
    assert changed[-1].label == "missed_step"
    assert learned(changed, []) == stored
    assert learned([replace(changed[-1], person=Label("accept"))], taught)[0].label == "accept"
