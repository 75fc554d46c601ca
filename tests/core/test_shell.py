"""The splitter, beside bash itself: generated lines run with no PATH, and stub functions that log their words."""

import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.core.shell import commands as shell
from limbic_tui.core.shell import writes
from limbic_tui.core.shell.commands import names, split

BASH = shutil.which("bash")
STUBS = ("aa", "bb", "cc")
# One printf for each call, so that the two sides of a pipe cannot interleave.
PRELUDE = "exec 3>&1; set -f; " + "".join(
    f"{name}() {{ local IFS=$'\\x1f'; local w=({name} \"$@\"); "
    f"printf '%s\\x1e' \"${{w[*]//$'\\n'/$'\\x1d'}}\" >&3; }}; "
    f"export -f {name}; "
    for name in STUBS
)


def single(text):
    return "'" + text.replace("'", "'\\''") + "'"


def double(text):
    return '"' + "".join("\\" + char if char in '"\\$`' else char for char in text) + '"'


stub = st.sampled_from(STUBS)
mention = st.lists(
    st.sampled_from(
        [*STUBS, " ", " ", ";", "&&", "|", "#", "$(aa)", "`bb`", "(", ")", "'", '"', "\\", "\n", ">", "é", "EOF"]
    ),
    max_size=6,
).map("".join)
piece = st.one_of(
    st.sampled_from(["x", "-rf", "a/b.c", "k=v", "2", "done", "a#b", "\\;", "\\ ", "\\'", "$'t\\tu\\''", "é"]),
    mention.map(single),
    mention.map(double),
)
word = st.lists(piece, min_size=1, max_size=2).map("".join)
simple = st.builds(
    lambda lead, name, words, gap, tail: lead + gap.join([name, *words]) + tail,
    st.sampled_from(["", "", "K=v ", "K='a b' L= ", "2>/dev/null "]),
    stub | stub.map(double) | stub.map(lambda name: "\\" + name),
    st.lists(word, max_size=3),
    st.sampled_from([" ", "  ", "\t", " \\\n "]),
    st.sampled_from(["", "", " >/dev/null", " 2>&1", " &>/dev/null", " </dev/null", " <<< 'aa x'"]),
)
# Every branch of these runs, and once, so bash's log is all that the line holds.
SHAPES = (
    "{} && {}", "{}; {}", "{}\n{}", "{{ {}; }} | {{ {}; }}", "( {} ) && ( {} )",
    "! {{ {}; }} || {}", "if {}; then {}; fi",
    "for i in aa; do {}; {}; done", "while {}; do {}; break; done", "case aa in bb|aa) {};; esac; {}",
    'v="$( {} )"; {}', "v=$( {} ); {}", "{} # cc; bb 'x\n{}", "f() {{ {}; }}; f; {}", "[[ aa > bb || 1 ]] && {}; {}",
    "{}; v=(aa bb); (( 1 << 2 )); {}", "{}; : <<'END'\naa $(bb)\nEND\n{}", "{}; : <<-END\n\tcc '\n\t$(aa z)\n\tEND\n{}",
    "{}; v=`bb y`; {}", ": ${{u:-$( {} )}}; {}",
)  # fmt: skip
line = st.recursive(
    simple,
    lambda inner: (
        st.builds(str.format, st.sampled_from(SHAPES), inner, inner)
        | inner.map(lambda text: f"{BASH} -fc {single(text)}")
        | inner.map(lambda text: f"eval {double(text)}")
    ),
    max_leaves=6,
)


@pytest.mark.skipif(not BASH, reason="needs bash")
@settings(max_examples=150)
@given(line)
def test_the_commands_are_those_that_bash_runs(text):
    ran = subprocess.run(
        [BASH, "--norc", "-c", f"{PRELUDE}\n{text}"], capture_output=True, env={"PATH": "/none"}, input=b"", timeout=30
    )
    assert ran.stderr == b""
    logged = [call.replace("\x1d", "\n").split("\x1f") for call in ran.stdout.decode().split("\x1e")[:-1]]
    assert sorted(command.words for command in split(text) if command.innermost()[0] in STUBS) == sorted(logged)


SIGNS = [
    *"\"'`\\$(){}[]<>|&;#=\n \t",
    "<<",
    "<<E\n",
    "$(",
    "${",
    "[[",
    "case",
    "in",
    "esac",
    ";;",
    "bash -c",
    "cd",
    "-",
]
SIGNS += ["sudo", "env", "git", "-C", "python", "-m", "sed -i", "find", "-exec", "mise x", "time", "\0", "\ud83e", "x"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(SIGNS), max_size=25), st.sampled_from(["", " "]))
def test_any_text_is_split_without_an_error(pieces, gap):
    commands = split(gap.join(pieces))
    assert all(command.words or command.outputs or command.inputs for command in commands)
    assert all(path for at in range(len(commands)) for path, _ in writes.written(commands, at))
    assert all(name.isascii() for name in names(gap.join(pieces)))


@pytest.mark.parametrize("opener", ["$(", "(", '"$(', "${a:-", "$((", "eval ", "sudo ", "<(", "`\\`", "cat <<E\n$("])
def test_deep_nesting_stops_the_reading_and_keeps_what_came_before(opener):
    assert split("make clean; " + opener * 5000)[0].words == ["make", "clean"]


def test_a_huge_line_is_cut_at_the_limits():
    assert len(split("a;" * 300_000)) == shell.MAX_COMMANDS


@pytest.mark.parametrize(
    "text",
    [
        "sudo -u root -E pip install x", "env -i A=1 pip install x", "time pip install x",
        "timeout -s 9 30 pip install x",
        "echo a | xargs -n 1 -I {} pip install x", "nice -n 5 nohup pip install x", "uv run --with y pip install x",
        "python3 -u -m pip install x", "/usr/local/bin/pip install x", "npx -y pip@latest install x",
        "bash -euo pipefail -c 'cd a && pip install x'", "sudo sh -c \"bash -lc 'pip install x'\"",
        "find . -exec pip install x \\;", "mise exec python@3 -- pip install x", "bash <<'E'\npip install x\nE",
        "C:\\\\py\\\\pip.exe install x", "command pip install x", "pnpm --filter a exec pip install x",
        "a\r\npip install x\r\n",
    ],
)  # fmt: skip
def test_wrappers_are_seen_through(text):
    assert ["pip", "install", "x"] in [command.forms[-1] for command in split(text)]


@pytest.mark.parametrize(
    "text",
    [
        "command -v pip",
        "which pip",
        "echo pip install",
        "python -c 'pip install'",
        "ssh h 'pip install'",
        "bash -n pip",
    ],
)
def test_a_mention_is_no_use(text):
    assert "pip" not in [form[0] for command in split(text) for form in command.forms]


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("echo hi > a.txt 2>&1", [("a.txt", "hi")]),
        ("cat >> a.py <<'E'\nx = 1\nE", [("a.py", "x = 1\n")]),
        ("echo hi | sudo tee -a a b >/dev/null", [("a", "hi"), ("b", "hi")]),
        ("cd gen && sed -i '' 's/old/new/g' a.py", [("gen/a.py", "new")]),
        ("(cd gen); sed -i.bak -e s/a/b/ x", [("x", "b")]),
        ("cp a.py gen/; git mv b c", [("gen//a.py", ""), ("c", "")]),
        ("sed -n 1p a; echo '> b'; x > $OUT; [[ a > b ]]; grep -i x y; perl -Mstrict a.pl", []),
    ],
)
def test_files_that_a_line_writes(text, files):
    commands = split(text)
    assert [file for at in range(len(commands)) for file in writes.written(commands, at)] == files


def test_names_keep_no_argument():
    text = "cd x && TOKEN=abc uv run pytest -k secret | tail; git -C y commit -m hunter2; mise run lint; npm test"
    assert names(text) == ["uv run pytest", "tail", "git commit", "mise run lint", "npm test"]
    assert names("gh pr create --title x; curl https://u:p@h; make sk-a1b2c3d4e5; $CMD") == [
        "gh pr create",
        "curl",
        "make",
    ]
