import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.dream.local import dream
from limbic_tui.history.exposures import fold
from limbic_tui.insight.follow_ups import Habits
from limbic_tui.model.course import Guess
from limbic_tui.sharing.merge import merge
from tests.hook.driver import Agent, context, repository
from tests.insight.made import run, store

HABIT = ["fix the cart", "add tests for it", "commit", "make it blue"]


def agent_with(home, user, texts):
    shop = repository(user / "shop")
    store(home, [run(hour, texts=texts, project=str(shop)) for hour in range(12)])
    agent = Agent(home, shop)
    agent.start()
    return agent


def said(agent, prompt):
    return context(agent.send("UserPromptSubmit", prompt=prompt))


def scores(home):
    fold(home)
    return [(guess.guess, guess.actual, guess.told) for guess in home.ledger.all(Guess)]


@given(st.lists(st.lists(st.sampled_from(HABIT), max_size=5), max_size=12), st.integers(0, 12))
def test_later_sessions_change_no_earlier_guess(sessions, cut):
    runs = [run(hour, texts=texts) for hour, texts in enumerate(sessions)]
    earlier = Habits(runs[:cut]).scored
    assert Habits(runs).scored[: len(earlier)] == earlier


def ever_told(seed, habit):
    """In a project of 300 random requests, where a fix is followed by tests with a chance of `habit` more."""
    draw, texts = random.Random(seed), ["hello"]
    for _ in range(300):
        [text] = draw.choices(["hello", "commit", "fix it", "tests", "continue", "review"], [40, 25, 12, 10, 8, 5])
        texts.append("tests" if texts[-1] == "fix it" and draw.random() < habit else text)
    return any(each.told for each in Habits([run(0, texts=texts)]).scored)


@pytest.mark.slow
def test_guesses_with_no_skill_are_seldom_ever_told_and_a_habit_mostly_is():
    assert sum(ever_told(seed, 0) for seed in range(100)) <= 5
    assert sum(ever_told(seed, 0.5) for seed in range(20)) >= 15


def test_a_merged_pack_refreshes_the_guesses(home, user, limbic):
    agent = agent_with(home, user, HABIT)
    assert limbic("pack", "mine.pack").code == 0
    home.ledger.remove(lambda row: True)
    limbic("install", "--predict")
    merge(home, user / "mine.pack")
    assert "tests" in said(agent, "fix the totals")


def test_a_habit_is_told_once_and_every_guess_is_scored(home, user, limbic):
    agent = agent_with(home, user, HABIT)
    assert said(agent, "fix the totals") == ""  # off until it is asked for
    assert "The agent is told" in limbic("install", "--predict").err
    answer = agent.send("UserPromptSubmit", prompt="fix the totals")
    assert "asked for tests next 12 of 12 times" in context(answer) and "ask for tests next" in answer["systemMessage"]
    assert said(agent, "no, fix it properly") == ""
    said(agent, "now the tests")
    assert scores(home) == [("tests", "fix", True), ("tests", "tests", False)]
    claims = {claim["name"]: claim for claim in limbic("profile", "--json").json["topics"][-1]["claims"]}
    assert (claims["the hook guessed right"]["part"], claims["the hook guessed right"]["whole"]) == (1, 2)
    limbic("install", "--no-predict")
    assert said(Agent(home, agent.folder, "s2"), "fix the totals") == ""


def test_a_guess_that_is_only_the_base_rate_is_scored_and_never_told(home, user, limbic):
    agent = agent_with(home, user, ["commit"])
    limbic("install", "--predict")
    assert said(agent, "make it blue") + said(agent, "commit") == ""
    assert scores(home) == [("commit", "commit", False)]
    assert "No guess has beaten its base rate" in limbic("profile", "--tables").out


def test_with_too_little_history_it_says_so_and_dream_catches_up(home, user, limbic):
    assert "too little history" in limbic("install", "--predict").err
    agent = agent_with(home, user, HABIT)
    dream(home)
    assert "tests" in said(agent, "fix the totals")
    assert said(Agent(home, repository(user / "blog"), "s2"), "fix the totals") == ""


def test_a_machines_prompt_gets_no_guess(home, user, limbic):
    agent = agent_with(home, user, HABIT)
    limbic("install", "--predict")
    assert said(agent, "<task-notification>fix failed: job 7</task-notification>") == ""
    said(agent, "hello")
    assert scores(home) == []
