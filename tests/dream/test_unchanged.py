from datetime import timedelta

import pytest
from msgspec.structs import replace

from limbic_tui.decide import rules
from limbic_tui.deliver.settings import change_setting
from limbic_tui.dream import unchanged
from limbic_tui.dream.local import dream
from limbic_tui.dream.run import replay_and_dream
from limbic_tui.dream.unchanged import LAST_DREAM
from limbic_tui.model.event import Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import Rule
from limbic_tui.replay.relabel import relabel
from limbic_tui.replay.run import retention_notice
from limbic_tui.upkeep.forget import forget
from tests.builders import Chat


def save_session(home, day):
    chat = Chat(day=day, cwd=str(home.path.parent / "shop"))
    chat.prompt("no, use pnpm, not npm").reply("Sorry.").prompt("bump the version and tag the release").save()


@pytest.fixture
def dreams(home, user, monkeypatch):
    """Lists the dreams that run after a first one."""
    (user / "shop" / "src").mkdir(parents=True)
    (user / "shop" / "src" / "cart.py").touch()
    fact = Rule(id="cart", text="Prices are in src/cart.py.", kind="fact", status="accepted", scope=str(user / "shop"))
    home.rules.write(fact)
    for day in range(3):
        save_session(home, day)
    assert replay_and_dream(home).dreamed.new
    ran = []
    monkeypatch.setattr(unchanged, "dream", lambda *arguments: ran.append(dream(*arguments)) or ran[-1])
    return ran


def proposal(home):
    return next(rule for rule in home.rules.all() if rule.status == "proposed")


def test_with_nothing_new_it_says_what_a_dream_would_and_runs_none(home, dreams):
    assert retention_notice(home)
    spared = replay_and_dream(home).dreamed
    assert not dreams and spared.requests
    assert spared == dream(home)


CHANGES = {
    "a session": lambda home: save_session(home, 5),
    "a decision": lambda home: rules.reject(home, proposal(home).id),
    "a rule's file": lambda home: home.rules.write(replace(proposal(home), text="Use bun.")),
    "a deleted proposal": lambda home: home.rules.delete(proposal(home).id),
    "a label": lambda home: relabel(home, home.ledger.all(Event)[0].id, "neutral"),
    "a setting": lambda home: change_setting(home, "recall", True),
    "an instruction file": lambda home: (home.path.parent / "shop" / "CLAUDE.md").write_text("- Never run npm.\n"),
    "a file that a fact names": lambda home: (home.path.parent / "shop" / "src" / "cart.py").unlink(),
    "the day": lambda home: setattr(home, "now", lambda later=home.now() + timedelta(days=1): later),  # noqa: B008
    "its own note": lambda home: (home.cache / LAST_DREAM).write_text("{"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_of_anything_that_it_reads_brings_one_dream(home, dreams, change):
    CHANGES[change](home)
    replay_and_dream(home)
    replay_and_dream(home)
    assert len(dreams) == 1


def test_a_decision_made_during_a_dream_brings_another(home, dreams):
    save_session(home, 5)
    replay_and_dream(home, Progress(lambda stage, *_: stage == "Writing proposals" and rules.reject(home, "cart")))
    replay_and_dream(home)
    assert len(dreams) == 2


def test_a_cancelled_dream_is_made_up_for(home, dreams):
    save_session(home, 5)
    progress = Progress(lambda stage, *_: stage == "Finding repeats" and progress.cancel())
    replay_and_dream(home, progress)
    replay_and_dream(home)
    assert len(dreams) == 2


def test_forgetting_deletes_the_note(home, dreams):
    forget(home, home.ledger.all(Event)[0].id)
    assert not (home.cache / LAST_DREAM).exists()
