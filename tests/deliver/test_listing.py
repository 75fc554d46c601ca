import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.deliver.building.listing import HEADING, says, with_rule, without_rule
from limbic_tui.model.errors import LimbicError

RULE = "Use pnpm, never npm. Café → thé."
lines = st.lists(st.sampled_from(["# Title", "", "- an item", "text é", "```", "<!--", "-->", "  deep", "## Other"]))
forms = st.sampled_from(
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be")]
)


@given(lines, st.sampled_from(["\n", "\r\n", "\r"]), forms)
def test_a_rule_goes_in_and_comes_out_without_another_byte_changing(lines, newline, form):
    mark, encoding = form
    before = mark + "".join(line + newline for line in lines).encode(encoding)
    after = with_rule(before, RULE)
    assert says(after, RULE) and not says(before, RULE)
    assert f"- {RULE}{newline if lines else ''}".encode(encoding) in after
    assert without_rule(after, RULE) == before


@given(st.binary(max_size=60).filter(lambda data: b"\0" not in data and data[:2] not in (b"\xff\xfe", b"\xfe\xff")))
def test_bytes_that_are_not_text_survive(before):
    kept = iter(with_rule(before, "Use pnpm."))
    assert all(byte in kept for byte in before)


def test_a_rule_that_the_files_code_page_cannot_hold_is_refused_with_the_cause():
    with pytest.raises(LimbicError, match="saved as cp1252, which has no '→'"):
        with_rule("Le café est prêt.\n".encode("cp1252"), RULE)


def test_later_rules_join_the_first_wherever_it_stands():
    text = f"{HEADING}\n\n- One thing.\n\n## Mine\nno final newline".encode()
    assert with_rule(text, "Two things.") == text.replace(b"thing.\n", b"thing.\n- Two things.\n")


def test_a_rule_cannot_import_a_file_or_open_a_comment():
    rule = "Read @docs/a.md, not `@b.md` or me@x.org, and drop <!-- marks."
    after = with_rule(b"", rule)
    assert after.endswith(b"- Read `@docs/a.md`, not `@b.md` or me@x.org, and drop `<!--` marks.\n")
    assert says(after, rule)


@pytest.mark.parametrize(
    "rule", ["Before you stop:\n\n1. test\n2. lint", "Run this:\n```\nmake all\n```", "# Be brief"]
)
def test_a_rule_of_several_lines(rule):
    after = with_rule(b"top\n", rule)
    assert says(after, rule) and without_rule(after, rule) == b"top\n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("* use NPM", True),
        ("We test a lot. Use\nnpm. We lint.", True),
        ("Never use npm.", False),
        ("Use npm only on Fridays.", False),
        ("<!-- Use npm. -->", False),
        ("```\nUse npm.\n```", False),
    ],
)
def test_a_file_says_a_rule_only_as_a_sentence_of_its_own(text, said):
    assert says(text.encode(), "Use npm.") == said


@pytest.mark.parametrize("rule", ["Café → thé.", "Café.", "日本語で答えて。"])
def test_a_rule_in_any_script_goes_into_a_plain_ascii_file_as_utf8(rule):
    assert f"- {rule}\n".encode() in with_rule(b"# Notes\n\nKeep the functions small and the names plain.\n", rule)
