"""Makes a home from an invented history, by the same steps that make a real one."""

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from limbic_tui.core.agent_table import DEFAULT, TABLE
from limbic_tui.demo.invent.history import History
from limbic_tui.demo.invent.script import load
from limbic_tui.dream.run import replay_and_dream
from limbic_tui.install import hooks
from limbic_tui.measure.backtest import count_new_checks
from limbic_tui.model import clock
from limbic_tui.model.errors import LimbicError
from limbic_tui.replay.run import retention_notice
from limbic_tui.store.files import cannot_write
from limbic_tui.store.home import Home

MARK = "DEMO.txt"
NOTICE = "This folder was made by `limbic demo`. Every session, project and rule in it is invented.\n"
# Whatever points at the person's own agents, settings or keys stays outside.
FOREIGN = ("ANTHROPIC", "OPENAI", "LIMBIC_", "XDG_", *(name.upper() for name in TABLE))


def demo_home(folder: Path, now: Callable[[], datetime] = clock.now) -> Home:
    """Lay the history out in an empty folder, ending yesterday, and read it. A finished demo is opened as it is."""
    outside = {name: value for name, value in os.environ.items() if not name.startswith(FOREIGN)}
    home = Home(outside | variables(folder), now)
    if (folder / MARK).is_file():
        return home
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise LimbicError(f"{folder} is not an empty folder.", "Name a new one for the demo.")
        Path(TABLE[DEFAULT].folder(home.env)).mkdir(parents=True)
        hooks.apply(home, hooks.plan(home))
        History(home, load()).live()
        replay_and_dream(home)
        count_new_checks(home)  # dream tries a new check on the latest sessions alone
        retention_notice(home)  # it would be about transcripts that nobody needs to keep
        (folder / MARK).write_text(NOTICE, encoding="utf-8")
    except OSError as error:
        raise cannot_write(folder, error) from error
    return home


def variables(folder: Path) -> dict[str, str]:
    """The environment in which every limbic command sees the demo and nothing else."""
    user = folder.absolute()
    return {
        "USERPROFILE" if os.name == "nt" else "HOME": str(user),
        "LIMBIC_HOME": str(user / ".limbic"),
        **{agent.base_variable: str(user / agent.base) for agent in TABLE.values()},
        "XDG_DATA_HOME": str(user / ".local" / "share"),
        "LIMBIC_DEMO": "1",
    }
