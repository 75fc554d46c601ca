from benchmarks import offers
from tests.builders import Chat


def test_the_walk_offers_only_from_sessions_that_have_ended(user, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(user / "claude"))
    chats = [Chat(day=day).prompt("run just fmt before you commit").reply("Done.") for day in range(5)]
    for chat in chats:
        chat.save()
    history, repeat = offers.read(user, []), {chat.prompt_ids[0] for chat in chats}
    made = list(offers.walk(history, str(tmp_path)))
    assert [event.id for event, _ in made] == chats[1].prompt_ids
    expected = {"said": 1, "said true": 1, "often": 1, "early": 1, "ever": 1, "prompts": 5}
    assert offers.score(history, [repeat], made) == expected
    assert offers.score(history, [], made)["said true"] == 0
