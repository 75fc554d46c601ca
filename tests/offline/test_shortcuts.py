"""Each real client loads the skill or command that limbic writes, gets its arguments, and runs nothing in its text."""

import json

from limbic_tui.model.rule import Quote, Rule
from limbic_tui.store.home import Home
from tests.offline.isolated import offline
from tests.offline.sandbox import CLAUDE, CLIENTS, CODEX
from tests.offline.steps import set_up_gemini, set_up_opencode

SIGNS = (
    "--- Keep !`touch ran-1` and ```! touch ran-2``` and !{touch ran-3} and @notes.txt, @{notes.txt}"
    r" and `cat @notes.txt` and {{args}} and $1 and \$2 and \\$0 and $ARGUMENTS and ${CLAUDE_SESSION_ID},"
    " as they are."
)
PRIVATE = "the content of the notes"


def write_shortcuts(box, agent):
    """One for all projects and one for this project."""
    (box.project / "notes.txt").write_text(PRIVATE)
    home = Home(box.env)
    quotes = tuple(Quote(f"e{number}", text=f"triage issue {number}") for number in (12, 31, 47))
    home.rules.write(
        Rule(id="triage", text=f"Triage issue 12 and label it.\n{SIGNS}", kind="shortcut", evidence=quotes)
    )
    home.rules.write(Rule(id="tidy", text="Tidy the changelog.", kind="shortcut", scope=str(box.project)))
    return [box.limbic("graduate", id, "--agent", agent, "--write", "--yes")["usage"] for id in ("triage", "tidy")]


def assert_loaded(box, call, sign="/"):
    call(f"{sign}tidy-changelog")
    request = box.sent()[0]
    assert "Tidy the changelog." in request and "triage-issue" not in request and "Triage issue" not in request
    call(f"{sign}triage-issue 8765 urgent")
    request = box.sent()[0]
    assert "Triage issue <number> and label it." in request and "8765 urgent" in request
    assert not list(box.project.glob("ran-*")) and PRIVATE not in request
    arrived = request.partition("--- Keep")[2] if sign == "/" else request.rpartition("--- Keep")[2]
    assert without_spacing(arrived.partition("as they are.")[0]) in without_spacing(json.dumps(SIGNS))
    assert "ARGUMENTS" in arrived
    return request


def without_spacing(text):
    return text.translate(str.maketrans("", "", " `\\"))


@offline("claude")
def test_claude_code_loads_a_skill(box):
    assert write_shortcuts(box, "claude") == ["/triage-issue <number>", "/tidy-changelog"]
    request = assert_loaded(box, lambda prompt: box.run(CLAUDE, "-p", prompt))
    assert "Arguments of /triage-issue <number>: 8765 urgent" in request and " and $1 and " in request


@offline("codex")
def test_codex_loads_a_skill(box):
    assert write_shortcuts(box, "codex") == ["$triage-issue <number>", "$tidy-changelog"]
    assert json.dumps(SIGNS)[1:-1] in assert_loaded(box, lambda prompt: box.run(CODEX, "exec", prompt), "$")


@offline("gemini")
def test_gemini_cli_loads_a_command(box):
    set_up_gemini(box)
    write_shortcuts(box, "gemini")
    request = assert_loaded(box, lambda prompt: box.run(str(CLIENTS / "gemini"), "-p", prompt))
    assert "Arguments of /triage-issue <number>: 8765 urgent" in request


@offline("opencode")
def test_opencode_loads_a_command(box):
    def call(prompt):
        name, *words = prompt.split()
        box.run(str(CLIENTS / "opencode"), "run", *(["--command", name[1:], *words] if name[0] == "/" else [prompt]))

    set_up_opencode(box)
    write_shortcuts(box, "opencode")
    assert "Arguments of /triage-issue <number>: 8765 urgent" in assert_loaded(box, call)
