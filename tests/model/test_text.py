import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.core.secrets.values import MARK
from limbic_tui.model.redact import redact
from limbic_tui.model.text import RECORD_LIMIT, excerpt, printable
from tests.model.secrets import SECRETS


@pytest.mark.parametrize("kind", SECRETS)
def test_a_secret_is_redacted_wherever_the_cut_falls(kind):
    text, secret = SECRETS[kind]
    for before in (0, *range(230, 300, 7)):
        kept = excerpt("word " * (before // 5) + text + " and so on")
        assert secret[:6] not in kept
    assert MARK in redact(text)


@pytest.mark.parametrize(
    "text",
    [
        "the token is missing from the request",
        "make the tests pass before you commit",
        "Never commit a password or a secret to the repository",
        "revert 3f2a91c0d4e5b6a7980123456789abcdef012345",
        "see src/components/AbstractSingletonProxyFactoryBean2.tsx",
        "the token for the preview site is missing",
        "export API_KEY=$API_KEY",
        "Declare id columns with primary_key=True",
        "set max_token=4096, cache_key=user_id and first_pass=True",
        "https://example.com:8080/people/@me",
        "use the task-runner-for-everything-in-here script",
        "https://example.com:8080/docs/index.html",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text


@given(st.text(st.characters(), max_size=700))
def test_an_excerpt_is_one_short_line_that_can_be_stored(text):
    kept = excerpt(text)
    assert len(kept.encode().decode()) <= RECORD_LIMIT
    assert "\n" not in kept
    assert "\x1b" not in kept


def test_terminal_escapes_and_lone_surrogates_go():
    assert printable("a\x1b[31mb\x1b]52;c;aGk=\x07c \ud83e\n") == "abc \ufffd\n"
