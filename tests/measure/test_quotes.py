"""The quotes on a card show the words that its sentence came from."""

from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.measure.quotes import passage, telling
from limbic_tui.model.rule import Quote
from limbic_tui.model.text import one_line


def marked(sentence, text):
    found = passage(sentence, Quote("e", text=text))
    return found.text, [found.text[mark.start : mark.stop] for mark in found.marks]


def test_a_long_quote_begins_at_the_clause_that_matters():
    text = "make the header sticky on the pricing page and drop its shadow on phones. Then run just fmt, please"
    assert marked("Run `just fmt`.", text) == ("…Then run just fmt, please", ["run", "just", "fmt"])


def test_a_short_quote_is_whole_and_keeps_its_negation():
    assert marked("Push to main.", "do not push to the remote") == ("do not push to the remote", ["push", "to"])


def test_a_negation_is_not_cut_off_a_clause():
    text = "make the header sticky on the pricing page, and whatever else happens today please do not ever push to main"
    assert "do not ever push to main" in marked("Push to main.", text)[0]


def test_words_are_found_in_a_script_without_spaces():
    assert "".join(marked("テストを実行して", "直したらテストを実行")[1]) == "テストを実行"


def test_quotes_that_show_the_words_go_before_newer_ones_and_before_repeats():
    texts = ("run the linter", "run the linter", "now run the linter", "run the linter first", "same as always")
    quotes = [Quote(str(day), f"2026-03-0{day}", text) for day, text in enumerate(texts, 1)]
    assert [each.quote.event for each in telling("Run the linter.", quotes, 3)] == ["4", "3", "2"]


@given(st.text(max_size=40), st.text())
def test_an_excerpt_is_the_end_of_its_quote(sentence, text):
    assert one_line(text).endswith(passage(sentence, Quote("e", text=text)).text.removeprefix("…"))
