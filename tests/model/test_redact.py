"""Secrets of every shape are replaced, and ordinary text is left as it is."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.core.secrets import redact as without_formats
from limbic_tui.core.secrets.values import MARK
from limbic_tui.model.redact import redact
from limbic_tui.model.text import excerpt
from tests.model.secrets import HEX, noise

SHAPES = yaml.safe_load(Path(__file__).with_name("secret_shapes.yaml").read_text(encoding="utf-8"))
PIECE = 8  # characters of a secret that may not survive together


def survivors(clean, kinds=None):
    """The shapes of which the secret, or a piece of it, is left."""
    left = []
    for shape in SHAPES["secrets"]:
        secret = "".join(shape["secret"])
        kept = clean(shape["text"].replace("{}", secret))
        pieces = [secret[at : at + PIECE] for at in range(max(len(secret) - PIECE + 1, 1))]
        if shape["kind"] in (kinds or [shape["kind"]]) and any(p in kept and p not in shape["text"] for p in pieces):
            left.append(shape["text"])
    return left


@pytest.mark.parametrize("clean", [redact, excerpt])
def test_no_shape_gets_through(clean):
    assert survivors(clean) == []


def test_the_standard_library_alone_finds_every_labelled_one():
    assert survivors(without_formats.redact, ["labelled"]) == []


def test_harmless_texts_are_left_alone():
    assert [text for text in SHAPES["harmless"] if redact(text) != text] == []


def test_redacting_twice_changes_nothing_more():
    once = [redact(shape["text"].replace("{}", "".join(shape["secret"]))) for shape in SHAPES["secrets"]]
    assert [redact(text) for text in once] == once


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("DB_PASSWORD_PROD=Falcon8N9x npm start", "DB_PASSWORD_PROD=@@ npm start"),
        ("the wifi password is sunshine.", "the wifi password is @@."),
        ("DB_PW=falcon", "DB_PW=@@"),
        ("the password is 83920174, thanks", "the password is @@, thanks"),
        ("SECRET_KEY=k3&x;9z!p(q=7w", "SECRET_KEY=@@"),
        ("https://example.com/?token=k3x9zpq7w&page=2", "https://example.com/?token=@@&page=2"),
        ("use Falcon8N9x as the password", "use @@ as the password"),
        ("数据库密码是Falcon8N9x请不要提交", "数据库密码是@@请不要提交"),
        ("비밀번호는 Falcon8N9x입니다", "비밀번호는 @@입니다"),
        ("das Datenbankpasswort lautet Falcon8N9x", "das Datenbankpasswort lautet @@"),
        ("пароль от базы Falcon8N9x", "пароль от базы @@"),
        ("try SK" + "0a1b" * 8 + " there", "try @@ there"),
    ],
)
def test_only_the_secret_is_replaced(text, kept):
    assert redact(text) == kept.replace("@@", MARK)


@pytest.mark.parametrize(
    "text",
    [
        "--- PASS: TestE2E_CartKeepsItems",
        "rename GetTopDirInTree_Checkout and InsertWebAppOrgMember",
        "session_id=0b1c2d3e-4f5a-4b6c-8d7e-9f0a1b2c3d4e",
        "it says that the password is incorrect.",
        "password: must be at least 8 characters",
        "PASSWORD_FILE=/run/secrets/db",
        '{"prompt_tokens":10890,"n_ctx":4096}',
    ],
)
def test_names_and_ids_are_left_alone(text):
    assert redact(text) == text


@given(
    st.lists(st.sampled_from(["db", "prod", "old", "stripe", "v2", "admin"]), max_size=2),
    st.sampled_from(["password", "pw", "secret", "token", "api key", "key", "passwort", "senha"]),
    st.lists(st.sampled_from(["prod", "id", "old", "2", "value"]), max_size=2),
    st.sampled_from([lambda p: "_".join(p).upper(), "-".join, ".".join, lambda p: "".join(map(str.title, p))]),
    st.sampled_from(["{}={}", "{}: {}", '"{}": "{}"', "{} = '{}'", "--{} {}"]),
)
def test_a_label_is_read_by_its_parts(before, part, after, spelled, form):
    secret = "7e" + noise(30, HEX)
    assert secret not in redact(form.format(spelled([*before, *part.split(), *after]), secret))


def test_ordinary_words_do_not_load_the_providers_formats():
    code = "from limbic_tui.model.redact import redact; import sys; redact('run the tests'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "limbic_tui.model.key_formats" in loaded
    assert "detect_secrets" not in loaded
