"""Every agent's hook command, in each shell that this system has, with limbic and Python in awkward folders."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from limbic_tui.core.agent_table import TABLE
from limbic_tui.deliver.building import command
from limbic_tui.store.home import Home
from tests.hook.driver import Agent, accepted, context, repository
from tests.systems import WINDOWS

FOLDER = "Zoë O'Neil & fils (x86) [1], #2 完"
EXPANDED = "$HOME `n “100%”"  # cmd cannot be given these
POWERSHELL_OPTIONS = ["-NoProfile", "-NonInteractive", "-Command"]
NO_SHELL = "no shell"


def ways_to_run():
    """Each agent's command for each system, with the shells that it meets there."""
    for agent in TABLE:
        for system, shells in (("windows", ("pwsh", "powershell", "cmd")), ("posix", ("sh", "bash", "zsh"))):
            has_args = "args" in command.hook_entry(agent, "home", windows=system == "windows")
            if system == "windows" or not WINDOWS:
                for shell in [NO_SHELL] if has_args else shells:
                    quick = agent in ("claude", "codex") and (system == "windows") == WINDOWS and shell != "zsh"
                    yield pytest.param(agent, system, shell, marks=() if quick else pytest.mark.slow)


def found(shell):
    """Skips the test where the shell is missing, or fails it for `pwsh` if LIMBIC_TEST_REQUIRE_PWSH=1."""
    program = None if shell == "powershell" and under_wine() else shutil.which(shell)
    required = shell == "pwsh" and os.environ.get("LIMBIC_TEST_REQUIRE_PWSH") == "1"
    return program or (pytest.fail if required else pytest.skip)(f"needs {shell}")


def under_wine():
    """Wine's `powershell` is a stub that runs nothing."""
    return "WINEPREFIX" in os.environ


class Install:
    """Python, the hook's part of limbic, a home with one rule, and a project, all under one folder."""

    def __init__(self, folder):
        venv.create(folder / "env", symlinks=not WINDOWS)
        self.python = folder / "env" / ("Scripts/python.exe" if WINDOWS else "bin/python")
        self.package = folder / "limbic_tui"
        source = Path(command.ENTRY).parents[1]
        for part in ("hook", "checks", "core"):
            shutil.copytree(source / part, self.package / part)
        shutil.copy(source / "__init__.py", self.package)
        self.entry = self.package / "hook" / "entry.py"
        self.home = Home({**os.environ, "LIMBIC_HOME": str(folder / "home")})
        self.project = repository(folder / "été")
        accepted(self.home, "Write → as an arrow.", holdout=0.0, scope=str(self.project))

    def hook(self, agent, system):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "executable", str(self.python))
            patch.setattr(command, "ENTRY", str(self.entry))
            return command.hook_entry(agent, str(self.home.path), windows=system == "windows")

    def start_session(self, agent, system, shell):
        hook = self.hook(agent, system)
        line = hook["command"]
        if shell == NO_SHELL:
            arguments = [line, *hook["args"]]
        elif shell == "cmd":
            arguments = f'"{found(shell)}" /C "{line}"'
        elif shell in ("pwsh", "powershell"):
            passed_on = "; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }" if agent == "gemini" else ""  # as it does
            arguments = [found(shell), *POWERSHELL_OPTIONS, line + passed_on]
        else:
            arguments = [found(shell), "-c", line]
        event = json.dumps(Agent(self.home, self.project, agent).payload("SessionStart"), ensure_ascii=False).encode()
        env = os.environ | {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
        return subprocess.run(arguments, input=event, cwd=self.project, env=env, capture_output=True, timeout=120)


@pytest.mark.parametrize(("agent", "system", "shell"), list(ways_to_run()))
def test_the_command_delivers_rules_and_blocks_nothing_as_its_parts_go_missing(user, agent, system, shell):
    install = Install(user / (FOLDER if shell == "cmd" else FOLDER + EXPANDED))
    done = install.start_session(agent, system, shell)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Write → as an arrow." in context(json.loads(done.stdout))
    assert command.is_ours(install.hook(agent, system))

    for part in (install.package / "core", install.package):
        shutil.rmtree(part)
        done = install.start_session(agent, system, shell)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")

    if shell != NO_SHELL:  # with no shell, the agent itself finds that nothing can be started
        install.python.unlink()
        done = install.start_session(agent, system, shell)
        assert (done.returncode, done.stdout) == (0, b"")
        assert shell == "cmd" or not done.stderr
    assert [path.name for path in install.project.iterdir()] == [".git"]


@pytest.mark.parametrize("shell", ["pwsh", "powershell", "cmd"])
def test_a_python_that_fails_blocks_nothing(user, shell):
    """As the launcher of a virtual environment does on Windows, once the Python behind it is uninstalled."""
    install = Install(user / FOLDER)
    install.entry.write_text("raise SystemExit(103)")
    assert install.start_session("gemini", "windows", shell).returncode == 0


@pytest.mark.skipif(WINDOWS, reason="needs both kinds of path to work")
@pytest.mark.parametrize(("system", "shell"), [("windows", "bash"), ("posix", "pwsh")])
def test_a_command_in_the_other_systems_shell_blocks_nothing(user, system, shell):
    """Windows and WSL can share one folder of settings."""
    assert Install(user / FOLDER).start_session("codex", system, shell).returncode in (0, 1)


def test_the_windows_command_of_an_earlier_release_is_still_ours():
    line = r'C:\py\python.exe -I -S -c "import os,sys" "C:/py/Lib/limbic_tui/hook/entry.py" "C:/me/.limbic" "codex"'
    assert command.is_ours({"type": "command", "command": line})
