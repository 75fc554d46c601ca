import random
import threading

import pytest

from limbic_tui.decide.memories import edit
from limbic_tui.deliver.settings import change_setting
from limbic_tui.memory import memories
from limbic_tui.memory.hindsight import server
from limbic_tui.memory.hindsight.documents import document_id, uses
from limbic_tui.memory.recall import feedback
from limbic_tui.memory.sync import sync, unsent
from limbic_tui.model.memory import Memory
from limbic_tui.replay.run import replay
from limbic_tui.upkeep.doctor import doctor
from limbic_tui.upkeep.forget import forget
from tests.builders import Chat
from tests.hook.driver import Agent, repository
from tests.memory.hindsight.mock import DROP, DROP_AFTER, HANG, Mock
from tests.memory.hindsight.people import Person


def writes(mock):
    return [request for request in mock.requests if request[1].endswith("/memories")]


def test_nothing_leaves_until_a_server_is_set(limbic, mock, user, monkeypatch):
    monkeypatch.chdir(repository(user / "shop", "git@example.com:acme/shop.git"))
    limbic("retain", "The queue is SQS.")
    assert limbic("recall", "queue", "--json").json and limbic("status", "--json").json["hindsight"] is None
    assert "No Hindsight server is set" in limbic("sync").err and not mock.requests
    limbic("config", "hindsight", mock.url + "/")
    assert "1 write waiting" in limbic("status").out and not mock.requests
    assert limbic("sync", "--json").json["retained"] == 1 and mock.texts() == ["The queue is SQS."]
    assert limbic("sync").out == "The banks are up to date.\n" and "version 1.1.0" in limbic("doctor").out
    limbic("config", "hindsight", "off")
    mock.requests.clear()
    id = limbic("retain", "The cache is Redis.", "--json").json["id"]
    assert f"{mock.url} may hold it" in limbic("forget", id).out and not mock.requests


@pytest.mark.parametrize(
    "url", ["127.0.0.1:8888", "ftp://localhost", "http://localhost:port", "http://a:pw1@localhost"]
)
def test_a_bad_address_is_refused(limbic, home, url):
    ran = limbic("config", "hindsight", url)
    assert ran.code == 1 and "hindsight" in ran.err and "pw1" not in ran.err and not home.config().hindsight


def test_no_secret_path_or_tool_output_is_sent(person, mock):
    key = "sk-ant-api03-" + "a1B2c3D4" * 6
    person.backlog(0)
    raw = Memory(id="m1", ts=person.home.stamp(), project=person.project, session="session-77", text=f"Deploy {key}")
    memories.keep(person.home, [raw])
    person.backlog(1, why=f"token={key}", output="printed-by-a-tool")
    person.recall(f"deploy {key}")
    sent = str(mock.requests)
    assert len(mock.texts()) == 2 and "/recall" in sent
    assert not [each for each in (key[12:], person.project, "session-77", "printed-by-a-tool") if each in sent]


def test_writes_wait_while_the_server_is_away_and_go_by_themselves(limbic, mock, user, monkeypatch):
    monkeypatch.chdir(repository(user / "shop", "git@example.com:acme/shop.git"))
    limbic("config", "hindsight", mock.url)
    mock.stop()
    kept, found = limbic("retain", "The queue is SQS."), limbic("recall", "queue")
    assert kept.code == found.code == 0 and "until the next sync: 1 write" in kept.err
    assert "SQS" in found.out and "Answered from this machine's memory" in found.err
    assert limbic("sync").code == 1 and "note     The Hindsight server" in limbic("doctor").out
    mock.start()
    limbic("replay")
    limbic("replay")
    assert mock.texts() == ["The queue is SQS."] and len(writes(mock)) == 1


def test_what_replay_captures_is_sent(person, mock):
    said = "We decided to use Postgres instead of MySQL, because we need row locks."
    Chat(cwd=person.project).prompt("look at the schema").reply("Done.").prompt(said).reply("Noted.").save()
    assert replay(person.home).warnings == []
    assert any("Postgres" in text for text in mock.texts())


@pytest.mark.parametrize("fault", [DROP, DROP_AFTER, 500])
def test_a_sync_that_is_cut_off_goes_on_where_it_was(person, mock, fault):
    texts = person.backlog(50)
    mock.fault = lambda _, path, body: fault if path.endswith("/memories") and len(writes(mock)) == 2 else None
    first = sync(person.home)
    assert (first.retained, first.waiting) == (20, 30) and "away" in first.trouble
    assert sync(person.home).retained == 30 and mock.texts() == sorted(texts)
    assert sync(person.home).retained == 0 and len(writes(mock)) == 4


@pytest.mark.parametrize("seed", range(3))
def test_whatever_fails_the_bank_ends_as_the_ledger(person, mock, seed):
    chance, counted = random.Random(seed), {}
    faults = random.Random(seed)
    mock.fault = lambda *_: faults.choice([None] * 6 + [DROP, DROP_AFTER, 503])
    for step in range(24):
        id = chance.choice([None, *counted])
        if id is None or step % 3 == 0:
            counted[person.retain(f"Service{step} listens on port {8000 + step}.")] = 0
        elif (act := chance.choice(["edit", "use", "forget"])) == "edit":
            edit(person.home, id, f"Reworded at step {step}.")
        elif act == "use":
            counted[id] = feedback(person.home, [id])[0].used
        else:
            del counted[forget(person.home, id).id]
    mock.fault = lambda *_: None
    assert sync(person.home).waiting == 0
    held = {id: (item["content"], len(uses(item["tags"]))) for id, item in mock.banks[person.bank].items()}
    assert held == {document_id(m.id): (m.text, counted[m.id]) for m in memories.memories(person.home)} != {}


def test_one_refused_memory_holds_up_no_other(person, mock):
    person.backlog(5)
    mock.fault = lambda _, path, body: 422 if "port 8003" in str(body) else None
    done = sync(person.home)
    assert (done.retained, done.waiting) == (4, 1) and "422" in done.trouble


def test_a_server_that_lost_its_data_is_filled_again(person, mock):
    texts = person.backlog(3)
    sync(person.home)
    mock.banks.clear()
    assert sync(person.home, again=True).retained == 3 and mock.texts() == texts


def test_another_server_gets_everything(person, mock):
    person.retain("The queue is SQS.")
    other = Mock()
    change_setting(person.home, "hindsight", other.url)
    sync(person.home)
    other.stop()
    assert other.texts() == mock.texts() == ["The queue is SQS."]


def test_a_wrong_path_is_not_taken_for_an_empty_server(person, mock):
    id = person.retain("The queue is SQS.")
    mock.fault = lambda *_: 404
    assert forget(person.home, id).unreached == [mock.url] and mock.texts()


def test_forgetting_a_project_while_away_clears_only_ones_own_memories_later(person, mock, tmp_path, monkeypatch):
    monkeypatch.setattr(server, "PAGE", 2)
    Person(tmp_path, "b", mock.url).retain("Invoices are rounded half up.")
    person.backlog(5)
    sync(person.home)
    bank = person.bank
    mock.stop()
    assert forget(person.home, person.project, "project").unreached == [mock.url]
    mock.start()
    assert sync(person.home).removed == 5 and mock.texts() == ["Invoices are rounded half up."]
    assert person.recall("rounded invoices") == []
    assert not [path for path in (person.home.path / "state").iterdir() if bank in path.read_text()]


def test_a_memory_that_is_forgotten_while_it_is_being_sent_is_taken_back(person, mock):
    person.backlog(2)

    def meanwhile(method, path, body):
        if path.endswith("/memories"):
            forget(person.home, "m00000001")  # which also shows that the home is not locked during a request

    mock.fault = meanwhile
    assert sync(person.home).waiting == 0 and mock.texts() == ["Service 0 listens on port 8000."]


def test_two_syncs_at_once_send_each_memory_once(person, mock):
    person.backlog(30)
    homes = [type(person.home)(person.home.env) for _ in range(2)]
    threads = [threading.Thread(target=sync, args=(home,)) for home in homes]
    for act in ("start", "join"):
        for thread in threads:
            getattr(thread, act)()
    assert len(mock.texts()) == 30 and len(writes(mock)) == 2


def test_a_server_that_hangs_holds_up_one_command_and_no_hook(person, mock, monkeypatch):
    monkeypatch.setattr("limbic_tui.memory.hindsight.sending.BRIEF", 0.3)
    change_setting(person.home, "recall", True)
    mock.fault = lambda *_: HANG
    person.retain("The job queue is SQS.")
    assert "did not answer in time" in unsent(person.home)
    asked = len(mock.requests)
    assert person.recall("queue") == [("The job queue is SQS.", "person")]
    person.home.save("bank-pause", ("", ""))
    assert "SQS" in Agent(person.home, person.project).start()
    assert len(mock.requests) == asked


def test_the_key_is_sent_and_never_shown_or_stored(limbic, home, mock, monkeypatch):
    limbic("config", "hindsight", mock.url)
    mock.fault = lambda *_: 401
    assert "wants a key" in limbic("sync").err
    monkeypatch.setenv(server.HINDSIGHT_KEY, "open-sesame")
    said = limbic("sync").err + limbic("doctor").out
    assert said.count("refused the key") == 2 and "Bearer open-sesame" in mock.keys
    assert "sesame" not in said + "".join(path.read_text() for path in home.path.rglob("*.json"))


def test_without_the_extra_it_says_what_to_install(person, monkeypatch):
    monkeypatch.setattr(server.importlib.util, "find_spec", lambda name: None)
    person.retain("The queue is SQS.")
    assert "hindsight-client" in unsent(person.home) and person.recall("queue")


def test_a_wrong_address_is_a_problem_and_holds_nothing(person, mock):
    mock.fault = lambda method, path, body: None if path == "/version" else 404
    id = person.retain("The job queue is SQS.")
    assert [f.state for f in doctor(person.home).findings if "404" in f.message] == ["problem"]
    change_setting(person.home, "hindsight", "off")
    assert forget(person.home, id).unreached == []
    change_setting(person.home, "hindsight", f"{mock.url}/v1/")
    assert person.home.config().hindsight == mock.url


def test_a_bank_consolidates_all_memories_together_whatever_their_tags(limbic, mock, user, monkeypatch):
    monkeypatch.chdir(repository(user / "shop", "git@example.com:acme/shop.git"))
    limbic("config", "hindsight", mock.url)
    limbic("retain", "The queue is SQS.")
    assert [item["observation_scopes"] for bank in mock.banks.values() for item in bank.values()] == ["shared"]
