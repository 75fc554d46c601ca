import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.store.encoding import decode, encoding_of

TEXTS = ["Use pnpm.\n", "# Été\n", "Don’t use npm — ever.\n", "Größe prüfen.\n", "max_rules = 5 # café\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_short_file_means_the_same_in_any_usual_encoding(encoding):
    assert [decode(text.replace("\n", "\r\n").encode(encoding)) for text in TEXTS] == TEXTS


@given(st.text(st.characters(exclude_categories=("Cc", "Cs"), exclude_characters="\ufeff")))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_the_mark_and_the_byte_order_are_kept_for_writing_back(encoding):
    assert encoding_of("\ufeff# Été\n".encode(encoding)) == ("\ufeff".encode(encoding), encoding)


def test_control_characters_do_not_hide_a_text():
    assert decode("\x1b[31mcafé\x07".encode()) == "\x1b[31mcafé\x07"


def test_bytes_that_are_not_text_are_refused_with_their_line():
    with pytest.raises(ValueError, match="line 2 is not UTF-8"):
        decode(bytes(range(256)))
