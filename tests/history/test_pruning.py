import os
import subprocess
import time
from pathlib import Path

import pytest

from limbic_tui.core.hook_files.places import rescued_path
from limbic_tui.history.session_files import located, prune
from limbic_tui.hook.run import handle
from limbic_tui.model.exposure import Exposure

DAY = 24 * 60 * 60


def age(path, days):
    os.utime(path, (time.time() - days * DAY,) * 2)


@pytest.fixture
def start(home, user, limbic):
    """Starts a session in a repository, so many days ago."""
    subprocess.run(["git", "init", "-q", user / "shop"], check=True)
    limbic("add", "Be brief.")

    def started(session, days, source="startup"):
        event = {"hook_event_name": "SessionStart", "source": source, "session_id": session, "cwd": str(user / "shop")}
        handle(event, str(home.path), env=home.env, now=time.time() - days * DAY)
        age(home.path / "hook/sessions" / f"{session}.jsonl", days)

    return started


def files(home):
    return sorted(path.stem for path in (home.path / "hook/sessions").iterdir())


def test_a_file_goes_once_it_is_folded_in_and_past_resuming(home, limbic, start):
    start("old", 91)
    start("young", 89)
    prune(home)
    assert files(home) == ["old", "young"]
    limbic("replay")
    assert files(home) == ["young"]
    assert sorted(each.session for each in home.ledger.all(Exposure)) == sorted(located(home)) == ["old", "young"]


def test_a_session_that_is_resumed_after_pruning_is_counted_once(home, limbic, start):
    start("old", 200)
    limbic("replay")
    first = home.ledger.all(Exposure)
    start("old", 0, "resume")
    limbic("replay")
    assert home.ledger.all(Exposure) == first != []


def test_the_place_of_a_pruned_session_is_forgotten_with_it(home, limbic, start):
    start("old", 200)
    limbic("replay")
    assert limbic("forget", "--session", "old", "--yes").code == 0
    assert located(home) == {}


def test_what_was_rescued_and_never_taken_goes_after_a_day(home, limbic):
    stale, fresh = (Path(rescued_path(str(home.path), session)) for session in ("stale", "fresh"))
    stale.parent.mkdir(parents=True)
    for path, days in ((stale, 2), (fresh, 0)):
        path.write_text("{}")
        age(path, days)
    limbic("replay")
    assert list(stale.parent.iterdir()) == [fresh]
