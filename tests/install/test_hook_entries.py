"""Changing a settings file without touching what is not ours."""

import json

from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.install.editing.hook_entries import hooks_in, merged, parse

OURS = {"type": "command", "command": "py /new/limbic_tui/hook/entry.py"}
OLD = {"type": "command", "command": "py /old/limbic_tui/hook/entry.py"}
THEIRS = {"type": "command", "command": "notify"}
BLOCK = {event: [{"hooks": [OURS]}] for event in ("SessionStart", "Stop")}

values = st.recursive(
    st.none() | st.integers() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)
groups = st.lists(st.just({"matcher": "Bash", "hooks": [THEIRS]}) | values, min_size=1, max_size=3)
hooks = st.dictionaries(st.sampled_from(["Stop", "SessionStart", "Other"]), groups, min_size=1)
settings = st.fixed_dictionaries({"env": values}, optional={"hooks": hooks, "last": values})


@given(
    settings,
    st.sampled_from([None, 0, 2, 4, "\t"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le"]),
)
def test_install_adds_only_ours_and_uninstall_gives_every_byte_back(value, indent, end, encoding):
    before = (json.dumps(value, indent=indent, ensure_ascii=False) + "\n").replace("\n", end).encode(encoding)
    after = merged(before, BLOCK)
    theirs = value.get("hooks", {})
    assert parse(after) == {**value, "hooks": {**theirs, **{e: theirs.get(e, []) + g for e, g in BLOCK.items()}}}
    assert end == "\n" or "\n" not in after.decode(encoding).replace(end, "")
    assert merged(after, BLOCK) == after
    assert merged(after, {}) == before


def test_a_new_file_is_laid_out_as_the_agents_do():
    assert merged(None, BLOCK).decode() == json.dumps({"hooks": BLOCK}, indent=2) + "\n"
    assert merged(b'{\n    "a": 1\n}', BLOCK).decode() == json.dumps({"a": 1, "hooks": BLOCK}, indent=4)


def test_an_older_install_is_renewed_in_its_place():
    old = {"Stop": [{"hooks": [OLD]}, {"hooks": [THEIRS, OLD]}, {"hooks": [OLD]}], "Gone": [{"hooks": [OLD]}]}
    found = hooks_in(parse(merged(json.dumps({"hooks": old}).encode(), BLOCK)))
    assert found == [("Stop", 0, 0, OURS), ("Stop", 1, 0, THEIRS), ("SessionStart", 0, 0, OURS)]
