"""Hooks that are registered and will not run, and the memory server in settings as people keep them."""

import json
import sys
import tomllib

import json5
import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.console.shell.summary import summary
from limbic_tui.console.views.data import Data
from limbic_tui.core.agent_table import TABLE
from limbic_tui.deliver.building import command
from limbic_tui.install import hooks, memory_server
from limbic_tui.install.editing import splice
from tests.hook.driver import accepted, repository

COMMENTED = """{
  // my models
  "model": "a//b", /* not the dear one */
  "mcp": {
    // "docs": {"type": "remote"},
  },
  "theme": "dark", // at night
}
"""


@pytest.mark.parametrize("agent", TABLE)
@pytest.mark.parametrize("moved", [(sys, "executable", "python"), (command, "ENTRY", "limbic_tui/hook/entry.py")])
def test_everyday_commands_say_that_a_moved_hook_is_dead_and_how_to_mend_it(limbic, home, user, agent, moved):
    owner, name, tail = moved
    gone, mend = str(user / "old env" / tail), f"limbic install --write --agent {agent}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, gone)
        hooks.apply(home, hooks.plan(home, agent))
    accepted(home, "Use uv.")
    for said in (limbic("status").out, limbic("rules").err, limbic("replay").err):
        assert f"{gone} is gone. Run `{mend}`." in said
    assert limbic("status", "--json").json["next"] == "install"
    assert "hooks are dead" in summary(Data(home)).health.plain
    limbic(*mend.split()[1:], "--yes")
    assert hooks.dead_hooks(home) == []


def test_a_folder_that_gemini_does_not_trust_is_named(limbic, home, user, monkeypatch):
    shop = repository(user / "work/shop")
    monkeypatch.chdir(shop)
    limbic("install", "--write", "--yes", "--agent", "gemini")
    assert f"gets no rules in {shop} until you trust" in limbic("doctor").out.replace("\n", " ")
    trusted = user / ".gemini/trustedFolders.json"
    trusted.write_text(json.dumps({str(user / "work"): "TRUST_FOLDER", str(shop): "DO_NOT_TRUST"}))
    found = json.loads(limbic("doctor", "--json").out)
    assert not found["ok"] and any(f"does not trust {shop}" in each["message"] for each in found["findings"])
    assert f"does not trust: {shop}" in limbic("status").out
    trusted.write_text(json.dumps({str(user / "work/other"): "TRUST_PARENT"}))
    assert "trust" not in limbic("doctor").out.replace(str(user), "")


def test_the_server_gets_the_hindsight_key_and_the_key_is_not_written(limbic, home, monkeypatch):
    monkeypatch.setenv("LIMBIC_HINDSIGHT_KEY", "open-sesame")
    for agent in ("codex", "gemini"):
        limbic("install", "--write", "--yes", "--memory", "--agent", agent)
    codex, gemini = (memory_server.server_file(home, agent).read_text() for agent in ("codex", "gemini"))
    assert "LIMBIC_HINDSIGHT_KEY" in tomllib.loads(codex)["mcp_servers"]["limbic"]["env_vars"]
    assert json.loads(gemini)["mcpServers"]["limbic"]["env"]["LIMBIC_HINDSIGHT_KEY"] == "${LIMBIC_HINDSIGHT_KEY}"
    assert "open-sesame" not in codex + gemini and not memory_server.is_outdated(home, "codex")
    memory_server.server_file(home, "codex").write_text(codex.replace("env_vars", "other"))
    assert memory_server.is_outdated(home, "codex")


def test_the_server_goes_into_opencodes_settings_with_comments_and_out_again(limbic, home):
    path = memory_server.server_file(home, "opencode")
    path.parent.mkdir(parents=True)
    path.write_text(COMMENTED)
    limbic("install", "--write", "--yes", "--memory", "--agent", "opencode")
    assert json5.loads(path.read_text())["mcp"] == {"limbic": memory_server.entry(home, "opencode")}
    assert hooks.checked(home, "opencode")[0].current
    limbic("uninstall", "--yes")
    assert path.read_text() == COMMENTED


gaps = st.sampled_from(["", " ", "\n  ", ' // a, "b }\n', " /* , ] */ ", "\r\n\t// c  \r\n"])


@given(st.lists(st.tuples(gaps, gaps), max_size=3), gaps, st.booleans(), st.integers(0, 3))
def test_a_change_keeps_every_comment_and_every_other_value(around, last, last_comma, leaving):
    items = ",".join(f'{before}"k{n}": "//,}}"{after}' for n, (before, after) in enumerate(around))
    text = "{" + items + ("," if last_comma and items else "") + last + "}"
    value = json5.loads(text)
    text = splice.put(text, ["new"], {"a": [1]})
    value["new"] = {"a": [1]}
    assert json5.loads(text) == value
    key = list(value)[leaving % len(value)]
    text = splice.remove(text, [key])
    assert json5.loads(text) == {name: each for name, each in value.items() if name != key}
    for comment in ('// a, "b }', "/* , ] */", "// c"):
        assert text.count(comment) == (items + last).count(comment)
