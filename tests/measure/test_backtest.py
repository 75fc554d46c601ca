import pytest
from msgspec.structs import replace

from limbic_tui.decide.rules import add
from limbic_tui.decide.vetting import vet
from limbic_tui.measure.backtest import backtest, count_new_checks
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.rule import Quote, Rule
from limbic_tui.replay.relabel import relabel
from limbic_tui.replay.run import replay
from tests.builders import Chat
from tests.hook.driver import Agent

TESTS = "After editing code, run `pytest` before you finish."


def working(day, *lines):
    chat = Chat(day=day).prompt("tidy the build")
    for line in lines:
        chat.command(line)
    return chat.reply("Done.")


def test_a_backtest_counts_a_checked_rule_and_names_an_unchecked_one(limbic):
    friendly, clean = (
        limbic("add", text, "--json").json for text in ("Keep explanations friendly", "Do not run make clean")
    )
    for day in range(20):
        working(day, "cd app && make clean" if day < 3 else "echo make clean").save()
    limbic("replay")
    counted = limbic("backtest", clean["id"], "--json").json
    assert (counted["broken"], counted["applied"], len(counted["examples"])) == (3, 20, 3)
    assert "3 of 20 sessions" in limbic("backtest", clean["id"]).out
    unchecked = limbic("backtest", friendly["id"])
    assert "cannot be checked" in unchecked.out and "%" not in unchecked.out
    assert limbic("backtest", friendly["id"], "--json").json["applied"] == 0


def test_a_backtest_sees_subagents_and_steps_after_compaction(home):
    chat = Chat().prompt("where is the config")
    chat.subagent("look for it").command("find . -name '*.toml'").reply("Here.")
    chat.compact().command("find . -name '*.ini'").reply("Found.").save()
    replay(home)
    result = backtest(home, add(home, "use fd, not find"))
    assert (result.broken, result.violations, result.examples[0].subagent) == (1, 2, True)


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ({"kind": "reply", "never": "TODO", "in": "src/"}, "no key 'in'"),
        ({"kind": "path", "never": "gen/a.py", "except": "gen/"}, "never fire"),
        ({"kind": "command", "never": "git push -f", "except": "git push"}, "never fire"),
        ({"kind": "content", "never": "/a^b/"}, "never fire"),
        ({"kind": "sequence", "after": "src/", "change": "src/"}, "never fire"),
        ({"kind": "content", "never": "/x*/"}, "always fires"),
        ({"kind": "commit", "never": "fix", "must": "fix"}, "always fires"),
    ],
)
def test_a_check_that_can_never_fire_is_refused(home, limbic, check, cause):
    rule = Rule(id="dead-rule", text="Leave no TODO.", check=check)
    with pytest.raises(LimbicError, match=cause):
        vet(rule)
    with home.lock():
        home.rules.write(rule)
    assert limbic("accept", rule.id).code == 1 and home.rules.get(rule.id).status == "proposed"


def test_counts_outlive_the_transcripts(home):
    paths = [working(0, "make clean").save(), working(1, "make").save()]
    replay(home)
    rule = add(home, "Do not run make clean")
    assert count_new_checks(home) == 2 and count_new_checks(home) == 0
    for path in paths:
        path.unlink()
    replay(home)
    result = backtest(home, rule)
    assert (result.broken, result.applied, result.unread, result.examples[0].what) == (1, 2, 0, "ran `make clean`")
    assert backtest(home, add(home, "Never run `make dist`")).unread == 2


def test_an_open_turn_has_not_broken_a_rule_about_stopping(home):
    rule = add(home, TESTS)
    chat = Chat().prompt("fix it").edit("a.py")
    chat.save()
    replay(home)
    assert backtest(home, rule).broken == 0
    chat.reply("Done.").save()
    replay(home)
    (outcome,) = home.ledger.all(Outcome)
    assert backtest(home, rule, read=False).broken == 1 and outcome.ts < outcome.first == outcome.last


def test_a_subagents_edit_is_paid_for_by_its_parent(home):
    chat = Chat().prompt("fix it")
    chat.subagent("fix a").edit("a.py").reply("Fixed.")
    chat.wait(600).command("pytest").reply("Done.").save()
    replay(home)
    result = backtest(home, add(home, TESTS))
    assert (result.applied, result.broken) == (1, 0)


def test_an_attempt_that_a_guard_stopped_is_kept_apart(home):
    Chat().prompt("rebuild").blocked("make clean", "no").command("make").reply("Done.").save()
    replay(home)
    result = backtest(home, add(home, "Do not run make clean"))
    assert (result.broken, result.blocked, result.examples[0].blocked) == (0, 1, True)


def test_a_rule_counts_only_in_its_project_and_a_draft_is_not_stored(home):
    working(0, "make clean").save()
    Chat(cwd="/w/other").prompt("tidy up").command("make clean").save()
    replay(home)
    draft = Rule(id="", text="x", scope="/w/other", check={"kind": "command", "never": "make clean"})
    assert (backtest(home, draft).broken, home.ledger.all(Outcome)) == (1, [])


def test_a_check_that_fires_everywhere_or_misses_its_evidence_is_flagged(home):
    for day in range(8):
        working(day, "make").prompt("no, never run make clean").save()
    replay(home)
    assert "nearly every" in backtest(home, add(home, "Never run `make`")).flags[0]
    said = next(event for event in home.ledger.all(Event) if "never" in event.text)
    relabel(home, said.id, "correction", True)
    rule = replace(add(home, "Never run make clean"), evidence=(Quote(said.id),))
    assert "misses its own evidence" in backtest(home, rule).flags[0]


def test_an_example_holds_no_secret(home):
    token = "ghp_" + "a1B2" * 9
    working(0, f"curl https://example.com/?t={token}").save()
    replay(home)
    assert token not in str(backtest(home, add(home, "Never use curl")))
    assert token not in str(home.ledger.all(Outcome))


def test_a_rule_is_credited_only_with_its_own_stops(home, user):
    rule = add(home, "Never run `make clean`", level="guard")
    for day in range(3):
        Chat(f"s{day}", day=day).prompt("tidy up").blocked("make clean", "not allowed").reply("Done.").save()
    Agent(home, user, "s0").bash("make clean")
    replay(home)
    summary = backtest(home, rule).summary
    assert "This rule stopped it in 1 session. A permission rule or another hook stopped it in 2 sessions." in summary


@pytest.mark.parametrize(("branch", "below"), [("cart", ""), ("ana/cart", ""), ("ana/cart", "/web")])
def test_a_path_is_placed_from_the_top_of_its_worktree(home, branch, below):
    top = f"/w/shop/.worktrees/{branch}"
    for day, path in enumerate(("gen/a.py", "web/gen/a.py")):
        Chat(f"s{day}", top + below, day, branch=branch).prompt("add a cart").edit(f"{top}/{path}").save()
    replay(home)
    assert backtest(home, Rule(id="r", text="x", check={"kind": "path", "never": "/gen/"})).broken_ids == ("s0",)


@pytest.mark.parametrize(
    ("named", "lines", "broken"),
    [
        ("main", ["git status"], 1),
        ("main", ["git switch -c cart"], 0),
        ("main", ["cd web && git checkout cart"], 0),
        ("main", ["git switch cart", "git switch main"], 1),
        ("main", ["git checkout -- a.py", "git -C ../other switch cart"], 1),
        ("cart", ["git checkout main"], 1),
    ],
)
def test_a_switch_of_branch_counts_though_the_transcript_goes_on_naming_the_first(home, named, lines, broken):
    chat = Chat(branch=named).prompt("add a cart")
    for line in [*lines, "git commit -m Cart"]:
        chat.command(line)
    chat.save()
    replay(home)
    assert backtest(home, Rule(id="r", text="x", check={"kind": "branch", "never": "main"})).broken == broken


def test_a_backtest_says_that_a_limit_cut_a_step_short(home):
    working(1, "true; " * 2100 + "make clean").save()
    replay(home)
    rule = Rule(id="clean", text="Do not run make clean.", check={"kind": "command", "never": "make clean"})
    assert "A limit kept it from reading all of 1 step." in backtest(home, rule).summary


def test_one_lapse_among_many_commits_is_counted_in_times_and_gives_no_headline(home):
    for day in range(5):
        working(day, *["git commit -m 'fix: totals'"] * 9, "git commit -m wip").save()
    replay(home)
    result = backtest(home, add(home, "Use conventional commits"))
    assert (result.figure, result.headline) == ("5 of 50 times, in 5 of 5 sessions", 0)


def test_counts_that_were_stored_without_their_times_are_taken_again_or_give_none(home):
    for day in range(2):
        working(day, "ls", "make clean").save()
    replay(home)
    backtest(home, rule := add(home, "Never run make clean"))
    home.ledger.put([replace(outcome, times=0) for outcome in home.ledger.all(Outcome)])
    assert backtest(home, rule, read=False).figure == "2 times, in 2 of 2 sessions"
    assert backtest(home, rule).figure == "2 of 4 times, in 2 of 2 sessions"
