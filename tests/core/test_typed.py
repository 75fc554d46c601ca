import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.core.typed import typed_words


@pytest.mark.parametrize(
    "text",
    [
        "<task-notification>\n<summary>stop: do not retry</summary>",
        '  <teammate-message teammate_id="a">no, wrong file</teammate-message>',
        "<new-kind-of-notification>later</new-kind-of-notification>",
        "<local-command-stdout>Set model</local-command-stdout>",
        "<bash-input>ls</bash-input>",
        "<system-reminder>only this</system-reminder>",
        "<system-reminder>never closed",
        "<limbic>\n- Never use pip.\n</limbic>",
        "[Request interrupted by user for tool use]",
        "Implement the following plan:\n\n# Never do X",
        "You are a careful reviewer.\n" + "Never change a file. " * 30,
        "Tool loaded.",
        "[limbic] Run the tests before you stop.",
    ],
)
def test_machine_text(text):
    assert typed_words(text) == ""


@pytest.mark.parametrize(
    "text",
    [
        "You are a bit quick to commit",
        "<error-message> is too wide",
        "<div>this is misaligned</div>",
        "why is there a <system-reminder> tag in the log?",
        "the task-notification said stop",
        "# Notes\nuse uv",
        '{"name": "shop"} is the wrong shape',
    ],
)
def test_a_persons_text(text):
    assert typed_words(text) == text


def test_what_was_written_comes_before_what_was_pasted():
    assert (
        typed_words('<pasted_content id="1">\nTraceback\n</pasted_content id="1">\n fix this') == "fix this\nTraceback"
    )


@given(
    st.text("abc é→\n"),
    st.sampled_from(["system-reminder", "ide_selection", "limbic", "hook_context"]),
    st.text("xy<>/"),
)
def test_wrappers_are_cut_wherever_they_stand(words, tag, inside):
    wrapper = f"<{tag}>{inside}</{tag}>"
    assert typed_words(wrapper + words + wrapper) == words.strip()


@given(st.lists(st.sampled_from(["<", ">", "</", "limbic", "pasted_content", " ", "x", "-message", "\n"])))
def test_nothing_is_added(pieces):
    assert len(typed_words("".join(pieces))) <= len("".join(pieces))
