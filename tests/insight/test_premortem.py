from hypothesis import given, settings
from hypothesis import strategies as st

from limbic_tui.insight import reports
from limbic_tui.insight.base_rates import base_rates
from limbic_tui.insight.course.modes import MODES
from limbic_tui.replay.relabel import relabel
from limbic_tui.replay.run import replay
from tests.hook.driver import accepted
from tests.insight.made import changing, mending, run, store

CHAIN = ["correction", "correction"]
ROUNDING = "no, that's wrong, round each line before you sum"


def worked(home):
    """Two sessions on the cart's totals, of which one was corrected, and one on something else."""
    changing(0, "cart.py", prompt="fix the rounding of cart totals").prompt(ROUNDING).save()
    changing(1, "cart.py", prompt="show cart totals in euros").save()
    changing(2, "page.py", prompt="add a date picker").prompt("no, that's wrong, use the calendar").save()
    replay(home)


def test_a_task_is_shown_the_sessions_like_it_and_what_was_corrected_there(home, limbic):
    worked(home)
    text = " ".join(limbic("premortem", "the cart totals are a cent off").out.split())
    assert "2 earlier sessions began with a request like this one. You corrected the agent in 1." in text
    assert ROUNDING in text and "calendar" not in text
    for task in ("rewrite everything in Rust", "a calendar for Rust"):  # one shared word is no likeness
        assert "No earlier session began" in limbic("premortem", task).out


def test_it_lists_the_rules_that_are_due_and_the_memories_that_share_its_words(home, limbic):
    worked(home)
    accepted(home, "Use uv.", "uv")
    accepted(home, "Write in French.", "french", scope="/w/blog")
    limbic("retain", "Invoices are kept in whole cents.", "--project", "shop")
    limbic("retain", "The staging server sleeps at night.", "--project", "shop")
    found = limbic("premortem", "export the invoices", "--project", "shop", "--json").json
    assert [rule["id"] for rule in found["rules"]] == ["uv"]
    assert [memory["text"] for memory in found["memories"]] == ["Invoices are kept in whole cents."]


def test_an_agent_is_shown_no_prompt_that_could_give_away_a_rule_under_test(home, limbic, monkeypatch):
    worked(home)
    accepted(home, "Round every line first.", "round", holdout=0.5)
    monkeypatch.setenv("CLAUDECODE", "1")
    for form, words in (((), "not shown to an agent"), (("--json",), '"alike":[]')):
        text = limbic("premortem", "cart totals", *form).out
        assert words in text and "round e" not in text.lower()


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(["neutral", "correction", "missed_step"]), max_size=3), max_size=14))
def test_a_base_rate_is_the_share_of_the_sessions_that_it_lists(history):
    runs = [run(hour, labels) for hour, labels in enumerate(history)]
    risks = base_rates(runs).risks
    assert len(risks) == (len(MODES) if len(runs) >= 10 else 0)
    for mode, seen, _ in risks:
        assert seen.sessions == tuple(each.id for each in runs if mode.happened(each))
        assert seen.share == len(seen.sessions) / len(runs)


def test_in_an_empty_home_replay_last_does_not_recommend_itself(limbic):
    failed = limbic("replay", "last")
    assert failed.code == 1 and "no session yet" in failed.err and "replay last" not in failed.err


def test_a_risks_chance_is_its_base_rate_and_one_that_never_came_up_is_not_shown(home, limbic):
    store(home, [run(hour, CHAIN * (hour < 3)) for hour in range(12)])
    risks = {risk["mode"]: risk for risk in limbic("premortem", "add a wish list", "--json").json["risks"]}
    chain = risks["correction chain"]
    assert (chain["chance"], chain["base_rate"], chain["basis"], chain["skill"]) == (0.25, 0.25, "base rate", 0)
    assert all(risk["sign"] and risk["prevention"] for risk in risks.values())
    text = limbic("premortem", "add a wish list").out
    assert "3 of 12 sessions" in text and "0 of 12" not in text


def test_a_session_stands_beside_those_that_had_ended_before_it(home, limbic):
    runs = [run(hour, CHAIN * (hour >= 11), hours=9 if hour == 10 else 0.5) for hour in range(20)]
    store(home, runs)
    told = limbic("replay", runs[11].id, "--json").json
    chain = next(risk for risk in told["predicted"]["risks"] if risk["mode"] == "correction chain")
    assert (chain["part"], chain["whole"], chain["happened"]) == (0, 10, True)
    assert (told["turned"]["kind"], told["turned"]["ts"]) == ("chain", runs[11].events[1].ts)
    assert "Too little history" in limbic("replay", runs[3].id, "--json").json["predicted"]["note"]
    assert "Turned" in limbic("replay", runs[11].id).out


def test_replay_of_a_session_reads_it_first_and_names_a_wrong_id(limbic):
    mending(0).save()
    assert "`test_totals` failed, and passed after an edit of `tax/rates.py`" in limbic("replay", "last").out
    missing = limbic("replay", "no-such-session")
    assert missing.code == 1 and "no-such-session" in missing.err
    assert limbic("replay", "last", "--llm").code == 2
    assert limbic("premortem", " ").code == 1


def test_modes_follow_a_relabel(home):
    chat = changing(0, "cart.py").reply("Done.").prompt("the total is still off")
    chat.save()
    replay(home)

    def happened(label):
        relabel(home, chat.prompt_ids[1], label, lesson=False)
        return {mode.name for mode in MODES if mode.happened(reports.runs(home)[0])}

    assert happened("neutral") == {"untested edits"}
    assert happened("fix_request") == {"untested edits", "correction", "false done"}


def test_requests_are_alike_whatever_their_links_and_numbers(home, limbic):
    link = "https://forge.example/acme/shop/{}/{}".format
    for day in range(3):
        changing(day, "cart.py", prompt="triage [{0}]({0})".format(link("issues", 4100 + day))).save()
    changing(3, "cart.py", prompt=f"merge {link('pull', 4200)}").save()
    replay(home)
    assert "3 earlier sessions began" in limbic("premortem", f"triage {link('issues', 4300)}").out
    assert "No earlier session began" in limbic("premortem", f"revert {link('pull', 4300)}").out
