"""A wish, its offer and the answer, in each real client's terminal."""

import json

from limbic_tui.store.home import Home
from tests.offline.isolated import offline
from tests.offline.sandbox import CLAUDE, CLIENTS, CODEX, ROOT, until
from tests.offline.steps import ask_claude, bash, codex_runs, install_in_codex, set_up_gemini, set_up_opencode
from tests.offline.terminal import Terminal

WISH, AGREED = "from now on always use pnpm, never npm", "Understood, pnpm it is."
TASK, STOPPED = "add the chart library", "limbic stopped that, so I will use pnpm."
OTHER_WISH = "never edit the lockfile by hand"
SCREEN = "screen.ansi"  # scripts/offer_picture.py draws it


def offer_and_answer(box, terminal, breaking, answer_reaches_model=False):
    """`breaking` is the model's call of `npm init -y`, which would write package.json."""
    box.api.script += [{"when": WISH, "text": AGREED, "repeat": True}]
    terminal.say(WISH)
    terminal.wait("(said")
    terminal.wait(AGREED)
    assert not any("said once" in request for request in box.sent())

    box.api.script[:] = [{"when": "Kept", "text": "Noted.", "repeat": True}]
    terminal.say("limbic guard")
    terminal.wait("Noted." if answer_reaches_model else "Kept")
    assert bool(box.sent()) == answer_reaches_model

    box.api.script[:] = [breaking, {"when": "Seen: ran `npm", "text": STOPPED}]
    terminal.say(TASK)
    terminal.wait(STOPPED)
    assert not (box.project / "package.json").exists()
    assert f"guard{TASK}" not in terminal.screen()  # the answer must not be left in the input box
    assert any("- Always use pnpm, never npm." in request for request in box.sent())


def offers_made(box):
    lines = (Home(box.env).path / "hook/offers.jsonl").read_text().split("\n")
    return sum(json.loads(line)["is"] == "offer" for line in lines if line)


@offline("claude")
def test_a_wish_is_offered_kept_and_enforced_in_claude_code(box):
    box.limbic("install", "--write", "--yes")
    with Terminal(box, CLAUDE, "--allowedTools", "Bash", width=100) as terminal:
        terminal.wait("❯")
        offer_and_answer(box, terminal, bash(TASK, "npm init -y && npm install chart.js"))
        (box.root / SCREEN).write_text(terminal.tmux("capture-pane", "-p", "-e"))
    ask_claude(box, OTHER_WISH)
    assert offers_made(box) == 1


@offline("claude")
def test_what_an_open_session_said_is_offered_in_the_next(box):
    box.limbic("install", "--write", "--yes")
    said, index = "use tabs, not spaces", Home(box.env).path / "hook/instructions.jsonl"
    box.api.script += [{"when": said, "text": "Tabs it is.", "repeat": True}]
    with Terminal(box, CLAUDE) as first:
        first.wait("❯")
        first.say(said)
        first.wait("Tabs it is.")
        until(lambda: list(index.parent.glob("unread/*")), "the end of the turn")
        second = Terminal(box, CLAUDE)  # tmux types into its newest session
        second.wait("❯")
        until(lambda: index.exists() and "tabs" in index.read_text(), "the replay of the first session")
        second.say(said)
        second.wait("(said twice)")


@offline("claude")
def test_the_same_works_through_the_plugin(box):
    box.limbic("brief", "--rebuild")
    with Terminal(box, CLAUDE, "--plugin-dir", str(ROOT / "plugin"), "--allowedTools", "Bash") as terminal:
        terminal.wait("❯")
        offer_and_answer(box, terminal, bash(TASK, "npm init -y"))


@offline("codex")
def test_the_same_works_in_codex_but_not_under_exec(box):
    install_in_codex(box)
    with Terminal(box, CODEX, "--no-daemon") as terminal:
        terminal.wait("›")
        offer_and_answer(box, terminal, codex_runs(TASK, "npm init -y"))
    box.run(CODEX, "exec", OTHER_WISH)
    box.run(CODEX, "exec", "resume", "--last", OTHER_WISH)
    assert offers_made(box) == 1


@offline("gemini")
def test_the_same_works_in_gemini_cli(box):
    set_up_gemini(box)
    box.limbic("install", "--write", "--yes", "--agent", "gemini")
    with Terminal(box, str(CLIENTS / "gemini"), "--approval-mode", "yolo") as terminal:
        terminal.wait("Type your message")
        offer_and_answer(
            box, terminal, {"when": TASK, "tool": "run_shell_command", "input": {"command": "npm init -y"}}
        )


@offline("opencode")
def test_in_opencode_the_answer_costs_a_turn_and_a_run_gets_no_offer(box):
    set_up_opencode(box)
    box.limbic("install", "--write", "--yes", "--agent", "opencode")
    breaking = {"when": TASK, "tool": "bash", "input": {"command": "npm init -y", "description": "run"}}
    with Terminal(box, str(CLIENTS / "opencode")) as terminal:
        terminal.wait("Ask anything")
        offer_and_answer(box, terminal, breaking, answer_reaches_model=True)
    box.run(str(CLIENTS / "opencode"), "run", OTHER_WISH)
    assert offers_made(box) == 1
