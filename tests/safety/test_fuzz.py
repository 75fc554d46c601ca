"""Damage anywhere in any file that limbic reads gives a result or a named cause, and never a crash."""

import gzip
import os
import random
import re
import shutil

import pytest

from limbic_tui.cli.main import BUG
from limbic_tui.store.documents import FORMAT
from tests.hook.driver import Agent
from tests.safety.frozen import HOMES, thaw
from tests.safety.life import restore
from tests.systems import slow_except

ROUNDS = int(os.environ.get("LIMBIC_TEST_FUZZ_ROUNDS", "4"))
NOISE = [b"", b"\0", b"\xff", b"null", b"[]", b"{}", b"-1", b"1e999", b'""', b'"\\ud83e"', b"\n---\n", b"[" * 3000]
OWN = {
    ".claude/settings.json": '{"env": {}, "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "x"}]}]}}',
    ".claude/CLAUDE.md": "# Mine\n\n## Commits\n\n- Never run `git push --force`.\n- Do not edit `gen/`.\n",
    ".limbic/ledger.jsonl": '{"ts": "2026-01-05T10:00:00Z", "sessionId": "a", "label": "correction", "text": "no"}\n',
    ".limbic/rules/old.md": "---\nstatus: accepted\nsignature: old\nscope: global\n---\n## Proposed rule\nBe old.\n",
}
DAILY = [["replay", "--dream"], ["status"], ["efficacy"], ["undo"]]
READERS = {
    ".claude/settings.json": [["install", "--write", "--yes"], ["install", "--check"], ["uninstall", "--yes"]],
    ".claude/CLAUDE.md": [["curate"], ["install", "--remind"], ["graduate", "keep-commits-small"]],
    ".limbic/ledger.jsonl": DAILY,
    ".limbic/config.toml": [["config", "holdout", "0.5"], ["status"]],
    ".limbic/rules/*": DAILY,
    ".limbic/state/*": DAILY,
    ".limbic/ledger/*": [*DAILY, ["recall", "prices", "--all"], ["audit"], ["stats"]],
    ".limbic/hook/sessions/*": DAILY,
    "pack.json": [["merge", "home.limbic"], ["status"]],
}


def damaged(data, chance):
    """Half of the time one value is replaced, which leaves the syntax whole."""
    values = list(re.finditer(rb'(?<=[:=]) ?("[^"]*"|[\w.]+|\[[^\[\]]*\])', data))
    start = chance.randrange(len(data))
    start, end = (
        chance.choice(values).span(1) if values and chance.random() < 0.5 else (start, start + chance.randrange(9))
    )
    return data[:start] + chance.choice(NOISE) + data[end:]


@pytest.mark.parametrize("pattern", slow_except(READERS, ".limbic/config.toml", ".claude/settings.json"))
def test_damage_never_crashes_a_command(pattern, user, limbic, tmp_path):
    thaw(HOMES / f"format-{FORMAT}", user)
    shutil.copytree(user / "transcripts", user / ".claude/projects/-w-shop")
    for name, text in OWN.items():
        (user / name).write_text(text)
    copy, crashes = shutil.copytree(user, tmp_path / "copy"), set()
    for seed in range(ROUNDS):
        restore(copy, user)
        chance = random.Random(f"{pattern} {seed}")
        path = chance.choice(sorted(user.glob(pattern)))
        path.write_bytes(damaged(path.read_bytes(), chance))
        (user / "home.limbic").write_bytes(gzip.compress((user / "pack.json").read_bytes()))
        if any(limbic(*args).code == BUG for args in READERS[pattern]):
            crashes.add((user / ".limbic/crash.log").read_text()[-500:])
    assert not crashes, "\n".join(crashes)


def test_a_folder_whose_name_is_not_utf8_is_named_and_stops_no_replay(home, user, limbic):
    folder = user / "caf\udce9"
    assert "not plain UTF-8" in limbic("add", "Be brief.", "--project", folder).err
    limbic("add", "Be brief.")
    Agent(home, folder).start()
    assert limbic("replay", "--json").json["exposures"] == 1
