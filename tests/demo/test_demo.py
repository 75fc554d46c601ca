from datetime import UTC, datetime
from pathlib import Path

import pytest

from limbic_tui.decide.rules import rules
from limbic_tui.demo.home import demo_home
from limbic_tui.history.stops import stops
from limbic_tui.insight.stats import stats
from limbic_tui.measure.efficacy import efficacy
from limbic_tui.upkeep.status import status

NOW = datetime(2026, 6, 10, 12, tzinfo=UTC)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return demo_home(tmp_path_factory.mktemp("demo"), lambda: NOW)


def test_every_verdict_shows(demo):
    verdicts = {report.text.split()[0]: report.verdict for report in efficacy(demo).rules}
    assert [verdicts[word] for word in ("Run", "Do", "Write", "Add")] == ["graduate", "revise", "check", "keep"]
    assert len(stops(demo)) >= 3


def test_dream_finds_the_lessons_that_were_planted(demo):
    proposed = " ".join(rule.text for rule in rules(demo) if rule.status == "proposed").lower()
    assert all(word in proposed for word in ("pnpm", "migration", "co-author"))


def test_requests_that_correct_nothing_are_found_among_the_noise(demo):
    cards = [rule for rule in rules(demo) if rule.status == "proposed" and rule.is_repeat and not rule.weak]
    [changelog], [chore] = ([card for card in cards if word in card.text] for word in ("CHANGELOG", "pondbot"))
    assert changelog.text.startswith("Add") and len(changelog.opposed) == 1 and chore.is_shortcut
    assert any("cargo clippy laufen" in card.text for card in cards)
    assert not any(word in card.text.lower() for card in cards for word in ("continue", "sepa ", "traceback"))
    assert stats(demo).retyping[0].text == "Regenerate the spec with `make openapi`."


def test_it_is_marked_and_has_nothing_of_the_persons(demo):
    assert demo.env["LIMBIC_DEMO"] and not [name for name in demo.env if name.startswith("ANTHROPIC")]
    assert status(demo).projects == 3 and status(demo).hooks[0].installed


def test_a_kept_demo_opens_again_as_it_is(demo):
    assert rules(demo_home(demo.path.parent)) == rules(demo)


def test_without_a_terminal_it_prints_a_summary_and_leaves_nothing(limbic, user, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    ran = limbic("demo")
    assert ran.code == 0 and "invented history" in ran.out and "graduate" in ran.out
    assert list(tmp_path.rglob("*")) == [user]


def test_keep_leaves_it_on_disk_and_says_how_to_use_it(limbic, tmp_path):
    shown = limbic("demo", "--keep", tmp_path / "kept", "--json").json
    assert shown["demo"] and shown["sessions"] > 100 and shown["proposals"]
    assert Path(shown["environment"]["LIMBIC_HOME"], "rules").is_dir()


def test_a_folder_that_holds_something_is_refused(limbic, user):
    (user / "notes.txt").touch()
    ran = limbic("demo", "--keep", user)
    assert ran.code == 1 and "not an empty folder" in ran.err
    assert [path.name for path in user.iterdir()] == ["notes.txt"]
