"""Freezes a small invented home in today's format: `python -m tests.safety.frozen`.

A folder under `homes/` never changes after its format is released. Until then, delete it and run this again.
"""

import contextlib
import gzip
import io
import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from limbic_tui.cli.main import run
from limbic_tui.store.documents import FORMAT
from limbic_tui.store.home import Home
from tests.builders import Chat
from tests.conftest import FOREIGN
from tests.hook.driver import HELD, Agent
from tests.oracle.fake import fake_model, plainest
from tests.oracle.served import sensible

HOMES = Path(__file__).parent / "homes"
USER = "/home/demo"  # stands in the frozen files for the folder that held the home
SHOP = Path("/w/shop")


def thaw(frozen, user):
    """Puts a frozen home, with the files around it, into a person's folder."""
    _copy(frozen, user, USER, user.as_posix())
    (user / "limbic").rename(user / ".limbic")
    (user / "home.limbic").write_bytes(gzip.compress((user / "pack.json").read_bytes()))


def _copy(source, target, old, new):
    for path in source.rglob("*"):
        if path.is_file():
            (copy := target / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def _limbic(*args):
    assert run(args) == 0, args


def _session(day):
    chat = Chat(f"session-{day}", SHOP, day=day).prompt("We decided to keep prices in whole cents. Add a date picker.")
    chat.command("npm install dayjs").edit(f"{SHOP}/src/cart.js", "x").command("pnpm test", "1 failed", fails=True)
    chat.edit(f"{SHOP}/src/tax.js", "y").command("pnpm test").reply("Added.")
    return chat.prompt("no, use pnpm, not npm").command("pnpm add dayjs").reply("Switched.").prompt("ありがとう")


def _live(patch):
    chats = [_session(day) for day in (0, 1, 40)]
    for chat in chats:
        chat.save()
    fake_model(patch, lambda item, request: (sensible if "prompt" in item else plainest)(item, request))
    _limbic("replay", "--llm", "--no-dream")
    _limbic("dream")
    _limbic("config", "recall", "on")
    _limbic("add", "Never run `make clean`", "--level", "guard", "--holdout", "0.2")
    _limbic("install", "--predict")
    _limbic("add", "Be brief.")
    _limbic("retain", "Staging deploys need the VPN", "--project", str(SHOP))
    _limbic("relabel", chats[0].prompt_ids[2], "neutral")
    _limbic("forget", chats[1].prompt_ids[2])
    _limbic("reject", "be-brief")
    for agent in (Agent(Home(), SHOP, "given"), Agent(Home(), SHOP, "held", coin=HELD)):
        agent.start()
        agent.send("UserPromptSubmit", prompt="why do staging deploys fail without the VPN?")
        agent.bash("make clean")
    _limbic("replay")
    _limbic("eval", "--runs", "1")
    _limbic("add", "Keep commits small.")
    _limbic("pack", "home.limbic")


def freeze(target):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        user, kept = Path(folder) / "user", Path(folder) / "kept"
        user.mkdir()
        for name in [name for name in os.environ if name.startswith(FOREIGN)]:
            patch.delenv(name)
        patch.setenv("HOME", str(user))
        patch.chdir(user)
        _live(patch)
        # `launch` names this installation, and is written again by every other.
        shutil.copytree(user / ".limbic", kept / "limbic", ignore=shutil.ignore_patterns("*lock", "launch"))
        (kept / "pack.json").write_bytes(gzip.decompress((user / "home.limbic").read_bytes()))
        shutil.copytree(user / ".claude/projects/-w-shop", kept / "transcripts")
        _copy(kept, target, str(user), USER)
        shown = {command: json.loads(_printed(command)) for command in ("events --all", "rules --all", "config")}
        (target / "shown.json").write_text(json.dumps(shown, indent=1) + "\n")


def _printed(command):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        _limbic(*command.split(), "--json")
    return out.getvalue()


if __name__ == "__main__":
    if (HOMES / f"format-{FORMAT}").exists():
        raise SystemExit(f"Format {FORMAT} is frozen already.")
    freeze(HOMES / f"format-{FORMAT}")
