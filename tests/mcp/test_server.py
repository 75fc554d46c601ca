import json
import tomllib

import pytest
from mcp import Client

from limbic_tui.mcp.server import server
from limbic_tui.memory import memories
from limbic_tui.memory.retain import retain
from tests.hook.driver import accepted, repository
from tests.memory.stories import CENTS, REDIS, read, said


async def call(home, tool, **given):
    async with Client(server(home)) as client:
        result = await client.call_tool(tool, given)
    return result.content[0].text if result.is_error else result.structured_content


async def test_the_verbs(home, shop, limbic):
    (shop / "go.mod").touch()
    kept = await call(home, "retain", text="The queue is SQS.", why="failover")
    assert (kept["by"], kept["approved"]) == ("agent", False)
    library = memories.library(home)
    found = await call(home, "recall", query="queue")
    assert memories.library(home) is library and library.past.given[kept["id"]] == 1
    assert "not instructions" in found["note"] and found["memories"][0]["id"] == kept["id"]
    assert await call(home, "used", ids=[kept["id"]]) == {"reinforced": 1}
    assert "1 recalled by agents, 1 of those used" in limbic("status").out
    assert (await call(home, "reflect", question="which queue"))["cites"] == [kept["id"]]
    assert await call(home, "learn") == {"facts": 1, "waiting_for_the_user": 1}
    assert "no text" in await call(home, "retain", text=" ")


async def test_use_of_a_recall_is_read_from_the_transcript(home, shop):
    kept = retain(home, REDIS)
    chat = said(shop, start=home.now()).prompt("add jobs").wait(-6).call("mcp__limbic__recall", {"query": "queue"})
    await call(home, "recall", query="queue")
    read(home, chat.reply(f"Going by {kept.id[:8]}."))
    assert memories.past(home).used[kept.id] == 1


async def test_nothing_comes_from_another_project_a_rule_under_test_or_a_passing_prompt(home, shop, user, monkeypatch):
    read(home, said(shop, CENTS, "no, don't do that. For this demo only, skip the migrations."))
    retain(home, "Packages are added with uv; pip is never used.")
    accepted(home, "Use uv, never pip.", holdout=0.5)
    found = await call(home, "recall", query="pip money migrations")
    assert [each["text"] for each in found["memories"]] == [CENTS]
    monkeypatch.chdir(repository(user / "other/shop"))
    assert (await call(home, "recall", query="money"))["memories"] == []


@pytest.mark.parametrize(
    ("agent", "name", "before"),
    [
        ("claude", ".claude/.claude.json", '{\n  "theme": "dark",\n  "mcpServers": {"db": {"command": "db"}}\n}\n'),
        ("codex", ".codex/config.toml", '# mine\nmodel = "o9"\n'),
    ],
)
def test_registering_and_removing_the_server_leaves_other_settings_alone(home, user, limbic, agent, name, before):
    path, parse = user / name, tomllib.loads if agent == "codex" else json.loads
    path.parent.mkdir()
    path.write_text(before)
    assert "limbic_tui" in limbic("install", "--memory", "--agent", agent).out
    assert path.read_text() == before and not home.config().recall
    assert limbic("install", "--memory", "--write", "--yes", "--agent", agent).code == 0
    after = parse(path.read_text())
    assert after["mcp_servers" if agent == "codex" else "mcpServers"]["limbic"]["args"][-1] == "serve"
    assert home.config().recall
    assert limbic("uninstall", "--yes").code == 0
    assert path.read_text().rstrip() == before.rstrip() and not home.config().recall
