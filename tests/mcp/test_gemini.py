"""The Gemini tools, with a scripted model behind the real oracle. tests/offline runs them with the real client."""

import pytest
from mcp import Client

from limbic_tui.deliver.settings import change_setting
from limbic_tui.mcp.server import server
from limbic_tui.oracle.cache import AnswerFolder
from tests.memory.stories import files_holding
from tests.oracle.fake import fake_model, install, items_in

FINDING = {"file": "pay.py", "where": "charge", "severity": "high", "text": "A retry charges the card twice."}
SECRET = "q8Zr4LwX1vNc7Tb2"


def scripted(item, request):
    return {"text": f"Part {item.get('part')}.", "findings": [FINDING]}


@pytest.fixture
def model(home, shop, user, monkeypatch):
    install(user / ".local/bin", name="gemini")
    change_setting(home, "gemini_tools", True)
    (shop / "pay.py").write_text(f'password = "{SECRET}"\ndef charge(): ...\n')
    return fake_model(monkeypatch, scripted)


async def call(client, tool, **given):
    result = await client.call_tool(tool, given)
    return result.content[0].text if result.is_error else result.structured_content


@pytest.mark.parametrize(("on", "program", "offered"), [(True, "gemini", 3), (False, "gemini", 0), (True, None, 0)])
async def test_the_tools_need_both_the_setting_and_the_client(home, monkeypatch, on, program, offered):
    monkeypatch.setattr("limbic_tui.consult.gemini.find_client", lambda *_: program)
    change_setting(home, "gemini_tools", on)
    async with Client(server(home)) as client:
        assert sum(tool.name.startswith("gemini_") for tool in (await client.list_tools()).tools) == offered


def test_doctor_says_why_the_tools_are_missing(home, limbic, monkeypatch):
    monkeypatch.setattr("limbic_tui.upkeep.doctor.find_client", lambda *_: None)
    assert "Gemini tools" not in limbic("doctor").out
    change_setting(home, "gemini_tools", True)
    assert "`gemini` was not found" in " ".join(limbic("doctor").out.split())


async def test_a_finding_is_cached_can_be_kept_unapproved_and_goes_with_its_project(home, shop, model, limbic):
    async with Client(server(home)) as client:
        for name in ("pay.py", str(shop / "pay.py")):
            found = await call(client, "gemini_analyse", files=[name], focus="security")
            assert found["findings"] == [FINDING] and "Verify" in found["note"]
        [request] = model.requests
        assert "def charge" in request.message and SECRET not in request.message and str(shop) not in request.message
        kept = await call(client, "retain", text=FINDING["text"], who="Gemini")
        assert (kept["who"], kept["approved"]) == ("Gemini", False)
        assert limbic("forget", "--project", str(shop), "--yes").code == 0
        assert not files_holding(home, FINDING["text"])
        assert "forgotten" in await call(client, "gemini_analyse", files=["pay.py"])


async def test_a_large_file_is_summarised_in_parts_and_too_large_to_analyse(home, shop, model):
    change_setting(home, "input_limit", 2000)
    (shop / "log.txt").write_text(text := "".join(f"línea {n}\n" for n in range(1000)), encoding="utf-8")
    async with Client(server(home)) as client:
        found = await call(client, "gemini_summarise", files=["log.txt", "pay.py"])
        assert [each["text"] for each in found["summaries"]] == ["Part 1.\n\nPart 2.\n\nPart 3.", "Part 1."]
        assert "summarised" in await call(client, "gemini_analyse", files=["log.txt"])
    sent = [item for request in model.requests for item in items_in(request.message) if item["file"] == "log.txt"]
    assert "".join(item["text"] for item in sorted(sent, key=lambda item: item["part"])) == text


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../diary.txt", "outside the project"),
        ("link.txt", "outside the project"),
        (".env", "hidden"),
        (".git/HEAD", "hidden"),
        ("nonesuch.py", "not a file"),
        ("", "not a file"),
        ("a\0b", "cannot be read"),
        ("logo.png", "logo.png"),
    ],
)
async def test_only_the_projects_own_text_is_sent(home, shop, user, model, name, cause):
    (user / "diary.txt").write_text("Dear diary")
    (shop / "link.txt").symlink_to(user / "diary.txt")
    (shop / ".env").write_text("A=1")
    (shop / "logo.png").write_bytes(b"\x89PNG\0\0\0\r\xff\x81")
    async with Client(server(home)) as client:
        assert cause in await call(client, "gemini_research", question="Why?", files=["pay.py", name])
    assert not model.requests


async def test_the_users_folder_is_no_project(home, user, model, monkeypatch):
    monkeypatch.chdir(user)
    async with Client(server(home)) as client:
        assert "not a project" in await call(client, "gemini_summarise", files=["shop/pay.py"])


async def test_the_caps_hold_for_the_whole_session_and_switching_off_holds_at_once(home, model):
    change_setting(home, "max_calls", 1)
    async with Client(server(home)) as client:
        assert "answer" in await call(client, "gemini_research", question="Why?")
        assert "limbic config max_calls" in await call(client, "gemini_research", question="How?")
        change_setting(home, "gemini_tools", False)
        assert "switched these tools off" in await call(client, "gemini_research", question="Why?")
    assert len(model.requests) == 1


@pytest.mark.parametrize(("before", "after"), [("codex", "codex"), ("", "auto")])
async def test_prompts_do_not_follow_the_files_to_another_vendor(home, model, before, after):
    AnswerFolder(home).record_use(before)
    async with Client(server(home)) as client:
        await call(client, "gemini_research", question="Why?")
    assert model.requests and AnswerFolder(home).last_used() == after
