import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.detect.labelling.cues import cues_in, groups, phrases, tokens
from limbic_tui.text.prose import own_words, sentences


@pytest.mark.parametrize(
    "text",
    [
        "Don’t commit",
        "DO NOT COMMIT",
        "不要提交",
        "コミットしないで",
        "커밋하지 마",
        "no hagas commit",
        "не надо коммитить",
    ],
)
def test_languages_share_their_cues(text):
    assert set(cues_in(tokens(text))) == {"forbid", "commit"}


def test_the_longest_phrase_wins():
    assert cues_in(tokens("don't forget")) == ["remember"]
    assert cues_in(tokens("nothing notable")) == []


def test_every_phrase_is_found():
    for cue, own in phrases().items():
        assert groups()[cue]
        for phrase in own:
            assert len(cues_in(tokens(phrase.removesuffix("*")))) == 1, (cue, phrase)


def test_pastes_are_left_out():
    text = "why this?\n```\nuse pip\n```\nTypeError: x is null\n    at run (app.js:3)\n> you said\n[Image #1] fix it"
    assert own_words(text) == ("why this?\n fix it", True)


def test_a_prompt_that_is_all_paste_is_kept():
    assert own_words("$ make\nerror: no rule") == ("$ make\nerror: no rule", True)


def test_a_long_line_of_japanese_is_no_paste():
    text = "これは長い文です" * 10 + "\nお願いします"
    assert own_words(text) == (text, False)


def test_sentences_end_in_any_script_but_not_inside_a_name():
    assert sentences("Edit app.py now. Why? 不对。改回去") == ["Edit app.py now.", "Why?", "不对。", "改回去"]


@given(st.text(max_size=300))
def test_sentences_lose_only_space(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
