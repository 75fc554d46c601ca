import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from limbic_tui.dream.run import first_cards, replay_and_dream
from limbic_tui.history.projects import known
from limbic_tui.history.records import replay_unfinished
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import Rule
from limbic_tui.replay import glance
from limbic_tui.replay.relabel import relabel
from limbic_tui.replay.run import replay
from limbic_tui.replay.stages import batches, read_ahead, workers
from limbic_tui.store.home import Home
from limbic_tui.upkeep.forget import forget
from tests.builders import Chat, write_rows


@pytest.fixture
def read_in_turn(monkeypatch):
    """Sends even a tiny history to two workers, and lists the sources that the replay had to read itself."""
    paths, read = [], batches.read
    monkeypatch.setattr(read_ahead, "MIN_BYTES_FOR_WORKERS", 0)
    monkeypatch.setattr(read_ahead, "BUNDLE_BYTES", 1)
    monkeypatch.setattr(workers, "count", lambda: 2)
    monkeypatch.setattr(batches, "read", lambda source: paths.append(source.path) or read(source))
    return paths


def corrected(day, **more):
    chat = Chat(day=day, **more).prompt(f"add picker {day}").edit("src/a.py").command("npm i dayjs").reply("Added.")
    return chat.prompt("no, use pnpm, not npm").denied("npm test", "pnpm, I said").reply("Sorry.")


def test_workers_give_the_ledger_of_a_replay_without_them(home, user, tmp_path, monkeypatch, read_in_turn):
    now = home.now()
    home = Home(home.env, lambda: now)  # a memory notes when it was stored
    home.rules.write(Rule(id="pnpm", text="Use pnpm.", status="accepted", check={"kind": "command", "never": ["npm"]}))
    secret, redated = corrected(0), corrected(1)
    forgetful = secret.save()
    redated.save()
    replay(home)
    forget(home, secret.prompt_ids[1])
    secret.prompt("go on").save()
    moved = write_rows(redated.save(), redated.prompt("and more").reply("a").command("b").command("c").rows[1:])
    plain = [corrected(day, cwd=f"/w/p{day % 2}") for day in range(2, 60, 9)]
    paths = [chat.save() for chat in plain]
    paths[0].write_text("{not json\n" + paths[0].read_text())
    fork = plain[1].fork().prompt("no, still npm").save()
    both = corrected(70)
    twins = write_rows(both.save(), both.rows + both.fork().prompt("now the footer").rows)
    listed = {"display": "an old prompt", "timestamp": 1_760_000_000_000, "project": "/w/shop"}
    history = write_rows(user / ".claude" / "history.jsonl", [listed])
    shutil.copytree(home.path, tmp_path / "other")
    other = Home(home.env | {"LIMBIC_HOME": str(tmp_path / "other")}, home.now)
    read_in_turn.clear()
    with_workers = replay(home)
    assert {str(path) for path in (forgetful, fork, history)} <= set(read_in_turn)
    assert set(read_in_turn) <= {str(path) for path in (forgetful, moved, fork, twins, history)}
    monkeypatch.setattr(workers, "count", lambda: 0)
    assert replay(other) == with_workers
    assert list(other.ledger.rows()) == list(home.ledger.rows())


def contents(home):
    rows = sorted(home.ledger.rows(), key=lambda each: (each[0], each[1]["id"]))
    return rows, [(rule.text, rule.scope, rule.evidence) for rule in home.rules.all()]


@pytest.mark.parametrize(("most", "said"), [(1, 0), (10, 3), (1000, 6)])
def test_first_cards_leave_no_trace_in_what_follows(home, tmp_path, monkeypatch, read_in_turn, most, said):
    now = home.now()
    home, other = (Home(home.env | {"LIMBIC_HOME": str(tmp_path / name)}, lambda: now) for name in ("one", "other"))
    chats = [corrected(day, cwd=f"/w/p{day % 2}") for day in range(0, 54, 9)]
    for changed, chat in enumerate([*chats, chats[0].fork().prompt("now the footer").reply("Done.")]):
        os.utime(chat.save(), (changed, changed))
    monkeypatch.setattr(glance, "MOST_PROMPTS", most)
    monkeypatch.setattr(workers, "count", lambda: 2 if most > 100 else 0)
    assert first_cards(home, Progress()) == bool(said) and replay_unfinished(home)
    assert max((len({q.day for q in rule.evidence}) for rule in home.rules.all()), default=0) == said
    monkeypatch.setattr(workers, "count", lambda: 0)
    assert replay_and_dream(home).replayed == replay_and_dream(other).replayed
    assert contents(home) == contents(other)
    assert not replay_unfinished(home) and not first_cards(home, Progress())


def test_what_is_forgotten_or_labelled_before_the_first_replay_stays_so(home, monkeypatch):
    monkeypatch.setattr(read_ahead, "MIN_BYTES_FOR_WORKERS", 0)
    chat = corrected(0)
    chat.save()
    assert glance.glance(home, Progress())
    labelled, forgotten = chat.prompt_ids[:2]
    relabel(home, labelled, "directive")
    forget(home, forgotten)
    replay(home)
    events = {event.id: event for event in home.ledger.all(Event)}
    assert events[labelled].label == "directive" and forgotten not in events
    assert not any(event.provisional for event in events.values())


def test_a_project_that_was_forgotten_unread_does_not_become_known_at_a_glance(home, user, monkeypatch):
    monkeypatch.setattr(read_ahead, "MIN_BYTES_FOR_WORKERS", 0)
    (folder := user / "private").mkdir()
    corrected(0, cwd=str(folder)).save()
    forget(home, str(folder), "project")
    assert not glance.glance(home, Progress()) and not known(home)


def test_a_short_history_gets_no_glance(home):
    corrected(0).save()
    assert not glance.glance(home, Progress()) and not home.path.exists()


def test_a_replay_goes_on_when_workers_cannot_start(home, monkeypatch, read_in_turn):
    paths = [str(corrected(day).save()) for day in range(3)]
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    assert (replay(home).prompts, read_in_turn) == (9, paths)


def test_cancelling_keeps_what_was_taken_in(home, read_in_turn):
    for day in range(6):
        corrected(day).save()
    progress = Progress(lambda stage, done, total: done == 2 and progress.cancel())
    assert (replay(home, progress).files, read_in_turn) == (2, [])
    assert replay(home).files == 4


def test_an_item_that_fails_or_kills_its_worker_gives_none():
    assert list(workers.mapped(int, ["1", "x", "3"], 2)) == [1, None, 3]
    assert list(workers.mapped(os._exit, [1, 1, 1], 2)) == [None] * 3


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to look into")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_no_worker_outlives_a_script_with_no_main_guard(tmp_path, name):
    script = tmp_path / "script.py"
    script.write_text(
        "import signal, time\nfrom limbic_tui.replay.stages.workers import mapped\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "for _ in mapped(time.sleep, [0, 600, 600], 2):\n    print('started', flush=True)\n"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, start_new_session=True) as parent:
        assert parent.stdout.readline() == b"started\n"
        assert len(living(parent.pid)) == 3
        parent.send_signal(getattr(signal, name))
        assert parent.stdout.read() == b""
    deadline = time.monotonic() + 60
    while living(parent.pid) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert living(parent.pid) == []


def living(group):
    listed = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True).stdout
    return [state for id, state in map(str.split, listed.splitlines()) if int(id) == group and state[0] != "Z"]
