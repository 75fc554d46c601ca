import random
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from limbic_tui.insight.course.runs import Run
from limbic_tui.insight.reports import audit, profile
from limbic_tui.insight.sections.markdown import literal
from limbic_tui.replay.run import replay
from limbic_tui.store.cursors import advance
from limbic_tui.store.home import Home
from tests.builders import Chat
from tests.hook.driver import accepted
from tests.insight.made import changing, mending, run, store

REPORTS = [("audit",), ("audit", "--split-date", "2026-03-08"), ("profile",), ("premortem", "add a cart")]


@pytest.fixture
def runs(home):
    """A session a day. The first six were corrected, and used another model."""
    made = [run(24 * day, ["correction" if day < 6 else "neutral"]) for day in range(12)]
    made[:6] = [Run(replace(r.session, model="old"), r.course, r.events, {}) for r in made[:6]]
    store(home, made)
    return made


def claims(report):
    return {(topic.title, claim.name): claim for topic in report.topics for claim in topic.claims}


@pytest.mark.parametrize("command", REPORTS)
@pytest.mark.parametrize("sessions", [0, 3])
def test_too_little_history_says_so(home, limbic, command, sessions):
    store(home, [run(hour) for hour in range(sessions)])
    assert "Too little history" in limbic(*command).out
    assert limbic(*command, "--json").json["enough"] is False


@pytest.mark.parametrize("command", REPORTS)
def test_each_report_takes_a_project(home, limbic, command):
    for day in range(5):
        changing(day, "a.py", cwd="/w/shop" if day else "/w/blog").save()
    replay(home)
    assert limbic(*command, "--json").json["sessions"] == 5
    assert limbic(*command, "--project", "shop", "--json").json["sessions"] == 4


def test_reports_are_repeatable_and_say_when_partial(home, runs, limbic, user, monkeypatch):
    first = [limbic(*command, "--json").out for command in REPORTS]
    advance(home, {}, unfinished=True)
    assert audit(home).partial and profile(home).partial
    monkeypatch.setenv("LIMBIC_HOME", str(user / "second"))
    store(Home(), random.Random(1).sample(runs, len(runs)))
    assert [limbic(*command, "--json").out for command in REPORTS] == first


def test_every_claim_is_a_count_with_its_sessions(home):
    for day in range(12):
        mending(day).prompt("no, that's wrong, undo it").edit("cart/sum.py").reply("Undone.").save()
    replay(home)
    found = claims(audit(home)) | claims(profile(home))
    assert sum(title == "Working style" for title, _ in found) == 7
    assert found["Tools that fail", "checks"].counted == "12 of 24 calls"
    for claim in found.values():
        assert 0 <= claim.part <= claim.whole and bool(claim.sessions) == bool(claim.part), claim
        assert claim.unit != "session" or len(claim.sessions) == claim.part


def test_a_report_opens_with_at_most_five_findings_whose_commands_run(home, limbic):
    counts = {"loop": 1, "lead": 1, "backtrack": 1, "compactions": 1, "untested turns": 1, "code turns": 1}
    store(home, [run(hour, ["correction", "missed_step"], counts=counts) for hour in range(6)])
    for name in ("audit", "profile"):
        findings, text = limbic(name, "--json").json["findings"], limbic(name).out
        assert 2 <= len(findings) <= 5 and "TOKENS" not in text and "WORKING STYLE" not in text
        for finding in findings:
            assert finding["command"] in text and limbic(*shlex.split(finding["command"])[1:]).code == 0
        assert "limbic add" not in limbic(name).out  # a rule that is there is not suggested again


def test_a_finding_tells_apart_two_sessions_whose_ids_begin_with_the_same_minute(home, limbic):
    for number in range(5):
        chat = Chat(f"019f53c2-000{number}-7000-8000-000000000000", day=number).prompt("add a cart")
        chat.edit("cart/sum.py").reply("Done.").prompt("no, that's wrong, undo it").save()
    replay(home)
    command = next(each.command for each in profile(home).findings if "unreliable" in each.text)
    assert "Session 019f53c2-0004" in limbic(*shlex.split(command)[1:]).out


def test_the_profile_names_the_day_on_which_sessions_began_to_go_better(runs, limbic):
    text = " ".join(limbic("profile").out.split())
    assert "better since 2026-03-08. Smooth sessions: 0 of 6 before, 6 of 6 since." in text
    assert "limbic audit --split-date 2026-03-08" in text


def test_the_profile_makes_no_finding_of_a_rare_lapse(home):
    for day in range(15):
        chat = changing(day, "cart/sum.py")
        for _ in range(4):
            chat.prompt("go on").edit("cart/sum.py").command("pytest", "3 passed").reply("Changed.")
        (chat.prompt("no, that's wrong, undo it") if day % 5 == 0 else chat).save()
    replay(home)
    assert not any("cart/" in finding.text for finding in profile(home).findings)
    assert profile(home).findings[-1].rule  # one turn in five ran no check
    store(home, [run(1, counts={"code turns": 100})])
    assert not any(finding.rule for finding in profile(home).findings)


def test_the_tables_leave_out_zeros_and_shares_of_a_handful(home, runs, limbic):
    store(home, [run(1, ["correction"], intent="docs")])
    text = " ".join(limbic("audit", "--tables").out.split())
    assert "7 of 13 sessions" in text and " 0 of " not in text and "1 of 1 " not in text


def test_tokens_of_corrected_work(home, runs):
    spent = claims(audit(home))["Where tokens go", "work that was then corrected"]
    assert (spent.part, spent.whole, spent.sessions) == (6 * 15, 24 * 15, tuple(each.id for each in runs[:6]))


def test_two_periods_come_with_what_confounds_them(home, runs, limbic):
    report = audit(home, split_date="2026-03-08")
    corrected = claims(report)["How sessions go wrong", "correction"]
    assert (corrected.before.part, corrected.part, corrected.note) == (6, 0, "clearly down")
    assert report.topics[0].lines[0].startswith("Model:")
    short, full = (" ".join(limbic(*REPORTS[1], *more).out.split()) for more in ((), ("--tables",)))
    assert "Clearly down: in 6 of 6 sessions before and 0 of 6" in short and "Model:" in short
    assert "100% 6 of 6 -> 0% 0 of 6" in full
    wrong = limbic("audit", "--split-date", "last spring")
    assert wrong.code == 1 and "not a date" in wrong.err


def test_status_recommends_dream_only_until_it_has_seen_everything(limbic):
    steps = []
    for day in range(2):
        changing(day, "a.py").save()
        for command in ("replay", "dream"):
            limbic(command)
            steps.append(limbic("status", "--json").json["next"])
    assert steps == ["dream", "wait"] * 2


def test_an_area_that_was_only_read_is_untried(home):
    for day in range(5):
        changing(day, "cart/sum.py").read("tax/rates.py").save()
    replay(home)
    areas = {name: claim.note for (title, name), claim in claims(profile(home)).items() if title.startswith("Where")}
    assert areas == {"cart/": "not clear yet", "tax/": "untried: read in 5 sessions"}


def test_a_subagents_prompts_are_not_the_persons(home):
    for day in range(5):
        chat = Chat(day=day).prompt("look around")
        chat.subagent("No! Do not change any files.").read("a.py")
        chat.reply("Looked.").save()
    replay(home)
    assert claims(audit(home))["How sessions go wrong", "correction"].counted == "0 of 5 sessions"


def test_reports_outlive_the_transcripts(home):
    paths = [mending(day).save() for day in range(5)]
    replay(home)
    before = audit(home)
    for path in paths:
        path.unlink()
    replay(home)
    assert audit(home) == before and before.enough


def test_reports_survive_broken_unicode(home, limbic, user):
    for day in range(5):
        changing(day, "ic\ud83eons/été.py").prompt("no, that's wrong, drop the \ud83e icon").save()
    accepted(home, "Drop the 🦊 icon.")
    for command in [("replay", "last"), ("audit", "-o", "audit.md"), ("profile",), ("export",)]:
        assert limbic(*command).code == 0
    assert "🦊" in (user / "CLAUDE_STRATEGIES.md").read_text("utf-8")


@pytest.mark.parametrize("command", [*REPORTS, ("audit", "--tables"), ("profile", "--tables"), ("replay", "last")])
def test_reports_fit_a_narrow_terminal(runs, limbic, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "80")
    assert max(map(len, limbic(*command).out.splitlines())) <= 80


def test_an_audit_is_saved_as_markdown_but_not_over_another_file(runs, limbic, user):
    assert limbic("audit", "-o", "audit.md").code == limbic("audit", "-o", "audit.md").code == 0
    assert "| correction | 50%, 6 of 12 sessions |" in (user / "audit.md").read_text()
    (user / "mine.md").write_text("mine")
    assert limbic("audit", "-o", "mine.md").code == 1
    assert (user / "mine.md").read_text() == "mine"


def test_export_holds_what_is_approved_within_its_budget(home, limbic, user):
    assert "nothing was written" in limbic("export").out
    accepted(home, "Use uv.", "uv")
    accepted(home, "Not yet.", "waiting", status="proposed")
    for number in range(6):
        accepted(home, f"Precedent {number} " + "word " * 700, f"long-{number}", kind="strategy", rank=number / 10)
    result = limbic("export", "--json").json
    text = (user / "CLAUDE_STRATEGIES.md").read_text()
    assert result["left_out"] == ["long-1", "long-0"] and len(text) <= 4 * 4000
    assert "Use uv." in text and "Precedent 5" in text and "Not yet." not in text


@given(st.text("ab1 \n`*_[]()<>!#&|~\\.-:", max_size=25))
def test_text_stays_text_in_markdown(text):
    tokens = MarkdownIt().parse(f"- {literal(text)}")
    assert {child.type for token in tokens for child in token.children or ()} <= {"text", "code_inline"}
    assert sum(token.type.endswith("_open") for token in tokens) <= 3


def test_an_answer_to_a_plan_is_not_counted_as_stopping_the_agent(home, limbic):
    for day in range(5):
        chat = Chat(day=day).prompt("add a cart").denied("git push")
        if day:
            call = next(row for row in chat.rows if row["type"] == "assistant")["message"]["content"][0]
            call |= {"name": "ExitPlanMode", "input": {"plan": "Add it."}}
        chat.save()
    limbic("replay")
    topics = limbic("audit", "--json").json["topics"]
    assert [claim["part"] for topic in topics for claim in topic["claims"] if claim["name"] == "stopped"] == [1]
