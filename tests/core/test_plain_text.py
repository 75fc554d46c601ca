"""The quick look must never pass a text that redaction would change."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.core.secrets import labels, placed
from limbic_tui.core.secrets.plain import is_plain
from limbic_tui.core.secrets.redact import redact

CUES = [cue for cues in placed._PLACES.values() for cue in cues]
WORDS = [*CUES, "is", "use", "as", "to", "my", "admin", "hunter2", "Tr0ub4dor", "/", "4821", "dbPin", "the"]
WORDS += ["token", "password", "set", "ENV", "login", "sunshine", "by", "'", "`", "--", "requirepass", "密码", "a_b"]
WORDS += ["pin", "curl", "redis-cli", "@", "a:b", "sqlplus a/b"]


@settings(max_examples=300)
@given(st.from_regex(re.compile(labels._CUE.pattern), fullmatch=True))
def test_no_label_is_plain(label):
    assert not is_plain(f"my {label} is hunter2")


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*WORDS, *[f"{word} " for word in WORDS]]), max_size=8).map("".join))
def test_a_plain_text_has_nothing_to_redact(text):
    assert not is_plain(text) or redact(text) == text


def test_everyday_wishes_are_plain():
    assert all(map(is_plain, ["Always use `pnpm`, never npm.", "Never edit gen/.", "以后提交前先运行测试。"]))
    assert all(map(is_plain, ["Never log the user's token.", "Never use git push --force.", "Always use node:22."]))
    assert all(map(is_plain, ["Never edit @CHANGELOG.md.", "Never git commit -a.", "Never reset a clean tree."]))
