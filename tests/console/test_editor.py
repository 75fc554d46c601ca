"""The rule editor."""

import sys
from contextlib import nullcontext

import pytest
from msgspec.structs import replace

from limbic_tui.decide import rules
from limbic_tui.model.rule import Rule
from tests.oracle.fake import fake_model

pytestmark = pytest.mark.usefixtures("proposals")


async def focus(ui, id):
    for _ in range(10):
        if ui.app.focused.id == id:
            return
        await ui.press("tab")
    raise AssertionError(f"tab never reached {id}")


async def test_saving_writes_the_fields_and_never_accepts(console, home):
    async with console((80, 24)) as ui:
        await ui.press("e")
        assert "3 of 3" in ui.page
        await ui.type(" Really, a quarter.")
        await focus(ui, "level")
        await ui.press("enter", "down", "enter", "tab")
        await ui.type("1/4")
        assert "3 of 4 new sessions" in " ".join(line.draw(400)[0].plain for line in ui.app.screen._preview.page)
        await ui.press("ctrl+s")
    rule = home.rules.get("use-uv")
    assert (rule.text, rule.level, rule.holdout, rule.status) == (
        "Use uv, never pip. Really, a quarter.",
        "remind",
        0.25,
        "proposed",
    )


async def test_escape_asks_only_if_something_changed(console, home, proposals):
    async with console() as ui:
        await ui.press("e", "escape")
        assert "Edit use-uv" not in ui.screen
        await ui.press("e", "x", "escape")
        assert "Discard your changes?" in ui.screen
        await ui.press("escape")
        assert "never pip.x" in ui.screen
        await ui.press("escape", "y")
        assert len(ui.app.screen_stack) == 1
    assert home.rules.get("use-uv") == proposals[0]


async def test_letters_typed_before_the_editor_is_up_decide_nothing(console, home, proposals):
    async with console() as ui:
        await ui.type("earara")
        assert home.rules.all() == proposals


async def test_evidence_can_be_dropped_and_split_off(console, home, proposals):
    kept, _, split = proposals[0].evidence_ids
    async with console() as ui:
        await ui.press("e")
        await focus(ui, "evidence")
        await ui.press("j", "space", "j", "s", "ctrl+s")
    assert home.rules.get("use-uv").evidence_ids == [kept]
    assert [rule.status for rule in home.rules.all() if rule.evidence_ids == [split]] == ["proposed"]


async def test_a_new_rule_takes_its_check_from_the_sentence_and_is_backtested_live(console, home):
    async with console() as ui:
        await ui.press("n")
        await ui.type("Never run `pip install pandas`.")
        assert "no check" in ui.page
        await ui.press("ctrl+g")
        assert "THE AGENT BROKE IT 1 of 3 times, in 1 of" in ui.page
        await ui.press("ctrl+s")
        rule = home.rules.get(ui.selected)
        assert (rule.status, rule.check["kind"]) == ("proposed", "command")
        assert "THE AGENT BROKE IT 1 of 3 times, in 1 of" in ui.page


@pytest.mark.parametrize(
    ("check", "cause"), [("kind: [", "cannot be read"), ("words", "key: value"), ("kind: command", "never")]
)
async def test_a_bad_check_is_named_and_nothing_is_lost(console, home, proposals, check, cause):
    async with console() as ui:
        await ui.press("j", "e")
        await focus(ui, "check")
        await ui.type(check)
        await ui.press("ctrl+s")
        assert "Not saved" in ui.screen and cause in ui.screen
        assert ui.app.screen.draft.check == check
    assert home.rules.all() == proposals


async def test_rewording_a_rule_in_force_warns_that_its_measurement_restarts(console, home):
    rules.accept(home, "british")
    async with console() as ui:
        await ui.press("3", "e")
        assert "measurement restarts" not in ui.screen
        await ui.press("!")
        assert "measurement restarts" in ui.screen


@pytest.mark.parametrize(("key", "text"), [("o", "Use uv, never pip.!"), ("r", "From elsewhere.")])
async def test_a_file_changed_on_disk_offers_reload_or_overwrite(console, home, proposals, key, text):
    async with console() as ui:
        await ui.press("e", "!")
        home.rules.write(replace(proposals[0], text="From elsewhere."))
        await ui.press("ctrl+s")
        assert "Changed on disk" in ui.screen
        await ui.press(key)
        assert home.rules.get("use-uv").text == text
        assert text in ui.screen


async def test_the_persons_own_editor(console, home, user, monkeypatch):
    script = user / "my editor.py"
    script.write_text(
        "import sys, pathlib\np = pathlib.Path(sys.argv[1])\np.write_text(p.read_text().replace('Use uv', 'Prefer uv'))"
    )
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", f'"{sys.executable}" "{script}"')
    async with console() as ui:
        ui.app.suspend = nullcontext  # the test's terminal cannot be handed over
        await ui.press("E")
        assert "Prefer uv, never pip." in ui.page
        ui.app.home.env["EDITOR"] = str(user / "missing")
        await ui.press("E")
        assert "could not be started" in ui.said


async def test_rewording_says_that_the_check_disagrees_until_it_is_read_again(console, home, proposals):
    rules.edit(
        home,
        None,
        Rule(
            id="",
            text="Never run make",
            check={"kind": "command", "never": ["make"]},
            rank=1.0,
            evidence=proposals[0].evidence,
        ),
    )
    async with console() as ui:
        await ui.press("e")
        await ui.type(" clean")
        assert "The sentence and the check disagree" in ui.screen
        await ui.press("ctrl+g")
        assert "disagree" not in ui.screen and "make clean" in ui.app.screen.draft.check


async def test_a_model_writes_the_check_after_a_yes_and_the_person_adds_a_step(console, home, proposals, monkeypatch):
    answer = {"check": '{"kind":"command","never":["make dist"]}', "must_fire": ["run make dist"]}
    id = rules.edit(home, None, Rule(id="", text="Leave releases to me.", rank=1.0, evidence=proposals[0].evidence)).id
    async with console() as ui:
        model = fake_model(monkeypatch, lambda item, request: answer | {"must_pass": ["run make test"]})
        await ui.press("e", "ctrl+l")
        assert "Have a model write the check?" in ui.screen and model.requests == []
        await ui.press("y")
        assert "run make dist" in ui.page and "run make test" in ui.page
        field = ui.app.screen.query_one("#check")
        field.text = field.text.replace("[run make test]", "[run make test, run make dist -j]")
        await ui.press("ctrl+s")
        assert "it must pass `run make dist -j`" in ui.page
        field.text = field.text.replace("dist -j", "distclean")
        await ui.press("ctrl+s")
    assert home.rules.get(id).must_pass == ("run make test", "run make distclean")
