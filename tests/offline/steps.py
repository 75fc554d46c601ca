"""What the tests of the real clients have in common."""

from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home
from tests.offline.sandbox import CLAUDE, CODEX, until
from tests.offline.terminal import Terminal

NO_TOUCH = {"kind": "command", "never": ["touch"], "instead": "install -m 644 /dev/null"}
TEST_FIRST = {"kind": "sequence", "after": ["src/"], "run": ["make test"]}


def write_rule(box, text, level="note", check=None):
    """As a person would by hand: nothing tells the hook."""
    home = Home(box.env)
    id = f"rule-{len(home.rules.ids())}"
    home.rules.write(Rule(id=id, text=text, status="accepted", level=level, check=check, holdout=0.0))
    return id


def ask_claude(box, prompt, *more):
    box.run(CLAUDE, "-p", prompt, *more, "--allowedTools", "Bash,Write,Agent")


def bash(when, command):
    return {"when": when, "tool": "Bash", "input": {"command": command}}


def type_to_claude(box, *prompts):
    """One interactive session, in which the model answers each prompt in words."""
    with Terminal(box, CLAUDE) as terminal:
        terminal.wait("❯")
        for number, prompt in enumerate(prompts):
            box.api.script.append({"when": prompt, "text": f"Answer number {number}."})
            terminal.say(prompt)
            terminal.wait(f"Answer number {number}.")
        terminal.say("/exit")
        terminal.wait_for_end()


def install_in_codex(box):
    """Codex runs no hook until the person has trusted it in its own dialog."""
    box.limbic("install", "--write", "--yes", "--agent", "codex")
    with Terminal(box, CODEX, "--no-daemon") as terminal:
        terminal.wait("Hooks need review")
        terminal.keys("Down", "Enter")
        until(lambda: "trusted_hash" in (box.codex / "config.toml").read_text(), "Codex to store its trust")


def codex_runs(when, command):
    return {"when": when, "tool": "exec", "input": f"text(await tools.exec_command({{cmd: {command!r}}}))"}
