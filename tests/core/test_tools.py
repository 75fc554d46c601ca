import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.core.tools import KINDS, steps_of

PATCH = """*** Begin Patch
*** Add File: a.py
+one
*** Update File: b.py
*** Move to: c.py
@@ def f():
 same
-old
+new
*** Delete File: d.py
*** End Patch"""


def shapes(tool, given):
    return [(step.kind, step.command, step.path, step.text, step.removed) for step in steps_of(tool, given)]


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("Bash", {"command": "make all"}),
        ("exec_command", {"cmd": "make all"}),
        ("shell", {"command": ["/bin/zsh", "-lc", "make all"]}),
        ("shell", {"command": ["make", "all"]}),
        ("run_shell_command", {"command": "make all"}),
    ],
)
def test_a_command_is_the_same_in_every_agent(tool, given):
    assert shapes(tool, given) == [("command", "make all", "", "", "")]


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("Edit", {"file_path": "a", "old_string": "o", "new_string": "n"}),
        ("MultiEdit", {"file_path": "a", "edits": [{"old_string": "o", "new_string": "n"}]}),
        ("replace", {"file_path": "a", "old_string": "o", "new_string": "n"}),
        ("edit", {"filePath": "a", "oldString": "o", "newString": "n"}),
    ],
)
def test_an_edit_is_the_same_in_every_agent(tool, given):
    assert shapes(tool, given) == [("edit", "", "a", "n", "o")]


@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("apply_patch", {"command": PATCH}),
        ("apply_patch", {"patchText": PATCH.replace("\n", "\r\n")}),
        ("shell", {"command": ["apply_patch", PATCH]}),
        ("Bash", {"command": f"apply_patch <<'EOF'\n{PATCH}\nEOF"}),
    ],
)
def test_a_patch_is_an_edit_of_each_file(tool, given):
    edits = [shape[2:] for shape in shapes(tool, given)]
    assert edits == [("a.py", "one", ""), ("b.py", "", ""), ("c.py", "new", "old"), ("d.py", "", "")]


def test_other_tools_show_only_what_they_invoke():
    assert shapes("Skill", {"skill": "review"}) == [("other", "review", "", "", "")]
    assert shapes("mcp__notes__write", {"command": "rm -rf /", "content": "TODO"}) == [("other", "", "", "", "")]


@given(st.lists(st.text(st.characters(exclude_categories=["C"]))))
def test_a_list_of_words_reads_back_as_those_words(words):
    assert shlex.split(steps_of("shell", {"command": ["run", *words]})[0].command) == ["run", *words]


VALUES = st.recursive(st.none() | st.integers() | st.text(max_size=5), lambda inner: st.lists(inner, max_size=3))
FIELDS = st.dictionaries(st.sampled_from(["command", "cmd", "edits", "file_path", "content", "input"]), VALUES)


@given(st.sampled_from([*KINDS, "Skill", ""]), FIELDS | VALUES)
def test_any_input_gives_steps_of_text(tool, given):
    assert shapes(tool, given) and all(isinstance(field, str) for shape in shapes(tool, given) for field in shape)
