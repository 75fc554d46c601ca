"""install, uninstall, doctor and brief."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from limbic_tui import __version__
from limbic_tui.hook.run import HANDLERS
from limbic_tui.install import hooks as install
from limbic_tui.model.errors import Changed
from tests.hook.driver import NO_PIP, Agent, accepted, decision, exposures, repository
from tests.systems import needs_posix

SETTINGS = b'\xef\xbb\xbf{\r\n\t"env": {"A": "\\u00e9"},\r\n\t"permissions": {"allow":["Bash(ls)"]},  "n": 1.50\r\n}'


@pytest.fixture
def settings(user):
    (user / ".claude").mkdir()
    (user / ".claude/settings.json").write_bytes(SETTINGS)
    return user / ".claude/settings.json"


def test_install_alone_prints_the_block_and_writes_nothing(limbic, user):
    printed = limbic("install", "--json").json
    assert list(printed) == ["hooks"] and json.loads(limbic("install").out) == printed
    assert set(printed["hooks"]) == set(HANDLERS) - {"LimbicDoctor"}
    assert list(user.iterdir()) == []


def test_the_plugin_registers_the_same_events(home):
    plugin = json.loads((Path(__file__).parents[2] / "plugin/hooks/hooks.json").read_text())
    assert list(plugin["hooks"]) == list(install.block(home))
    assert (
        json.loads((Path(__file__).parents[2] / "plugin/.claude-plugin/plugin.json").read_text())["version"]
        == __version__
    )


@needs_posix
def test_install_keeps_the_files_link_and_mode(limbic, settings, user):
    settings.rename(user / "dotfiles.json").chmod(0o640)
    settings.symlink_to(user / "dotfiles.json")
    assert limbic("install", "--write", "--yes", "--json").json["changed"]
    assert settings.is_symlink() and settings.stat().st_mode & 0o777 == 0o640


def test_install_leaves_other_settings_as_they_are(limbic, settings):
    refused = limbic("install", "--write")
    assert refused.code == 1 and '+\t"hooks"' in refused.err and settings.read_bytes() == SETTINGS
    done = limbic("install", "--write", "--yes", "--json").json
    assert settings.read_bytes().startswith(SETTINGS[:-3]) and Path(done["backup"]).read_bytes() == SETTINGS
    assert limbic("install", "--write", "--json").json["changed"] is False
    assert limbic("uninstall").code == 1
    assert "Stop" in limbic("uninstall", "--yes", "--json").json["removed"][0]["events"]
    assert settings.read_bytes() == SETTINGS
    assert limbic("uninstall", "--json").json == {"removed": [], "servers": []}


def test_a_file_that_changed_after_the_diff_is_not_overwritten(home, settings):
    planned = install.plan(home)
    settings.write_text("{}")
    with pytest.raises(Changed):
        install.apply(home, planned)
    assert settings.read_text() == "{}"


@pytest.mark.parametrize("text", ['{"a": 1,}', "[]", '{"hooks": [1]}', '{"hooks": {"Stop": "x"}}'])
def test_settings_that_cannot_be_read_are_named_and_left(limbic, settings, text):
    settings.write_text(text)
    done = limbic("install", "--write", "--yes")
    assert done.code == 1 and str(settings) in done.err and settings.read_text() == text


def test_check_says_what_is_out_of_date(limbic, settings):
    assert limbic("install", "--check").code == 1
    limbic("install", "--write", "--yes")
    assert limbic("install", "--check").code == 0
    value = json.loads(settings.read_text("utf-8-sig"))
    del value["hooks"]["PreCompact"]
    settings.write_text(json.dumps(value))
    done = limbic("install", "--check")
    assert done.code == 1 and "out of date for PreCompact." in done.out


def test_the_opencode_plugin_is_written_renewed_and_removed(limbic, user):
    plugin = user / ".config/opencode/plugins/limbic.js"
    limbic("install", "--write", "--yes", "--agent", "opencode")
    assert limbic("install", "--agent", "opencode").out.strip() == plugin.read_text().strip()
    assert limbic("doctor").code == limbic("install", "--check").code == 0
    plugin.write_text(plugin.read_text() + "// of an older version")
    assert limbic("install", "--check").code == 1
    assert limbic("uninstall", "--yes").code == 0 and not plugin.exists()
    plugin.write_text("// someone else's")
    assert limbic("install", "--write", "--yes", "--agent", "opencode").code == 1
    assert limbic("uninstall", "--yes").code == 0 and plugin.exists()


def test_the_person_is_told_when_rules_cannot_be_delivered(limbic, home):
    accepted(home, "Use uv.")
    assert "None of this is delivered" in limbic("brief").out
    done = limbic("doctor")
    assert done.code == 1 and "not installed" in done.out and exposures(home) == []


def test_doctor_runs_the_command_without_counting_as_a_session(limbic, home, user):
    accepted(home, "Use uv.")
    limbic("install", "--write", "--yes")
    done = limbic("doctor")
    assert done.code == 0 and "command answers" in done.out and "never run the hook" in done.out
    assert exposures(home) == []
    Agent(home, user).start()
    assert "last ran the hook" in limbic("doctor").out


def test_a_rule_that_cannot_work_is_reported(limbic, home, user):
    (home.path / "rules").mkdir(parents=True)
    (home.path / "rules/wrong.txt").write_text("Use uv.")
    (home.path / "rules/torn.md").write_text("---\nstatus: accepted\nUse uv.")
    accepted(home, "Faulty check.", "faulty", level="guard", check={"kind": "command"})
    accepted(home, "Be brief.")
    done = limbic("doctor")
    assert all(name in done.out for name in ("wrong.txt is not loaded", "torn.md is not loaded", "faulty"))
    assert "Be brief." in Agent(home, user).start()


def test_doctor_notices_what_keeps_hooks_from_working(limbic, settings):
    node = {"hooks": [{"type": "command", "command": "node /opt/limbic/hooks/inject.js"}]}
    settings.write_text(json.dumps({"disableAllHooks": True, "hooks": {"SessionStart": [node]}}))
    limbic("install", "--write", "--yes")
    limbic("install", "--write", "--yes", "--agent", "codex")
    done = limbic("doctor")
    assert done.code == 1 and all(word in done.out for word in ("disableAllHooks", "hooks/inject.js", "not trusted"))


def test_remind_repeats_the_section_as_it_is_today(limbic, home, user, monkeypatch):
    shop = repository(user / "shop")
    monkeypatch.chdir(shop)
    (shop / "CLAUDE.md").write_text("# Shop\n## Commits\nOne line.\n```\n# no heading\n```\n## Style\nTabs.\n")
    assert "before git commit" in limbic("install", "--remind").err and home.rules.all() == []
    assert limbic("install", "--remind", "--section", "Style").code == 1
    assert limbic("install", "--remind", "--write", "--yes").code == 0
    limbic("install", "--remind", "--write", "--yes")
    assert len(home.rules.all()) == 1
    (shop / "CLAUDE.md").write_text((shop / "CLAUDE.md").read_text().replace("One line.", "Two lines."))
    agent = Agent(home, shop)
    assert agent.start() == "" and agent.bash("git status") is None
    reason = decision(agent.bash("git commit -m x"))[1]
    assert "Two lines." in reason and "no heading" in reason and "Tabs." not in reason
    assert agent.bash("git commit -m x") is None


def test_nothing_is_written_into_the_project(limbic, home, user):
    subprocess.run(["git", "init", "-q", user / "shop"], check=True)
    limbic("install", "--write", "--yes")
    accepted(home, "Never run pip.", level="guard", check=NO_PIP, scope=str(user / "shop"))
    agent = Agent(home, user / "shop")
    assert agent.start() and agent.bash("pip install x") and exposures(home)
    assert subprocess.check_output(["git", "status", "--porcelain", "--ignored"], cwd=user / "shop") == b""


def test_codex_hooks_that_changed_after_they_were_trusted_are_noticed(limbic, home, user):
    limbic("install", "--write", "--yes", "--agent", "codex")
    config, hooks = user / ".codex/config.toml", user / ".codex/hooks.json"
    config.write_text(f'[hooks.state."{hooks}:session_start:0:0"]\ntrusted_hash = "x"\n')
    assert limbic("install", "--check").code == 0
    os.utime(config, (0, 0))
    assert "changed since they were trusted" in limbic("install", "--check").out
    Agent(home, user, name="codex").start()
    (home.path / "hook/seen-codex").write_text(str(int(hooks.stat().st_mtime) + 5))
    assert limbic("install", "--check").code == 0


def test_gemini_settings_keep_their_comments(limbic, user):
    (user / ".gemini").mkdir()
    file = user / ".gemini/settings.json"
    file.write_text(mine := '{ // mine\n "url": "http://localhost",\n "hooks": {\n  // none yet\n }\n}')
    limbic("install", "--write", "--yes", "--agent", "gemini")
    assert limbic("install", "--check", "--agent", "gemini").code == 0
    assert limbic("uninstall", "--yes").code == 0 and file.read_text() == mine


@pytest.mark.parametrize(
    ("version", "events", "code"), [(__version__, None, 0), ("0.0.1", None, 1), (__version__, 3, 1)]
)
def test_check_looks_at_claude_codes_copy_of_the_plugin(home, limbic, settings, user, version, events, code):
    settings.write_text(json.dumps({"enabledPlugins": {"limbic@limbic": True}}))
    copy = user / ".claude/plugins/cache"
    (copy / "hooks").mkdir(parents=True)
    (copy / "hooks/hooks.json").write_text(json.dumps({"hooks": dict.fromkeys(list(install.block(home))[:events])}))
    listed = {"plugins": {"limbic@limbic": [{"installPath": str(copy), "version": version}]}}
    (copy.parent / "installed_plugins.json").write_text(json.dumps(listed))
    ran = limbic("install", "--check")
    assert (ran.code, "claude plugin update" in ran.out) == (code, bool(code))
