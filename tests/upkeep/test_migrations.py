import gzip
import json

import pytest

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import miner_of
from limbic_tui.store import home as home_module
from limbic_tui.store.documents import FORMAT
from limbic_tui.store.journal import read_journal
from limbic_tui.store.pack import read_pack
from limbic_tui.upkeep import migrations
from limbic_tui.upkeep.migrations import Step, migrate_pack
from limbic_tui.upkeep.opening import opened
from tests.safety.frozen import HOMES, thaw


@pytest.fixture
def old(user, home):
    thaw(HOMES / "format-1", user)
    return home


def journalled(home):
    changes = [change for entry in read_journal(home).done for change in entry.rules]
    return [rule for change in changes for rule in (change.before, change.after) if rule]


def with_own_state(home):
    """Gives the last decision of a format-1 journal the state that its release kept in `extra`."""
    path = home.path / "state/journal.json"
    stored = json.loads(path.read_text())
    stored["data"]["done"][-1]["rules"][0]["after"]["extra"] = {"file": "/w/CLAUDE.md", "ticket": "AB-12"}
    path.write_text(json.dumps(stored))


def test_opening_types_the_state_in_the_journal_and_leaves_rule_files_alone(old):
    with_own_state(old)
    files = {path: path.read_bytes() for path in old.rules.folder.iterdir()}
    assert (old.format(), opened(old).format()) == (1, FORMAT)
    last = journalled(old)[-1]
    assert (last.graduated_to, last.extra) == ("/w/CLAUDE.md", {"ticket": "AB-12"})
    assert {path: path.read_bytes() for path in files} == files


def test_a_proposal_that_format_1_sealed_is_still_its_miners(old):
    miners = {miner_of(rule) for rule in opened(old).rules.all() if rule.status == "proposed"}
    assert miners == {"lessons", "strategy", "memory"}


def test_a_migration_that_is_cut_short_runs_again_and_a_finished_one_does_not(old, monkeypatch):
    def killed(home):
        raise KeyboardInterrupt

    with_own_state(old)
    steps, ran = migrations.STEPS, []
    monkeypatch.setattr(migrations, "STEPS", [*steps, Step(FORMAT, home=killed)])
    with pytest.raises(KeyboardInterrupt):
        opened(old)
    once = journalled(old)
    assert old.format() == 1
    monkeypatch.setattr(migrations, "STEPS", [*steps, Step(FORMAT, home=ran.append)])
    opened(opened(old))
    assert (journalled(old), ran, old.format()) == (once, [old], FORMAT)


def test_a_home_whose_mark_is_lost_is_migrated(old):
    with_own_state(old)
    (old.path / "state/home.json").unlink()
    assert journalled(opened(old))[-1].graduated_to == "/w/CLAUDE.md"


def test_a_new_home_needs_no_migration(home):
    assert not opened(home).path.exists()
    home.save("anything", 1)
    assert home.format() == FORMAT


def test_a_home_that_cannot_be_written_to_is_read_as_it_is(old, limbic, monkeypatch):
    def refuse(folder):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(home_module, "make_private", refuse)
        listed = limbic("rules", "--all", "--json")
        assert (listed.code, old.format()) == (0, 1)
    assert listed.json == limbic("rules", "--all", "--json").json


def test_a_step_that_fails_for_another_reason_is_reported(old, monkeypatch):
    def failing(home):
        raise LimbicError("It is damaged.")

    monkeypatch.setattr(migrations, "STEPS", [Step(FORMAT, home=failing)])
    with pytest.raises(LimbicError, match="damaged"):
        opened(old)


def test_only_a_pack_of_an_earlier_format_is_migrated_as_it_is_read(old, user, monkeypatch):
    monkeypatch.setattr(migrations, "STEPS", [Step(FORMAT, pack=lambda data: data["rules"].clear())])
    path = user / "home.limbic"
    assert read_pack(path, migrate_pack).rules == []
    data = json.loads(gzip.decompress(path.read_bytes()))
    path.write_bytes(gzip.compress(json.dumps(data | {"version": FORMAT}).encode()))
    assert len(read_pack(path, migrate_pack).rules) == len(data["rules"]) > 0


def test_the_json_field_extra_still_has_limbics_own_keys(old, limbic):
    path = old.rules.path("never-run-make-clean")
    path.write_text(path.read_text().replace("version: 1\n", "version: 1\nshared: clean 0a1b\nticket: AB-12\n"))
    shown = limbic("efficacy", "never-run-make-clean", "--stop", "--json").json
    assert shown["extra"] == {"shared": "clean 0a1b", "ticket": "AB-12"}
