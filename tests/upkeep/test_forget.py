import os
from datetime import timedelta

import pytest

from limbic_tui.core.hook_files import decoded
from limbic_tui.deliver.publish import publish
from limbic_tui.store.home import Home
from limbic_tui.upkeep.forget import forget, resume
from tests.builders import FIRST_DAY, Chat, write_rows
from tests.hook.driver import repository
from tests.oracle.fake import fake_model, plainest

WORDS = "no, use pnpm, not npm, in zanzibar"


@pytest.fixture
def chats(limbic):
    said = [(WORDS, "/w/client"), ("no, use pnpm, not npm", "/w/shop"), ("use pnpm, never npm", "/w/shop")]
    chats = [
        Chat(day=day, cwd=cwd).prompt("add dates").command("npm i dayjs").reply("Added.").prompt(words).reply("Sorry.")
        for day, (words, cwd) in enumerate(said)
    ]
    for chat in chats:
        chat.save()
    limbic("replay")
    limbic("dream")
    return chats


def anywhere(home, word):
    return [path.name for path in home.path.rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


@pytest.mark.parametrize("decision", [None, "accept", "reject"])
@pytest.mark.parametrize("what", ["event", "session", "project"])
def test_nothing_brings_back_what_was_forgotten(home, user, limbic, chats, what, decision):
    [rule] = limbic("rules", "--json").json
    assert f"{rule['id']}.md" in anywhere(home, "zanzibar")
    if decision:
        limbic(decision, rule["id"])
    chat = chats[0]
    name = {"event": chat.prompt_ids[1], "session": chat.id, "project": "/w/client"}[what]
    [typed] = [row for row in chat.rows if row.get("uuid") == chat.prompt_ids[1]]

    assert limbic("forget", *["--yes", "--project"] * (what == "project"), name, "--json").json["what"] == what
    assert anywhere(home, "zanzibar") == []

    chat.reply("More.").save()
    chat.fork().prompt("go on").save()
    when = Chat(day=0).now.fromisoformat(typed["timestamp"]).timestamp() * 1000
    write_rows(user / ".claude" / "history.jsonl", [{"display": WORDS, "timestamp": when, "project": "/w/client"}])
    for command in ("undo", "replay", "dream"):
        limbic(command)
    assert anywhere(home, "zanzibar") == []
    statuses = [rule["status"] for rule in limbic("rules", "--all", "--json").json]
    assert statuses == [{None: "proposed", "accept": "accepted", "reject": "rejected"}[decision]]


def test_a_forgotten_project_is_left_alone_until_it_is_resumed(home, limbic, user):
    folder = user / "client"
    folder.mkdir()
    Chat(cwd=folder).prompt("first").save()
    limbic("replay")
    limbic("forget", "--project", folder, "--yes")
    Chat(cwd=folder, day=1).prompt("second").save()
    limbic("replay")
    assert limbic("events", "--json").json == limbic("projects", "--json").json == []
    limbic("forget", "--resume", folder)
    Chat(cwd=folder, day=40_000).prompt("third").save()
    limbic("replay")
    assert [event["text"] for event in limbic("events", "--json").json] == ["third"]


def test_quotes_leave_a_rule_file_that_does_not_load(home, limbic, chats):
    [file] = home.rules.folder.iterdir()
    file.write_text(file.read_text().replace("proposed", "propossed"))
    limbic("forget", chats[0].id)
    assert anywhere(home, "zanzibar") == []
    assert "use pnpm, never npm" in file.read_text()


def test_an_unknown_name_forgets_nothing(limbic, chats):
    ran = limbic("forget", "nonesuch")
    assert (ran.code, len(limbic("events", "--json").json)) == (1, 6)
    assert "nonesuch" in ran.err


def test_a_slip_never_forgets_the_project_that_one_stands_in(home, user, limbic, monkeypatch):
    for folder in (".git", "src"):
        (user / "shop" / folder).mkdir(parents=True)
    (user / "shop/.git/HEAD").write_text("ref: refs/heads/main\n")
    monkeypatch.chdir(user / "shop")
    limbic("add", "Be brief.", "--project", ".")
    assert "no event or session" in limbic("forget", "src", "--yes").err
    assert "neither a folder nor" in limbic("forget", "--project", "typo", "--yes").err
    unasked = limbic("forget", "--project", ".")
    assert (unasked.code, "be-brief" in unasked.err, "--yes" in unasked.err) == (1, True, True)
    assert [rule.id for rule in home.rules.all()] == ["be-brief"]


def test_half_written_files_that_a_kill_left_go_too(home, limbic, chats):
    for name in ("ledger/.a.tmp", "hook/recall/.a.tmp", "oracle/answers/.a.tmp", "hook/.being-written.tmp"):
        (home.path / name).parent.mkdir(parents=True, exist_ok=True)
        (home.path / name).write_text(WORDS)
        if "being" not in name:
            os.utime(home.path / name, (0, 0))
    assert limbic("forget", chats[0].id).code == 0
    assert anywhere(home, "zanzibar") == [".being-written.tmp"]


@pytest.mark.parametrize("resumed_ahead", [False, True])
def test_a_project_forgotten_with_the_clock_ahead_is_read_from_when_it_is_resumed(home, limbic, user, resumed_ahead):
    folder = user / "client"
    folder.mkdir()
    Chat(cwd=folder).prompt("first").save()
    limbic("replay")
    ahead, right = (Home(now=lambda day=day: FIRST_DAY + timedelta(days=day)) for day in (9, 2))
    forget(ahead, str(folder), "project")
    if resumed_ahead:
        resume(ahead, str(folder))
    resume(right, str(folder))
    for day, words in ((1, "before"), (3, "after")):
        Chat(cwd=folder, day=day).prompt(words).save()
    limbic("replay")
    assert [event["text"] for event in limbic("events", "--json").json] == ["after"]


def test_the_hooks_copy_of_an_instruction_file_goes_too(home, tmp_path, chats):
    file = tmp_path / "CLAUDE.md"
    file.write_text("The client is in madagascar.", "utf-16")
    decoded.request(str(home.path), str(file), file.read_bytes())
    publish(home)
    assert anywhere(home, "madagascar")
    forget(home, "/w/client", "project")
    assert anywhere(home, "madagascar") == []


def test_every_cache_goes_too(home, chats):
    home.cache.mkdir(exist_ok=True)
    (home.cache / "of-a-later-feature").write_text(WORDS)
    forget(home, chats[0].id)
    assert anywhere(home, "zanzibar") == []


def test_a_slip_in_the_settings_stops_it_before_anything_is_removed(home, limbic, chats):
    home.config_file.write_text("holdout = 20%")
    assert limbic("forget", chats[0].id, "--yes").code == 1
    home.config_file.unlink()
    assert limbic("forget", chats[0].id, "--yes").code == 0


def test_nothing_that_a_model_was_asked_about_a_project_outlives_it(home, user, limbic, monkeypatch):
    folder = repository(user / "client")
    for day in range(2):
        chat = Chat(cwd=folder, day=day).prompt("add a banner").reply("Done.")
        chat.prompt("no, always paint the zanzibar banner teal").reply("Sorry.").save()

    def answer(item, request):
        least = plainest(item, request)
        return least | {"check": "zanzibar"} if "check" in least else least

    fake_model(monkeypatch, answer)
    limbic("replay", "--dream")
    limbic("accept", limbic("rules", "--all", "--json").json[0]["id"])
    limbic("add", "Keep zanzibar tidy.", "--project", folder, "--llm")
    limbic("eval", "--runs", "1")
    assert {"checks.json", "offline.json"} <= set(anywhere(home, "zanzibar"))
    assert limbic("forget", "--project", folder, "--yes").code == 0
    assert anywhere(home, "zanzibar") == []
