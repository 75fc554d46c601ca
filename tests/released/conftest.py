import pytest


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    """The stand-in servers are on loopback."""
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.setenv(name, "127.0.0.1")
