"""A home in which the last release kept secrets is cleaned when it is opened, and works as it did.

`homes/format-1-with-secrets` was written by that release, from invented prompts.
"""

import shutil

import pytest
from msgspec.structs import replace

from limbic_tui.decide.identity.lineage import lineages
from limbic_tui.memory.hindsight.documents import document
from limbic_tui.memory.hindsight.queue import Bank, waiting
from limbic_tui.memory.meaning import VECTORS
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import Rule, miner_of, sealed
from limbic_tui.model.text import RECORD_LIMIT
from limbic_tui.propose.mining import lessons
from limbic_tui.store.forgotten import Forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.lineages import read_lineages
from limbic_tui.upkeep.migrations.missed_secrets import redact_home
from limbic_tui.upkeep.migrations.redacted import changed_fields, redacted_rule
from tests.hook.driver import Agent, decision
from tests.safety.frozen import HOMES, SHOP, thaw

SECRETS = ["falcon8n9x", "heron4k2v", "83920174", "stork7q3z", "9f8e7d6c5b4a", "crane5t8w"]
LAST_ADDED = "when-you-test-against-the-mail"


@pytest.fixture
def old(user):
    thaw(HOMES / "format-1-with-secrets", user)
    return Home()


def contents(home):
    return {path: path.read_bytes() for path in home.path.rglob("*") if path.is_file()}


def held(home):
    kept = b"\n".join(contents(home).values()).lower()
    return [secret for secret in SECRETS if secret.encode() in kept]


def test_no_file_holds_a_secret_after_the_first_command(old, limbic):
    (old.path / "cache").mkdir()
    (old.cache / VECTORS).write_bytes(b"made from Falcon8N9x")
    (old.path / "crash.log").write_text("ValueError: DB_PW=Heron4K2v\n")
    (old.path / "rules/broken.md").write_text("No header.\n\n## Evidence\n\n- 2026-03-02 `e1` DB_PW=Heron4K2v\n")
    (old.path / "hook/rescued").mkdir(exist_ok=True)
    (rescued := old.path / "hook/rescued/a.json").write_text('{"version":1,"lines":["- Use DB_PW=Heron4K2v"]}')
    assert held(old) == SECRETS
    limbic("rules")
    assert held(old) == []
    assert (old.path / "rules/broken.md").read_text().endswith("- 2026-03-02 `e1` DB_PW=[redacted]\n")
    assert rescued.read_text() == '{"version":1,"lines":["- Use DB_PW=[redacted]"]}'
    assert old.damaged() == []


def test_ids_seals_and_lineages_stay(old, limbic):
    def standing(home, known):
        records = sorted((table, row["id"]) for table, row in home.ledger.rows())
        rules = {rule.id: (rule.status, miner_of(rule), rule.evidence_ids) for rule in home.rules.all()}
        return records, rules, {id: (line.names, line.changed) for id, line in known.rules.items()}

    before = standing(old, read_lineages(old))
    assert any(miner for _, miner, _ in before[1].values())
    limbic("rules")
    assert standing(Home(), lineages(Home())) == before


def test_undo_and_redo_work_and_bring_no_secret_back(old, limbic):
    assert limbic("undo", "--json").json["rules"] == [LAST_ADDED]
    assert limbic("undo", "--redo").code == 0
    assert old.rules.get(LAST_ADDED).text.endswith("SMTP_PASSWORD_DEV=[redacted]")
    assert held(old) == []


def test_running_sessions_keep_their_arms(old, limbic):
    limbic("rules")
    told = {name: decision(Agent(old, SHOP, name, coin=None).bash("make clean"))[0] for name in ("given", "held")}
    assert told == {"given": "deny", "held": None}


def test_a_second_run_changes_nothing(old, limbic):
    limbic("rules")
    once = contents(old)
    redact_home(Home())
    assert contents(old) == once


def test_a_hindsight_bank_is_due_the_clean_memory_under_the_same_id(old, limbic):
    [memory] = [each for each in old.ledger.all(Memory) if "API_KEY_PROD" in each.text]
    sent = replace(document(memory), text=memory.text)
    limbic("rules")
    confirmed = {"shop": Bank({sent.id: sent.digest})}
    queue = waiting(Home().ledger.all(Memory), [], Forgotten(), {memory.project: "shop"}, confirmed, {})
    assert {each.id: each.text for _, each in queue.retains}[sent.id] == "Staging deploys need API_KEY_PROD=[redacted]"


def test_a_backup_stays_as_it_was(old, limbic):
    (old.path / "backups").mkdir()
    (backup := old.path / "backups/settings.json").write_text('{"DB_PW": "Heron4K2v"}')
    limbic("rules")
    assert backup.read_text() == '{"DB_PW": "Heron4K2v"}'


@pytest.mark.parametrize("into_empty_home", [True, False])
def test_an_old_pack_is_cleaned_as_it_is_merged(old, limbic, into_empty_home):
    def not_mined_anew(home):
        return {rule.id: miner_of(rule) for rule in home.rules.all() if miner_of(rule) != lessons.MINER}

    miners = not_mined_anew(old)
    if into_empty_home:
        shutil.rmtree(old.path)
    assert limbic("merge", "home.limbic").code == 0
    assert not_mined_anew(Home()) == miners
    assert held(old) == []


def test_a_check_with_a_secret_is_dropped_from_a_proposal_and_kept_in_a_persons_rule():
    rule = Rule(id="a", text="Do not.", level="guard", check={"kind": "command", "never": ["DB_PW=Heron4K2v make"]})
    assert redacted_rule(rule) == rule
    proposal = redacted_rule(sealed(rule, "local"))
    assert (proposal.check, proposal.level, miner_of(proposal)) == (None, "note", "local")


def test_a_step_or_a_name_with_a_secret_is_left_out():
    rule = Rule(id="a", text="Do not.", must_fire=("run DB_PW=Heron4K2v make", "run make"))
    assert redacted_rule(rule).must_fire == ("run make",)
    assert changed_fields("courses", {"names": ["make test", "DB_PW=Heron4K2v make"]}) == {"names": ("make test",)}


def test_a_record_stays_within_its_limit():
    fields = changed_fields("events", {"text": "DB_PW=abc " * 28, "step": "ran the whole suite"})
    assert len(fields["text"] + fields["step"]) <= RECORD_LIMIT
    assert "abc" not in fields["text"]
