"""What the tests of the real clients have in common."""

import json

from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home
from tests.offline.sandbox import CLAUDE, CODEX, KEY, until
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


def set_up_gemini(box):
    box.env |= {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": box.api.url, "GEMINI_CLI_NO_RELAUNCH": "true"}
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "model": {"name": "gemini-2.5-flash"},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "privacy": {"usageStatisticsEnabled": False},
    }
    trusted = {str(box.project): "TRUST_FOLDER"}
    _write_settings(box, {".gemini/settings.json": settings, ".gemini/trustedFolders.json": trusted})


def set_up_opencode(box):
    quiet = ("MODELS_FETCH", "AUTOUPDATE", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
    box.env |= {f"OPENCODE_DISABLE_{name}": "1" for name in quiet}
    box.env |= {"npm_config_offline": "true", "npm_config_fetch_retries": "0"}
    provider = {"anthropic": {"options": {"baseURL": f"{box.api.url}/v1", "apiKey": KEY}}}
    settings = {"model": "anthropic/claude-haiku-4-5", "provider": provider}
    _write_settings(box, {".config/opencode/opencode.json": settings})


def _write_settings(box, files):
    for name, value in files.items():
        (box.home / name).parent.mkdir(parents=True, exist_ok=True)
        (box.home / name).write_text(json.dumps(value))
