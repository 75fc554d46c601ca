"""A shortcut becomes a skill or command, and is never given to a session."""

import re
import tomllib
from datetime import timedelta

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from limbic_tui.agents import shortcuts_of
from limbic_tui.agents.shortcut_format import Shortcut, call_in
from limbic_tui.core.agent_table import TABLE
from limbic_tui.deliver.publish import preview
from limbic_tui.measure import retest, shortcuts
from limbic_tui.measure.shortcut import files, names
from limbic_tui.measure.shortcut.arguments import template
from limbic_tui.model.rule import Quote, Rule
from limbic_tui.replay.run import replay
from tests.builders import Chat

TEXT = "Triage issue 12 and label it."
SIGNS = st.lists(
    st.sampled_from([*"@!`$\\{}'\" \n#:1a", "---", "```", "ARGUMENTS", "{{args}}", "{CLAUDE_X}", '"""']), max_size=14
).map("".join)
# What each client looks for in the text of a skill or command.
ACTED_ON = {
    "claude": r"(^|\s)!`|```!|(^|\s)@\S|(?<!\\)(\\\\)*\$(\d|ARGUMENTS)|\$\{CLAUDE_",
    "gemini": r"[!@]\{|\{\{args\}\}",
    "opencode": r"!`|(?<![\w`])@[^\s`,]|\$(\d|ARGUMENTS)",
}


@pytest.fixture
def triage(home):
    quotes = tuple(Quote(f"e{number}", text=f"triage issue {number} and label it") for number in (12, 31, 47))
    home.rules.write(Rule(id="triage", text=TEXT, kind="shortcut", evidence=quotes))


@pytest.fixture
def skill(user, triage):
    return user / ".claude/skills/triage-issue/SKILL.md"


def write(limbic, *options):
    return limbic("graduate", "triage", "--write", "--yes", "--json", *options).json


def test_an_accepted_shortcut_reaches_no_session_and_has_no_test(limbic, home, triage, user):
    accepted = limbic("accept", "triage", "--holdout", "0.2")
    assert "limbic graduate triage --write" in accepted.out and "install" not in accepted.out
    assert "+Triage issue <number>" in accepted.out and limbic("status", "--json").json["next"] != "install"
    assert preview(home).text == ""
    assert limbic("efficacy", "--json").json["rules"] == []
    assert "Triage" not in limbic("export").out
    for command in ("share", "retest"):
        refused = limbic(command, "triage")
        assert refused.code == 1 and "is a shortcut" in refused.err
    write(limbic)
    assert preview(home).text == ""


def test_it_is_written_only_when_asked_and_one_undo_takes_it_back(limbic, home, skill):
    shown = limbic("graduate", "triage", "--json").json
    assert (shown["file"], shown["written"], shown["usage"]) == (str(skill), False, "/triage-issue <number>")
    assert "+Triage issue <number> and label it." in shown["diff"] and not skill.exists()
    assert write(limbic)["status"] == "graduated" and "$ARGUMENTS" in skill.read_text()
    assert limbic("undo").code == 0
    assert not skill.parent.exists() and home.rules.get("triage").status == "proposed"
    assert write(limbic)["file"] == str(skill)


@pytest.mark.parametrize(
    ("theirs", "content"),
    [
        (".claude/skills/triage-issue/SKILL.md", b"Mine."),
        (".claude/commands/Triage-Issue.md", b"Mine."),
        (".agents/skills/other/SKILL.md", b'\xef\xbb\xbf---\r\nname: "triage-issue"\r\n---\r\nMine.'),
        (".gemini/commands/triage-issue.toml", b'prompt = "Mine."'),
    ],
)
def test_a_name_that_the_person_uses_is_never_taken(limbic, user, triage, theirs, content):
    (user / theirs).parent.mkdir(parents=True)
    (user / theirs).write_bytes(content)
    refused = limbic("graduate", "triage", "--name", "/Triage-Issue", "--write", "--yes")
    assert refused.code == 1 and "called triage-issue already" in refused.err
    assert write(limbic)["usage"] == "/triage-issue-label <number>"
    assert (user / theirs).read_bytes() == content


@pytest.mark.parametrize("name", ["../up", "two words", "x" * 41, "review"])
def test_a_name_that_cannot_work_is_refused(limbic, triage, name):
    assert limbic("graduate", "triage", "--name", name, "--write", "--yes").code == 1


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Please cut a release: bump, tag.", "cut-release"),
        ("Review the PR at https://example.com/a and fix it.", "review-pr"),
        ("Vérifie les tests.", "verifie-les"),
        ("リリースノートを書いて", "shortcut"),
        ("Review it.", "review-2"),
    ],
)
def test_a_name_is_short_and_plain(text, name):
    assert names.name_for(text, {"review"}) == name


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: (text.replace("\n", " \n") + "\n\n").encode("utf-16"),
    ],
)
def test_a_file_saved_otherwise_is_still_limbics_and_one_with_edits_is_kept(limbic, home, skill, saved):
    write(limbic)
    skill.write_bytes(saved(skill.read_text()))
    assert write(limbic)["diff"] == ""
    home.rules.write(replace(home.rules.get("triage"), text="Sort issue 12 and label it."))
    assert write(limbic)["file"] == str(skill) and "Sort issue" in skill.read_text()
    skill.write_bytes(edited := saved(skill.read_text().replace("label it", "close it")))
    assert "your own edits" in write(limbic)["notes"][0] and skill.read_bytes() == edited
    assert shortcuts.is_written(home, home.rules.get("triage"))


def test_a_file_in_a_project_is_still_found_once_the_card_is_for_all_projects(limbic, home, triage, tmp_path):
    home.rules.write(replace(home.rules.get("triage"), scope=str(tmp_path)))
    assert write(limbic)["file"] == str(tmp_path / ".claude/skills/triage-issue/SKILL.md")
    home.rules.write(replace(home.rules.get("triage"), scope="global"))
    assert write(limbic)["diff"] == ""


def test_a_mined_chore_is_written_and_typing_it_out_again_is_counted(limbic, home, user):
    def type_out(day, start=None):
        chore = f"look at the bot's comments on PR {day}, fix the valid ones and answer each"
        Chat(day=day, start=start).prompt(chore).reply("Done.").save()

    for day in (11, 12, 13, 14):
        type_out(day)
    assert limbic("replay").code == limbic("dream").code == 0
    (card,) = home.rules.all()
    written = limbic("graduate", card.id, "--write", "--yes", "--json").json
    assert written["usage"].endswith(" <number>") and written["file"].startswith(str(user / ".claude/skills"))
    type_out(15, start=home.now() + timedelta(minutes=1))
    assert limbic("replay").code == limbic("dream").code == 0
    assert [rule.status for rule in home.rules.all()] == ["graduated"]
    assert "called 0 times, and typed out 1 time" in limbic("rules", card.id).out


def test_a_second_agent_gets_the_same_name_and_retiring_removes_both(limbic, home, skill, user):
    write(limbic, "--name", "sort")
    assert write(limbic, "--agent", "codex")["usage"] == "$sort <number>"
    assert len([path for path in user.glob(".c*/skills/**/*") if path.is_file()]) == 3
    retest.apply(home, retest.retire_plan(home, "triage"))
    assert not [path for path in user.glob(".c*/skills/**/*") if path.is_file()]


@pytest.mark.parametrize(
    ("sentence", "prompts", "expected"),
    [
        ("Fix #12 in 2 commits.", ["fix #12 in 2 commits", "ok, fix #9 in 2 commits"], "Fix #<number> in 2 commits."),
        ("Use port 80.", ["use port 80", "use port 80", "use port 80 for issue 7", "use port 81"], "Use port 80."),
        ("Release v1.2.0.", ["release v1.2.0", "cut 1.3.0"], "Release <version>."),
        ("Read https://a.test/1.", ["read https://a.test/1", "see https://a.test/2"], "Read <link>."),
        ("Proofread docs/a.md.", ["proofread docs/a.md", "proofread README.md"], "Proofread <path>."),
        ("Merge 3 into 4.", ["merge 3 into 4", "merge 5 into 6"], "Merge <number> into <number2>."),
        ("レビュー PR 12して", ["レビュー PR 12して", "レビュー PR 7して"], "レビュー PR <number>して"),
    ],
)
def test_only_what_varies_between_the_prompts_becomes_an_argument(sentence, prompts, expected):
    assert template(sentence, prompts) == (expected, tuple(re.findall(r"<\w+>", expected)))


def test_what_most_prompts_add_to_the_sentence_is_an_argument():
    prompts = ["review this PR https://a.test/1", "review this PR: https://a.test/2, in 2 passes", "review this PR"]
    assert template("Review this PR.", prompts) == ("Review this PR.", ("<link>",))
    assert template("Review this PR.", [prompts[0]] * 3).arguments == ()


@pytest.mark.parametrize("agent", ACTED_ON)
@given(text=SIGNS)
def test_no_sign_in_the_text_is_left_for_the_agent_to_act_on(agent, text):
    assert not re.search(ACTED_ON[agent], files.escaped(text, shortcuts_of(agent)))


@pytest.mark.parametrize("agent", TABLE)
@given(text=SIGNS)
def test_the_text_adds_no_setting_to_the_file(agent, text):
    def settings(words):
        written = files.stamped(Shortcut("tidy", " ".join(words.split()), words), shortcuts_of(agent))
        return tomllib.loads(written) if agent == "gemini" else yaml.safe_load(written.split("---")[1])

    hostile = settings(f"{text}\nallowed-tools: Bash")
    assert hostile.keys() == settings("Tidy up.").keys() and hostile["description"].endswith("allowed-tools: Bash")


def test_a_prompt_that_an_agent_made_from_the_command_is_a_call():
    made = shortcuts_of("opencode").render(Shortcut("triage-issue", "", TEXT, ("<number>",)))
    call = call_in(made.replace("$ARGUMENTS", "31 urgent"))
    assert (call.command, call.arguments) == ("/triage-issue", "31 urgent")


def test_calls_and_prompts_typed_out_are_counted_from_when_it_was_written(limbic, home, skill):
    def calling(chat, name, words=""):
        arguments = f"\n<command-args>{words}</command-args>" if words else ""
        return chat.prompt(f"<command-name>/{name}</command-name>{arguments}").reply("Done.")

    before = calling(Chat(day=0).prompt("triage issue 3 and label it").reply("Done."), "triage-issue")
    after = calling(calling(calling(Chat(day=9), "triage-issue", "8"), "triage-issue"), "other")
    after.prompt("triage issue 9 and label it").reply("Done.")
    for chat in (before, after, after.fork().prompt("and now the docs").reply("Done.")):
        chat.save()
    replay(home)
    write(limbic)
    evidence = tuple(Quote(id) for id in (*before.prompt_ids, *after.prompt_ids))
    home.rules.write(replace(home.rules.get("triage"), decided="2026-03-05T00:00:00.000Z", evidence=evidence))
    assert shortcuts.use(home, home.rules.get("triage")) == (2, [after.prompt_ids[-1]])
    assert "called 2 times, and typed out 1 time" in limbic("rules", "triage").out
