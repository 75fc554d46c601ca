import pytest

from tests.bank.mock import Mock
from tests.bank.people import Person


@pytest.fixture
def mock():
    server = Mock()
    yield server
    server.stop()


@pytest.fixture
def person(mock, tmp_path):
    return Person(tmp_path, "a", mock.url)
