import pytest

from tests.hook.driver import Agent, repository


@pytest.fixture
def shop(user):
    return repository(user / "shop")


@pytest.fixture
def agent(home, shop):
    return Agent(home, shop)
