import os
import subprocess

from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.history.sources.diff import Change, changes
from limbic_tui.history.sources.git import Repository

odd_lines = st.lists(st.sampled_from(["++ b/x", "-- a/x", "@@ -1 +1 @@", "", "a\u2028b", "diff --git"]), max_size=4)


@given(odd_lines, odd_lines)
def test_a_line_that_looks_like_a_header_is_still_a_line(old, new):
    body = "".join([*(f"-{line}\n" for line in old), "\\ No newline at end of file\n", *(f"+{line}\n" for line in new)])
    (change,) = changes("M\0f\0", f"--- old://f\n+++ new://f\n@@ -3,{len(old)} +7,{len(new)} @@\n{body}")
    assert (change.removed, change.added) == (old, list(enumerate(new, 7)))


def test_odd_names_renames_binary_files_and_a_missing_last_newline(tmp_path):
    def git(*words):
        subprocess.run(["git", *words], cwd=tmp_path, check=True, capture_output=True)

    kept = "".join(f"line {number}\n" for number in range(20))
    git("init")
    for name, text in {"before.txt": kept, "gone.txt": "gone\n", "open.txt": "one"}.items():
        (tmp_path / name).write_bytes(text.encode())
    git("add", ".")
    git("commit", "-m", "Start")
    git("mv", "before.txt", "after b.txt")
    git("rm", "gone.txt")
    (tmp_path / "plan b").mkdir()
    odd = ["plan b/x.txt", "é.txt"] if os.name == "nt" else ["plan b/x.txt", 'é "b".txt', "tab\tand\nline ", "a\\b"]
    written = {"after b.txt": kept + "more\n", "open.txt": "two", "icon.png": "\0\1", "empty": ""}
    for name, text in (written | dict.fromkeys(odd, "a\rb\r\n")).items():
        (tmp_path / name).write_bytes(text.encode())
    git("add", ".")
    assert {change.path: change for change in Repository(tmp_path, os.environ).staged()} == {
        "after b.txt": Change("after b.txt", added=[(21, "more")], created=True),
        "gone.txt": Change("gone.txt", deleted=True),
        "open.txt": Change("open.txt", added=[(1, "two")], removed=["one"]),
        "icon.png": Change("icon.png", created=True),
        "empty": Change("empty", created=True),
        **{name: Change(name, added=[(1, "a\rb")], created=True) for name in odd},
    }
