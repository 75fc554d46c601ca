import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.decide.memories import pin
from limbic_tui.memory import memories
from limbic_tui.memory.consolidating.claims import contradicts
from limbic_tui.memory.consolidating.merge import consolidated
from limbic_tui.memory.consolidation import consolidate
from limbic_tui.memory.merged import standing
from limbic_tui.memory.retain import retain
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import Quote
from limbic_tui.text.tokens import phrasing
from tests.hook.driver import accepted
from tests.memory.stories import CENTS, REDIS, SQS, mended, read, said, worked
from tests.oracle.fake import fake_model


def test_repeats_merge_with_their_details_and_sources_and_are_offered_as_a_fact(home, shop, limbic, agent):
    chats = said(shop, REDIS), said(shop, REDIS.replace("Redis", "Redis Streams"), day=1)
    (memory,) = read(home, *chats, dreaming=True)
    assert "Redis Streams" in memory.text and memory.sessions == 2
    assert set(memory.sources) == {chat.prompt_ids[0] for chat in chats}
    (rule,) = [rule for rule in limbic("rules", "--json").json if rule["kind"] == "fact"]
    assert (rule["status"], rule["scope"]) == ("proposed", str(shop)) and "Redis" not in agent.start()
    limbic("accept", rule["id"])
    assert "Redis Streams" in agent.start()


def test_a_second_dream_changes_nothing(home, shop):
    read(home, said(shop, REDIS, CENTS), said(shop, REDIS, day=1), said(shop, SQS, day=2), dreaming=True)
    before = home.ledger.signature()
    assert consolidate(home).merged == 0 and home.ledger.signature() == before


def test_a_contradiction_is_surfaced_and_the_later_ranks_first(home, shop, limbic):
    old, new = read(home, said(shop, "The queue is Redis."), said(shop, "The queue is SQS.", day=3))
    assert limbic("dream", "--json").json["memory"]["contradictions"] == [[old.id, new.id]]
    assert "1 contradiction" in limbic("dream").out and "1 contradicted" in limbic("status").out
    found = limbic("recall", "queue", "--json").json
    assert [(each["id"], each["contradicted_by"]) for each in found] == [(new.id, []), (old.id, [new.id])]


@pytest.mark.parametrize(
    ("earlier", "later", "conflict"),
    [
        (REDIS, SQS, True),
        ("The queue is Redis.", "We switched the queue from Redis to SQS.", True),
        ("The API listens on port 8080.", "The API listens on port 9090.", True),
        ("Use tabs, not spaces.", "Use spaces, not tabs.", True),
        ("Workers retry a failed upload 3 times.", "Workers retry a failed upload 5 times.", True),
        ("Migrate billing before search.", "Migrate search before billing.", True),
        ("always commit after each change", "never commit unless I ask", True),
        ("We deploy to Heroku.", "We moved from Heroku to Fly.io.", True),
        ("The queue uses Redis.", "The queue uses SQS.", True),
        ("The frontend uses React.", "The frontend uses TypeScript.", False),
        ("The cache is Redis.", "We switched the queue from Redis to SQS.", False),
        ("Migrate billing and search.", "Migrate search and billing.", False),
        ("always commit after each change", "never commit secrets", False),
        ("The queue is Redis.", "The queue is slow.", False),
        ("The queue is Redis.", "The cache is Memcached.", False),
        ("The queue is SQS.", "The queue is SQS, in eu-west-1.", False),
    ],
)
def test_what_contradicts(earlier, later, conflict):
    assert contradicts(earlier, later) == conflict


def rows(*texts):
    return [Memory(id=f"m{n}", ts=f"2026-01-{n + 1:02}", session=str(n), text=text) for n, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("retry a failed upload 3 times", "retry a failed upload 5 times"),
        ("retry a failed upload after 3 seconds", "retry a failed upload after 3.5 seconds"),
        ("run the billing migration before the search one", "run the search migration before the billing one"),
        ("retry a failed upload", "never retry a failed upload"),
        ("retry a failed upload with a delay", "retry a failed upload without a delay"),
    ],
)
def test_a_changed_decision_is_no_repeat(old, new):
    texts = [f"We decided to {each}, because the CDN is flaky." for each in (old, new)]
    assert [(each.text, each.sessions) for each in standing(consolidated(rows(*texts)))] == [(t, 1) for t in texts]


@given(st.lists(st.lists(st.sampled_from(["retry", "upload", "3", "5", "not", "daily"]), max_size=4), max_size=5))
def test_merging_changes_no_row_loses_no_word_and_settles(endings):
    before = rows(*(" ".join(["The billing worker queue must", *ending]) for ending in endings))
    after = consolidated(before)
    assert [row.text for row in after] == [row.text for row in before] and consolidated(after) == after
    read_as = {memory.id: set(phrasing(memory.text)) for memory in standing(after)}
    assert all(set(phrasing(row.text)) <= read_as[row.into or row.id] for row in after)


def test_neighbours_are_linked_and_the_agents_words_never_merge_with_the_persons(home, shop):
    ours, theirs = retain(home, REDIS), retain(home, REDIS, by="agent")
    apart = retain(home, CENTS)
    consolidate(home)
    links = {memory.id: memory.links for memory in memories.memories(home)}
    assert links == {ours.id: (theirs.id,), theirs.id: (ours.id,), apart.id: ()}


def test_workflows_and_chains_are_inferred_observations(home, shop):
    chats = [mended(shop, day=day).command("uv run ruff check") for day in range(4)]
    found = {memory.topic: memory for memory in read(home, *chats, dreaming=True) if memory.kind == "observation"}
    assert "ruff" in found["workflow"].text and "4 of 4 sessions" in found["workflow"].text
    assert [found["chain"].text] == [rule.text for rule in home.rules.all() if "billing/tax.py" in rule.text]
    assert {memory.basis for memory in found.values()} == {"inferred"}


def test_a_first_replay_of_an_old_history_wipes_nothing(home, shop):
    days = (said(shop, "carry on", day=day) for day in range(1, 40))
    assert len(read(home, said(shop, "The queue is Redis."), *days, dreaming=True)) == 1


def test_what_has_faded_is_pruned_for_good_unless_pinned_or_cited(home, shop):
    chat = said(shop, "The queue is Redis.", "The cache is Memcached.", "The database is Postgres.")
    _, pinned, cited = read(home, chat)
    pin(home, pinned.id)
    accepted(home, "Mind the schema.", evidence=(Quote(cited.id, "2026-03-02", cited.text),))
    assert [m.id for m in read(home, *worked(home, shop, 16), dreaming=True)] == [pinned.id, cited.id]
    assert len(read(home, chat.prompt("one more thing"), dreaming=True)) == 2


def test_a_fact_whose_file_is_gone_is_flagged(home, shop, limbic):
    (shop / "conf").mkdir()
    (shop / "conf/queue.toml").touch()
    fact = retain(home, "The queue is set up in conf/queue.toml.")
    accepted(home, "Limits are in conf/queue.toml.", kind="fact", scope=str(shop))
    assert consolidate(home).stale == ()
    (shop / "conf/queue.toml").unlink()
    assert consolidate(home).stale == (fact.id, "rule")
    assert "conf/queue.toml is gone" in limbic("recall", "queue").out


def test_a_model_adds_what_a_session_meant(home, shop, limbic, monkeypatch, agent, automatic):
    def answer(item, request):
        return {"meaning": "Billing got a queue and exact money."} if "noted" in item else None

    model, chat = fake_model(monkeypatch, answer), said(shop, REDIS, CENTS)
    read(home, chat)
    limbic("dream", "--llm", "--dry-run")
    assert not model.requests and len(memories.memories(home)) == 2
    limbic("dream", "--llm")
    (meant,) = [memory for memory in memories.memories(home) if memory.topic == "session"]
    assert (meant.basis, meant.session, meant.unapproved) == ("inferred", chat.id, True)
    assert CENTS in (told := agent.start()) and "Billing got" not in told
    limbic("forget", chat.prompt_ids[0], "--yes")
    assert [memory.text for memory in home.ledger.all(Memory)] == [CENTS]


def test_memory_asks_no_model_and_downloads_nothing_unasked(home, shop, limbic, monkeypatch, automatic):
    model = fake_model(monkeypatch, lambda item, request: None)
    read(home, said(shop, REDIS, CENTS), dreaming=True)
    assert [limbic(*words).code for words in (("recall", "queue"), ("reflect", "queue"), ("learn",))] == [0, 0, 0]
    assert not model.requests and not (home.path / "models").exists()
