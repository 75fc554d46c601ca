"""From transcripts to cards, through the real readers and the shipped labeller."""

import pytest

from tests.builders import Chat

THINGS = (
    "button file panel column tab row icon menu link colour page form field card chart table list modal header test"
)


def proposals(limbic):
    assert limbic("replay").code == limbic("dream").code == 0
    return limbic("rules", "--json").json


def corrected(text, day, command="npm install left-pad"):
    return Chat(day=day).prompt("go on").command(command).reply("Done.").prompt(text)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("no, use pnpm, not npm", "Use pnpm, not npm."),
        ("don't use npm here, we use pnpm", "pnpm"),
        ("不要用 npm，用 pnpm", "pnpm"),
        ("npmじゃなくてpnpmを使って", "pnpm"),
        ("stop adding comments everywhere", "Do not add comments"),
        ("never edit generated files in gen/", "Never edit generated files in gen/."),
        ("no, put the tests in spec/, not test/", "Put the tests in spec/"),
        ("did you run the tests?", "Run the tests."),
        ("why did you commit without asking?", "Do not commit without asking."),
    ],
)
def test_a_correction_typed_in_two_sessions_gives_one_good_proposal(limbic, text, rule):
    for day in (1, 2):
        corrected(text, day).save()
    [found] = proposals(limbic)
    assert rule in found["text"]
    assert len(found["evidence"]) == 2


@pytest.mark.parametrize("text", ["try again", "no, the other file", "still broken", "no, make it bigger"])
def test_a_redirect_typed_in_two_sessions_gives_none(limbic, text):
    for day in (1, 2):
        corrected(text, day).save()
    assert proposals(limbic) == []


def test_one_off_redirects_stay_out_of_the_inbox(limbic):
    redirects = [
        form.format(thing)
        for thing in THINGS.split()
        for form in ("no, the other {}", "not that {}, use the other one")
    ]
    lessons = ["run tasks through just", "no, use just to run tasks", "please always run the tasks with just"]
    for day, text in enumerate(redirects + lessons):
        corrected(text, day, "make build").save()
    [found] = proposals(limbic)
    assert "just" in found["text"]
    assert len(found["evidence"]) == 3


@pytest.mark.parametrize("text", ["no, the left panel", "no, use pnpm, not npm"])
def test_forks_do_not_make_one_correction_a_lesson(limbic, text):
    parent = corrected(text, 1).reply("Changed.")
    for chat in (parent, parent.fork().prompt("go on"), parent.fork().prompt("now the footer")):
        chat.save()
    assert proposals(limbic) == []


@pytest.mark.parametrize("text", ["For this demo only, skip the migrations.", "Never run migrations. Just this once."])
def test_a_temporary_instruction_is_not_proposed(limbic, text):
    for day in (1, 2):
        corrected(text, day).save()
    assert proposals(limbic) == []


def test_a_lesson_against_the_agents_default_is_proposed(limbic):
    commit = 'git commit -m "Fix cart\n\nCo-Authored-By: Claude <noreply@example.com>"'
    for day in (1, 2, 3):
        corrected("take the bot signature out of that commit", day, commit).save()
    [found] = proposals(limbic)
    assert "attribution" in found["advice"]
    assert found["check"]["kind"] == "commit"
