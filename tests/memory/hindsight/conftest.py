import pytest

from tests.memory.hindsight.people import Person


@pytest.fixture
def person(mock, tmp_path):
    return Person(tmp_path, "a", mock.url)
