"""What curate counts for each file that the agent loads, and the cards that dream makes of it."""

import pytest
from msgspec.structs import replace

from limbic_tui.core.repo import slug
from limbic_tui.deliver.publish import preview
from limbic_tui.dream.local import dream
from limbic_tui.measure import broken_lines
from limbic_tui.measure.curate import curate
from limbic_tui.measure.firing.transcript import covers
from limbic_tui.model.rule import Quote, Rule
from limbic_tui.model.session import Session
from limbic_tui.propose.derive import check_from
from limbic_tui.replay.run import replay
from tests.builders import Chat
from tests.hook.driver import Agent, repository

NO_NPM = "Never run `npm install`."


@pytest.fixture
def worked(user, home, monkeypatch):
    """Four sessions, of which three run npm at the top and two run it in api/."""
    shop = repository(user / "shop")
    for day in range(4):
        chat = Chat(cwd=shop, day=day).prompt(f"task {day}").command("ls").command("cd api && ls")
        for line in ["npm install", "cd api && npm install"][: (day < 3) + (day < 2)]:
            chat.command(line)
        chat.reply("Done.").save()
    replay(home)
    monkeypatch.chdir(shop)
    return shop


def write(path, text=NO_NPM):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"# Rules\n\n- {text}\n")


def counts(home):
    return {line.written.place: line.tested.figure for line in curate(home).lines}


def cards(home):
    dream(home)
    return [rule for rule in home.rules.all() if rule.status == "proposed" and rule.origin == "curate"]


def test_a_subfolders_line_counts_only_there_from_wherever_curate_runs(worked, home, monkeypatch):
    write(worked / "api/CLAUDE.md")
    assert counts(home) == {"api/CLAUDE.md:3": "2 of 6 times, in 2 of 4 sessions"}
    monkeypatch.chdir(worked / "api")
    assert counts(home) == {"api/CLAUDE.md:3": "2 of 6 times, in 2 of 4 sessions"}
    assert [(card.text, card.check["under"]) for card in cards(home)] == [(f"In api/: {NO_NPM}", ["/api/"])]


def test_the_notes_in_the_agents_memory_are_held_against_it(worked, home, user):
    memory = user / f".claude/projects/{slug(str(worked))}/memory"
    write(memory / "MEMORY.md", "[Packages](packages.md)")
    write(memory / "packages.md")
    assert counts(home) == {"memory/packages.md:3": "5 of 13 times, in 3 of 4 sessions"}
    assert "own memory says so, at memory/packages.md:3" in cards(home)[0].advice


def test_an_agent_does_not_break_a_file_that_it_never_loads(worked, home):
    write(worked / "GEMINI.md")
    assert counts(home) == {"GEMINI.md:3": "never applied"} and not cards(home)


def test_a_card_counts_only_the_agents_that_load_its_file_until_it_is_accepted(worked, home, limbic):
    first = home.ledger.all(Session)[0]
    home.ledger.put([replace(first, agent="gemini")])
    write(worked / "AGENTS.md")  # the same line, for agents that never broke it
    write(worked / "CLAUDE.md")
    (card,) = cards(home)
    assert "in 2 of 3 sessions" in limbic("rules", card.id).out
    limbic("accept", card.id)
    assert covers(home.rules.get(card.id), replace(first, agent="gemini"))


def test_a_count_opens_onto_every_step_behind_it(worked, limbic):
    write(worked / "CLAUDE.md")
    (line,) = limbic("curate", "--line", "CLAUDE.md:3", "--json").json["lines"]
    assert [step["what"] for step in line["steps"]] == ["ran `npm install`"] * line["violations"] != []
    assert limbic("curate", "--line", "CLAUDE.md:3").out.count("ran `npm install`") == 5


def test_only_prompts_count_as_saying_a_line_again(worked, home):
    write(worked / "CLAUDE.md")
    home.rules.write(Rule(id="fact", text=NO_NPM, kind="fact", evidence=(Quote("m1"), Quote("m2"))))
    home.rules.write(Rule(id="old", text=NO_NPM, evidence=(Quote("gone"),)))
    (line,) = curate(home).lines
    assert (set(line.covers), line.corrections, line.escalate) == ({"fact", "old"}, (), "remind")


def test_a_prompt_about_a_lines_subject_does_not_say_it_again(worked, home):
    write(worked / "CLAUDE.md", "`src/billing/` holds the invoice models, their storage and the export helpers.")
    for day, wish in enumerate(["add a due date to", "sort the rows of", "find the slow query in"], 5):
        Chat(cwd=worked, day=day).prompt(f"{wish} the invoice page in src/billing/").reply("Done.").save()
    replay(home)
    assert not curate(home).lines


@pytest.mark.parametrize(
    "line, prompt, said",
    [
        ("Use pnpm, not npm.", "no, I told you: pnpm instead of npm", 2),
        ("Never run npm. Use pnpm instead.", "no! don't run npm. use pnpm", 2),
        ("Keep the changelog entries short.", "fix the totals. Please keep changelog entries short", 2),
        ("Run the tests locally before pushing.", "no, you forgot to run the tests again", 2),
        ("Run the tests locally before pushing.", "no, we only store the specs locally for execution", 0),
        ("Running tests:", "run the full test suite", 0),
        ("Many tests create temporary files.", "can we add tests?", 0),
    ],
)
def test_a_prompt_says_a_line_again_only_if_it_gives_its_instruction(worked, home, line, prompt, said):
    write(worked / "CLAUDE.md", line)
    for day in (5, 6):
        Chat(cwd=worked, day=day).prompt(f"job {day}").reply("Done.").prompt(prompt).reply("Done.").save()
    replay(home)
    assert sum(len(each.corrections) for each in curate(home).lines) == said


def test_a_check_that_fires_nearly_everywhere_gives_no_figure_no_step_and_no_card(worked, home, limbic):
    Chat(cwd=worked, day=9).prompt("one more").command("ls").reply("Done.").save()
    replay(home)
    write(worked / "CLAUDE.md", "Never run `ls`.")
    shown = limbic("curate", "--propose").out
    assert "0 broken" in shown and "doubtful check" in shown and " of " not in shown
    assert not cards(home)


def test_a_line_that_keeps_being_broken_is_a_card_that_speaks_only_at_the_step(worked, home, limbic):
    write(worked / "CLAUDE.md")
    write(worked / "AGENTS.md")
    (card,) = cards(home)
    assert (card.text, card.level, card.scope) == (NO_NPM, "remind", str(worked)) and "CLAUDE.md:3" in card.advice
    assert "5 of 13 times, in 3 of 4 sessions; last it ran `npm install`" in limbic("accept", card.id).out
    assert preview(home, str(worked)).text == "" and not cards(home)
    agent = Agent(home, worked)
    assert NO_NPM not in str(agent.start()) and NO_NPM in str(agent.bash("npm install"))


def test_curate_lists_neither_a_lines_own_card_nor_a_weak_one(worked, home):
    write(worked / "CLAUDE.md")
    assert cards(home)
    home.rules.write(Rule(id="doubtful", text="Make it blue.", weak=True))
    result = curate(home, propose=True)
    assert (result.lines[0].covers, result.additions, result.proposed) == ((), (), ())


@pytest.mark.parametrize(
    ("line", "rule", "covered"),
    [
        ("Never commit to main.", "Do not commit directly to `main`.", True),
        ("Never commit to main.", "Never push to main.", False),
        ("Never read .env", "Never edit .env", False),
        ("Don't delete test files.", "Always run the tests after making changes.", False),
    ],
)
def test_a_line_covers_no_rule_that_is_checked_at_another_step(worked, home, line, rule, covered):
    write(worked / "CLAUDE.md", line)
    home.rules.write(Rule(id="rule", text=rule, check=check_from(rule)))
    assert bool(curate(home).lines[0].covers) == covered


def test_a_rejected_card_does_not_come_back_when_the_file_changes(worked, home, limbic):
    write(worked / "CLAUDE.md")
    limbic("reject", cards(home)[0].id)
    write(worked / "CLAUDE.md", f"Be brief.\n- {NO_NPM}")
    assert not cards(home)


def test_a_card_stays_without_a_new_count_and_goes_with_its_line(worked, home, monkeypatch):
    write(worked / "CLAUDE.md")
    first = cards(home)
    with monkeypatch.context() as patch:
        patch.delattr(broken_lines, "written")
        assert cards(home) == first != []
    (worked / "CLAUDE.md").unlink()
    assert not cards(home)


def test_the_persons_repeats_come_before_it_and_take_its_place(worked, home):
    write(worked / "CLAUDE.md")
    assert cards(home)
    for day in range(5, 9):
        chat = Chat(cwd=worked, day=day).prompt(f"job {day}").command("npm install" if day % 2 else "ls")
        chat.reply("Done.").prompt("no, never run `npm install` here").save()
    replay(home)
    assert not cards(home) and [len(rule.evidence) for rule in home.rules.all()] == [4]
