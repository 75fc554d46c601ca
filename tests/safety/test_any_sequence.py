"""Random commands, kills, merges and undos on two machines. `LIMBIC_TEST_EXAMPLES` makes the run longer."""

import io
import json
import os
import tempfile
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from msgspec.structs import replace

from limbic_tui.cli.main import run
from limbic_tui.model.rule import Rule
from limbic_tui.store.home import Home
from tests.systems import slow_except

SENTENCES = {"never-run-npm": "Never run `npm`.", "be-brief": "Be brief."}
COMMANDS = (
    "accept ID", "accept ID --level guard", "accept ID --level remind", "accept ID --holdout 0.3", "reject ID",
    "retest ID --holdout 0.4 --write --yes", "graduate ID --write --yes", "install --write --yes", "uninstall --yes",
    "add Smile.",
)  # fmt: skip
EDITED = ("text", "status", "level", "holdout", "notes", "kind")
machines, ids = st.sampled_from("ab"), st.sampled_from(list(SENTENCES))
kills = st.none() | st.integers(0, 8)  # how many writes succeed


class Killed(BaseException):
    """No handler of limbic's catches it."""


@contextmanager
def killed_after(writes):
    left = [writes]

    def mortal(write):
        def call(*args, **options):
            left[0] -= 1
            if left[0] < 0:
                raise Killed
            return write(*args, **options)

        return call

    with patch("os.replace", mortal(os.replace)), patch("os.unlink", mortal(os.unlink)):
        yield


class Machine:
    def __init__(self, folder):
        self.folder, self.file = folder, folder.with_suffix(".limbic")
        self.env = {"LIMBIC_HOME": str(folder / "home"), "CLAUDE_CONFIG_DIR": str(folder / "claude")}
        self.home = Home({**os.environ, **self.env})
        self.undoable = []  # what each undo must restore
        self.unsent = {}  # the edits that the other machine has not heard of, by rule and field

    def run(self, *args, kill=None):
        """The exit code and the output, of a second run if the first was killed."""
        args = [*map(str, args), "--json"]
        with patch.dict(os.environ, self.env), redirect_stdout(out := io.StringIO()):
            try:
                with killed_after(float("inf") if kill is None else kill):
                    code = run(args)
            except Killed:
                code = run(args)
        assert code in (0, 1)
        return code, out.getvalue()

    def rules(self):
        return {rule.id: rule for rule in self.home.rules.all()}

    def state(self):
        return self.rules(), {file.name: file.read_bytes() for file in (self.folder / "claude").glob("[!.]*.*")}

    def decide(self, *args, kill):
        before = self.state()
        _, out = self.run(*args, kill=kill)
        if self.state() != before:
            self.undoable.append(before)
        return out

    def note_edits(self, before):
        for id, new in self.rules().items():
            changed = [name for name in EDITED if id in before and getattr(new, name) != getattr(before[id], name)]
            self.unsent |= {(id, name): getattr(new, name) for name in changed}

    def packed(self):
        assert self.run("pack", self.file)[0] == 0
        return self.file


class TwoMachines(RuleBasedStateMachine):
    @initialize(status=st.sampled_from(["proposed", "accepted"]))
    def begin(self, status):
        self.root = Path(tempfile.mkdtemp(dir=os.getcwd()))
        self.machines = {name: Machine(self.root / name) for name in "ab"}
        first, second = self.machines.values()
        for id, text in SENTENCES.items():
            check = {"kind": "command", "never": ["npm"]} if "npm" in id else None
            first.home.rules.write(Rule(id=id, text=text, status=status, check=check))
        second.decide("merge", first.packed(), kill=None)

    @rule(name=machines, command=st.sampled_from(COMMANDS), id=ids, kill=kills, undone=st.booleans())
    def command(self, name, command, id, kill, undone):
        machine = self.machines[name]
        before = machine.rules()
        machine.decide(*command.replace("ID", id).split(), kill=kill)
        machine.note_edits(before)
        if undone:
            self.undo(name, None, False)

    @rule(name=machines, id=ids, field=st.sampled_from(["notes", "text", "kind"]), number=st.integers(1, 3))
    def edit_by_hand(self, name, id, field, number):
        machine = self.machines[name]
        before = machine.rules()
        if id not in before:
            return
        value = {"notes": f"Note {number}.", "text": SENTENCES[id] + "!" * number, "kind": "fact"}[field]
        machine.home.rules.write(replace(before[id], **{field: value}))
        machine.note_edits(before)
        machine.undoable.clear()  # undo refuses to overwrite an edit by hand

    @rule(name=machines, kill=kills, redone=st.booleans())
    def undo(self, name, kill, redone):
        machine = self.machines[name]
        if not machine.undoable:
            return
        before = machine.state()
        assert machine.run("undo", kill=kill)[0] == 0
        assert machine.state() == machine.undoable.pop()
        machine.unsent.clear()
        if redone:
            machine.decide("undo", "--redo", kill=kill)
            assert machine.state() == before

    @rule(names=st.permutations("ab"), kill=kills)
    def merge(self, names, kill):
        ours, theirs = (self.machines[name] for name in names)
        lost = json.loads(ours.decide("merge", theirs.packed(), kill=kill))["not_kept"]
        merged = ours.rules()
        for machine in (ours, theirs):
            for (id, field), value in list(machine.unsent.items()):
                if getattr(merged[id], field) != value:
                    named = [each for each in lost if each["rule"] == id and field in each["part"]]
                    assert [each["here"] for each in named] == [machine is ours]
                    del machine.unsent[id, field]
        theirs.unsent.clear()

    def teardown(self):
        if not hasattr(self, "machines"):
            return
        a, b = self.machines.values()
        first, second = a.packed(), b.packed()
        x, y = Machine(self.root / "x"), Machine(self.root / "y")
        for machine, files in ((a, [second]), (b, [first]), (x, [first, second]), (y, [second, first])):
            for file in files:
                assert machine.run("merge", file)[0] == 0
        assert a.rules() == b.rules() == x.rules() == y.rules()


@pytest.mark.parametrize("examples", slow_except([3, int(os.environ.get("LIMBIC_TEST_EXAMPLES", "25"))], 3))
def test_undo_takes_back_one_command_and_merges_keep_every_edit_or_name_it(examples):
    run_state_machine_as_test(TwoMachines, settings=settings(max_examples=examples, stateful_step_count=20))
