from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.decide import rules
from limbic_tui.memory.hindsight.documents import Document, bank_of, document, document_id, received
from limbic_tui.memory.recall import recall
from limbic_tui.memory.reflect import reflect
from limbic_tui.model.memory import Memory
from limbic_tui.model.project import Project
from limbic_tui.model.text import RECORD_LIMIT, printable
from limbic_tui.upkeep.forget import forget, target
from tests.hook.driver import repository
from tests.memory.hindsight import people
from tests.memory.hindsight.people import Person


def test_a_memory_is_shared_used_reworded_and_forgotten(mock, tmp_path):
    people.a_memory_is_shared_used_reworded_and_forgotten(tmp_path, mock.url)


def test_a_fresh_clone_finds_its_bank(person, mock, limbic, user, monkeypatch):
    person.retain("The queue is SQS.")
    monkeypatch.chdir(repository(user / "elsewhere", "https://example.com/acme/shop"))
    limbic("config", "hindsight", mock.url)
    assert "from the shared bank, not approved" in limbic("recall", "queue").out


def test_a_bank_is_named_by_its_repository_and_not_by_its_path():
    by_remote = {bank_of(Project(path, "example.com/acme/shop")) for path in ("/home/a/shop", "C:\\code\\x")}
    by_commit = {bank_of(Project(path, origin="3f2a")) for path in ("/home/a/shop", "C:\\code\\x")}
    assert len(by_remote) == len(by_commit) == 1
    assert len(by_remote | by_commit | {bank_of(Project("/home/a/shop", "example.com/other/shop"))}) == 3


def test_a_bank_does_not_give_a_held_out_rule_away(person, mock, tmp_path):
    Person(tmp_path, "b", mock.url).retain("We install packages with pnpm, never with npm.")
    assert person.recall("install packages", agent=True)
    mock.answer = "With pnpm."
    rules.add(person.home, "Never run `npm`; use `pnpm`", person.project, holdout=0.5)
    assert person.recall("install packages", agent=True) == []
    assert "pnpm" not in reflect(person.home, "install packages", person.project, agent=True).answer


def test_a_server_with_a_model_answers_reflect(person, mock):
    id = person.retain("The queue is SQS.")
    mock.answer = "It is \x1b[31mSQS."
    found = reflect(person.home, "which queue", person.project)
    assert (found.answer, found.by, [(c.id, c.by) for c in found.cites]) == ("It is SQS.", "bank", [(id, "person")])
    assert reflect(person.home, "which database", person.project).by == "digest"  # it cites nothing


def test_what_was_forgotten_is_not_shown_while_the_bank_still_has_it(person, mock):
    id = person.retain("The queue is SQS.")
    mock.fault, mock.answer = lambda method, *_: 500 if method == "DELETE" else None, "It is SQS."
    forget(person.home, id)
    assert mock.texts() and person.recall("queue") == []
    assert "SQS" not in reflect(person.home, "which queue", person.project).answer


def test_a_reply_of_the_wrong_shape_leaves_the_local_answer(person, mock):
    person.retain("The queue is SQS.")
    for reply in ({"results": 3}, ["a list"], {}):
        mock.fault = lambda *_, reply=reply: reply
        assert [each.text for each in recall(person.home, "queue", person.project).results] == ["The queue is SQS."]


@given(st.text(max_size=600), st.dictionaries(st.sampled_from(["id", "ts", "kind", "by", "why", "who"]), st.text()))
def test_any_document_becomes_an_unapproved_memory_of_plain_text(text, metadata):
    memory = received(Document("notes", text, metadata), "/w/shop")
    words = memory.text + memory.why + memory.who
    assert memory.unapproved and len(words) <= RECORD_LIMIT and printable(words) == words
    assert memory.id == received(Document("notes"), "/w/shop").id


def test_a_memory_comes_back_as_it_was_sent():
    sent = Memory(id="m1", ts="2026-03-02T09:00:00.000Z", text="Été → 完", why="a", kind="opinion", sources=("e1",))
    back = received(document(sent), "")
    assert document(sent).id == document_id("m1")
    assert all(getattr(back, name) == getattr(sent, name) for name in ("id", "ts", "text", "why", "kind", "sources"))


def test_a_rule_under_test_is_not_given_away_by_who_said_it(person, mock, tmp_path):
    Person(tmp_path, "b", mock.url).retain(
        "Dependencies come from the lockfile.", who="Ann, who says never npm, use pnpm"
    )
    assert person.recall("dependencies lockfile", agent=True)
    rules.add(person.home, "Never run `npm`; use `pnpm`", person.project, holdout=0.5)
    assert person.recall("dependencies lockfile", agent=True) == []


def test_forgetting_a_teammates_memory_says_that_it_goes_for_everyone(person, mock, tmp_path):
    id = Person(tmp_path, "b", mock.url).retain("The job queue is SQS.")
    person.recall("which queue")
    assert "for everyone" in target(person.home, id).question()
