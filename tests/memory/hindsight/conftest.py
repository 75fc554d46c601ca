import os

import pytest

from tests.memory.hindsight.mock import Mock
from tests.memory.hindsight.people import Person


@pytest.fixture
def mock(monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)  # the client would read every certificate for each request
    server = Mock()
    yield server
    server.stop()


@pytest.fixture
def person(mock, tmp_path):
    return Person(tmp_path, "a", mock.url)
