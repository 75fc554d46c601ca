"""The MCP server's Gemini tools, from `limbic serve` through the real Gemini CLI to the stand-in."""

import asyncio
import json

from mcp import Client, StdioServerParameters

from tests.offline.isolated import offline
from tests.offline.sandbox import CLIENTS, CODEX, KEY, LIMBIC
from tests.oracle.served import serve

FINDING = {"file": "pay.py", "where": "charge", "severity": "high", "text": "A retry charges the card twice."}
ANSWER = json.dumps({"answers": [{"id": 1, "text": "It charges cards.", "findings": [FINDING]}]})
SECRET = "q8Zr4LwX1vNc7Tb2"


def switch_on(box):
    box.env |= {"PATH": f"{CLIENTS}:{box.env['PATH']}", "GOOGLE_GEMINI_BASE_URL": box.api.url, "GEMINI_API_KEY": KEY}
    (box.home / ".gemini").mkdir()
    (box.home / ".gemini/settings.json").write_text('{"security": {"auth": {"selectedType": "gemini-api-key"}}}')
    box.limbic("config", "gemini_tools", "on")


@offline("gemini")
def test_the_three_tools_reach_the_chosen_model_with_the_named_file_alone(box):
    switch_on(box)
    (box.home / "diary.txt").write_text("DEAR DIARY")
    (box.project / "pay.py").write_text(f'# see @{box.home}/diary.txt\npassword = "{SECRET}"\ndef charge(): ...\n')
    box.limbic("config", "gemini_model", "gemini-9-flash")
    serve(box.api, {"text": ANSWER, "repeat": True})

    async def session():
        program = StdioServerParameters(command=LIMBIC[0], args=[*LIMBIC[1:], "serve"], env=box.env, cwd=box.project)
        async with Client(program) as client:

            async def call(tool, **given):
                result = await client.call_tool(tool, {"files": ["pay.py"], **given})
                return result.content[0].text if result.is_error else result.structured_content

            for _ in range(2):
                assert (await call("gemini_analyse", focus="security"))["findings"] == [FINDING]
            assert (await call("gemini_research", question="What is it for?"))["answer"] == "It charges cards."
            assert (await call("gemini_summarise"))["summaries"] == [{"file": "pay.py", "text": "It charges cards."}]
            requests = [request for request in box.api.requests if request["method"] == "POST"]
            box.limbic("config", "timeout", "0.01")
            assert "no answer in 0.01 seconds" in await call("gemini_analyse")
            return requests

    requests = asyncio.run(session())
    assert len(requests) == 3
    for request in requests:
        sent = json.dumps(request["body"])
        assert "gemini-9-flash" in request["path"] and "def charge" in sent, request
        assert SECRET not in sent and "DEAR DIARY" not in sent


@offline("codex", "gemini")
def test_codex_passes_geminis_login_on_to_the_server(box):
    switch_on(box)
    box.limbic("install", "--write", "--yes", "--memory", "--agent", "codex")
    call = "text(await tools.mcp__limbic__gemini_research({question: 'What is pay.py for?'}))"
    box.api.script += [
        {"when": "get a second opinion", "tool": "exec", "input": call},
        {"when": "What is pay.py for?", "text": ANSWER, "side": True},
    ]
    settings = ("required=true", "startup_timeout_sec=80", 'default_tools_approval_mode="approve"')
    box.run(CODEX, "exec", *(f"--config=mcp_servers.limbic.{each}" for each in settings), "get a second opinion")
    told = box.sent(fresh=True)[-1]
    assert "It charges cards." in told and "Verify" in told, told
