import json
import subprocess

from limbic_tui.history.events import events
from limbic_tui.history.projects import projects
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.session import Session
from limbic_tui.replay import run
from limbic_tui.replay.relabel import relabel
from limbic_tui.replay.run import replay, retention_notice
from tests.builders import Chat, write_rows
from tests.model.secrets import SECRETS


def corrected(day=0, words="no, use pnpm, not npm", **more):
    return Chat(day=day, **more).prompt("add a date picker").command("npm i dayjs").reply("Added.").prompt(words)


def texts(home):
    return [event.text for event in events(home)]


def stored(home):
    return b"".join(path.read_bytes() for path in home.path.rglob("*") if path.is_file())


def test_only_what_changed_is_read_again(home):
    chat = corrected()
    chat.save()
    corrected(1).save()
    assert (replay(home).prompts, replay(home).files) == (4, 0)
    chat.reply("Switched.").prompt("thanks, that works").save()
    again = replay(home)
    assert (again.files, again.prompts, len(events(home))) == (1, 1, 5)


def test_the_persons_label_outlives_a_new_reading(home):
    chat = corrected()
    chat.save()
    replay(home)
    relabel(home, chat.prompt_ids[0], "correction", lesson=True)
    chat.reply("Switched.").save()
    replay(home)
    assert [(e.labeller, e.chain, e.surprise) for e in events(home)] == [("person", 1, 0.5), ("local", 2, 0.75)]


def test_a_forked_prompt_counts_once(home, limbic):
    chat = corrected(words="no, the left panel").reply("Moved.")
    for session in (chat, chat.fork().prompt("now the footer"), chat.fork().prompt("now the header")):
        session.save()
    assert replay(home).set_aside["copies in forked or resumed sessions"] == 4
    assert texts(home).count("no, the left panel") == 1
    assert [session.parent for session in home.ledger.all(Session)] == ["", chat.id, chat.id]
    assert limbic("dream", "--json").json["proposed"] == 0


def test_a_transcript_that_shrinks_takes_nothing_away(home):
    chat = corrected()
    path = chat.save()
    replay(home)
    write_rows(path, chat.rows[:1])
    replay(home)
    assert len(events(home)) == home.ledger.all(Session)[0].prompts == 2


def test_a_transcript_that_vanishes_in_mid_run_is_passed_over(home):
    corrected().save()
    later = corrected(1).save()
    result = replay(home, Progress(lambda *_: later.unlink(missing_ok=True)))
    assert result.prompts == 2
    assert str(later) in result.warnings[0]


def test_a_subagents_prompts_are_not_the_persons(home):
    chat = Chat().prompt("look around the repository")
    for _ in range(12):
        chat.subagent("Do not change any files.").reply("Nothing changed.")
    chat.save()
    result = replay(home)
    assert (result.sessions, result.prompts, result.corrections) == (1, 1, 0)


def test_what_was_read_outlives_its_transcript(home, user):
    chats = [corrected(day) for day in (10, 11, 12)]
    paths = [chat.save() for chat in chats]
    replay(home)
    assert "cleanupPeriodDays" in retention_notice(home)
    for path in paths:
        path.unlink()
    first = chats[0]
    listed = [
        {"display": "no, use pnpm here", "timestamp": 1_760_000_000_000, "project": "/w/shop", "sessionId": "old"},
        {"display": "pnpm, not npm, please", "timestamp": 1_761_000_000_000, "project": "/w/shop"},
        {"display": "no, use pnpm, not npm", "timestamp": int(first.now.timestamp() * 1000), "project": "/w/shop"},
    ]
    write_rows(user / ".claude" / "history.jsonl", listed)
    replay(home)
    write_rows(user / ".claude" / "history.jsonl", [*listed, listed[2] | {"sessionId": first.id}])
    replay(home)
    assert [event.via for event in events(home)] == ["history"] * 2 + ["typed"] * 6
    assert retention_notice(home) == ""


def test_a_listed_prompt_gives_way_to_its_transcript(home, user):
    chat = Chat().prompt("add a cart")
    row = {"display": "add a cart", "timestamp": int(chat.now.timestamp() * 1000), "project": "/w/shop"}
    write_rows(user / ".claude" / "history.jsonl", [row | {"sessionId": chat.id}])
    replay(home)
    chat.reply("Added.").save()
    replay(home)
    assert [event.id for event in events(home)] == chat.prompt_ids


def test_a_stopped_replay_says_so_and_goes_on_to_the_same_counts(home, limbic):
    for day in range(6):
        corrected(day).save()
    progress = Progress(lambda stage, done, total: done == 3 and progress.cancel())
    assert replay(home, progress).partial
    assert "PARTIAL" in limbic("status").out
    assert limbic("stats", "--json").json["partial"]
    assert replay(home).files == 3
    assert limbic("stats", "--json").out == limbic("stats", "--json").out
    assert not limbic("status", "--json").json["partial"]


def test_batches_give_the_same_ledger_as_one_write(home, monkeypatch):
    chat = corrected()
    for session in (chat, chat.fork().prompt("no, still npm"), corrected(40)):
        session.save()
    replay(home)
    whole = home.ledger.all(Event)
    for path in [*home.ledger.folder.iterdir(), home.path / "state" / "cursors.json"]:
        path.unlink()
    monkeypatch.setattr(run, "BATCH_EVENTS", 1)
    replay(home)
    assert home.ledger.all(Event) == whole


def test_broken_and_long_unicode_is_read_safely(home, limbic):
    Chat().prompt("drop the \ud83e icon").reply("ok").prompt("x" * 298 + "👨‍👩‍👧 and more").save()
    replay(home)
    assert limbic("events", "--json").json[0]["text"] == "drop the \ufffd icon"
    assert "drop the \ufffd icon" in limbic("events").out


def test_damage_is_counted_and_files_without_prompts_are_a_warning(home, limbic):
    path = Chat().reply("talking to myself").save()
    path.write_text("{not json\n" + path.read_text())
    ran = limbic("replay", "--json")
    assert (ran.json["damaged_lines"], ran.json["prompts"]) == (1, 0)
    assert "WARNING" in ran.err


def test_no_secret_and_no_long_text_reaches_the_home(home, limbic):
    for day in range(2):
        chat = Chat(day=day).prompt("word " * 500)
        for text, _ in SECRETS.values():
            chat.command(f"deploy {text}", text, fails=True).command(text).reply(text)
            chat.prompt(f"no, from now on never use {text}")
        chat.save()
    replay(home)
    limbic("dream")
    kept = stored(home).decode(errors="replace")
    assert [kind for kind, (_, secret) in SECRETS.items() if secret in kept] == []
    assert max(len(e.text + e.step + e.then) for e in home.ledger.all(Event)) <= 300


def test_a_damaged_shard_is_rebuilt_from_the_transcripts(home):
    corrected().save()
    replay(home)
    shard = home.ledger.folder / "2026-03.json"
    shard.write_bytes(shard.read_bytes()[:50])
    assert "set aside" in replay(home).warnings[0]
    assert len(events(home)) == 2
    assert replay(home).warnings == []


def test_worktrees_and_subfolders_belong_to_their_repository(home, tmp_path):
    red, blue, tree = tmp_path / "red" / "api", tmp_path / "blue" / "api", tmp_path / "elsewhere"
    for folder in (red, blue):
        subprocess.run(["git", "init", "-q", folder], check=True)
    subprocess.run(["git", "-C", red, "commit", "-q", "--allow-empty", "-m", "start"], check=True)
    subprocess.run(["git", "-C", red, "worktree", "add", "-q", tree], check=True)
    for day, cwd in enumerate((red / "gone", tree, red, blue)):
        corrected(day, cwd=cwd).save()
    replay(home)
    assert {row.id: row.sessions for row in projects(home)} == {str(red): 3, str(blue): 1}


def test_the_person_can_merge_projects(home, limbic):
    corrected(cwd="/w/old").save()
    corrected(1, cwd="/w/new").save()
    replay(home)
    limbic("add", "Be brief", "--project", "old")
    assert limbic("projects", "--merge", "old", "new").code == 1
    [row] = limbic("projects", "--merge", "old", "new", "--yes", "--json").json
    assert (row["id"], row["sessions"], row["rules"]) == ("/w/new", 2, 1)
    corrected(2, cwd="/w/old").save()
    replay(home)
    assert {event["project"] for event in json.loads(limbic("events", "--json").out)} == {"/w/new"}
