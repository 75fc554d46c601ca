import gzip
import itertools
import json
import os
import shutil
import subprocess

import pytest

from limbic_tui.hook.run import handle
from limbic_tui.model.errors import LimbicError
from limbic_tui.service import rules
from limbic_tui.service.decisions import undo
from limbic_tui.service.efficacy import efficacy
from limbic_tui.service.events import events
from limbic_tui.service.forget import forget
from limbic_tui.service.merge import merge
from limbic_tui.service.pack import pack
from limbic_tui.service.projects import projects
from limbic_tui.service.relabel import relabel
from limbic_tui.service.replay import replay
from limbic_tui.store.home import Home
from tests.builders import Chat


class Machine:
    """A home, and a clone of one repository at a path of its own."""

    def __init__(self, root, name):
        self.folder, self.file = root / name / "code" / f"shop-{name}", root / f"{name}.limbic"
        subprocess.run(["git", "clone", "-q", root / "origin", self.folder], check=True)
        self.home = Home({**os.environ, "LIMBIC_HOME": str(root / name / "home")})

    def work(self, number):
        """A session through the real hook and replay, in which the agent uses npm only when it was not told."""
        chat = Chat(f"session-{number}", self.folder, day=number)
        start = {"hook_event_name": "SessionStart", "source": "startup", "session_id": chat.id, "cwd": chat.cwd}
        draw = 0.0 if number % 2 else 0.99
        told = handle(start, str(self.home.path), env=self.home.env, now=chat.now.timestamp(), draw=lambda *_: draw)
        chat.prompt(f"add package {number}").command("pnpm add x" if told else "npm install x").reply("Added.")
        replay(self.home, transcript=chat.save())
        return chat

    def packed(self):
        pack(self.home, self.file)
        return self.file

    def state(self):
        verdicts = [
            (r.verdict, r.given.sessions, r.given.missed, r.held.sessions, r.held.missed)
            for r in efficacy(self.home).rules
        ]
        held = sorted((rule.text, rule.status, rule.level) for rule in self.home.rules.all())
        return verdicts, held, [(e.id, e.label, e.chain) for e in events(self.home)], len(projects(self.home))


@pytest.fixture
def machine(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path / "origin"], check=True)
    subprocess.run(["git", "-C", tmp_path / "origin", "commit", "-q", "--allow-empty", "-m", "start"], check=True)

    def make(name):
        made = Machine(tmp_path, name)
        made.rule = rules.add(made.home, "Never run `npm`; use `pnpm`", str(made.folder), holdout=0.5)
        return made

    return make


def test_a_merged_pair_gives_the_verdicts_of_one_home_that_saw_it_all(machine):
    a, b, whole = machine("a"), machine("b"), machine("whole")
    for number in range(28):
        (a if number % 4 < 2 else b).work(number)
        whole.work(number)
    assert whole.state()[0] == [("graduate", 14, 0, 14, 14)] != a.state()[0]
    first, second = a.packed(), b.packed()
    merge(a.home, second)
    merge(b.home, first)
    assert a.state() == b.state() == whole.state()
    assert merge(a.home, second).records == merge(a.home, b.packed()).records == {}


def test_order_and_repeats_do_not_matter(machine, tmp_path):
    a, b, c = machine("a"), machine("b"), machine("c")
    chats = [one.work(number) for number, one in enumerate((a, b, c, a))]
    merge(b.home, a.packed())
    relabel(a.home, chats[0].prompt_ids[0], "challenge")
    relabel(b.home, chats[0].prompt_ids[0], "correction")
    forget(b.home, chats[3].id)
    rules.add(c.home, "Be brief.")
    rules.reject(c.home, c.rule.id)
    packs, states = [one.packed() for one in (a, b, c)], []
    for order in itertools.permutations(packs):
        shutil.rmtree(tmp_path / "fresh", ignore_errors=True)
        fresh = Machine(tmp_path, "fresh")
        for file in (*order, order[0]):
            merge(fresh.home, file)
        states.append(fresh.state())
    assert states == [states[0]] * 6
    assert [status for _, status, _ in states[0][1]] == ["accepted", "retired"]
    assert [label for _, label, _ in states[0][2]] == ["correction", "neutral", "neutral"]


def test_an_old_pack_does_not_reverse_a_later_decision(machine):
    a, b = machine("a"), machine("b")
    merge(a.home, b.packed())
    rules.reject(a.home, a.rule.id)
    assert merge(a.home, b.file).rules == []
    assert merge(b.home, a.packed()).rules == [b.rule.id]
    undo(b.home)
    assert b.home.rules.get(b.rule.id).status == "accepted"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-9],
        lambda data: b"not a pack",
        lambda data: gzip.compress(json.dumps(json.loads(gzip.decompress(data)) | {"version": 9}).encode()),
        lambda data: gzip.compress(gzip.decompress(data).replace(b'"id":"never', b'"id":"../never')),
        lambda data: gzip.compress(gzip.decompress(data).replace(b'"prompts":1', b'"prompts":"x"')),
    ],
)
def test_a_bad_pack_changes_nothing(machine, home, spoil):
    a = machine("a")
    a.work(0)
    a.file.write_bytes(spoil(a.packed().read_bytes()))
    with pytest.raises(LimbicError, match=r"a\.limbic"):
        merge(home, a.file)
    assert not home.path.exists()
