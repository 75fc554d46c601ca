import os

import pytest

from limbic_tui.deliver.publish import publish
from limbic_tui.deliver.settings import change_setting
from limbic_tui.hook import background
from tests.hook.conftest import agent
from tests.hook.driver import repository

__all__ = ["agent"]


@pytest.fixture(autouse=True)
def quick(home, monkeypatch):
    """No waiting for the disk, and no new process to rebuild the brief. Neither is the subject here."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    detach = background.detach

    def rebuild_here(call, arguments, wait=0):
        return bool(publish(home)) if arguments[0] == "brief" else detach(call, arguments, wait)

    monkeypatch.setattr(background, "detach", rebuild_here)


@pytest.fixture
def shop(user, monkeypatch):
    """A repository, which is also the working folder."""
    folder = repository(user / "shop")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def automatic(home):
    change_setting(home, "recall", True)
