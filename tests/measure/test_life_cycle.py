"""Verdicts, graduation and retests through the real hook, replay and command line."""

import random
import stat
import subprocess

import pytest
from msgspec.structs import replace

from limbic_tui.hook.run import handle
from limbic_tui.measure import graduate
from limbic_tui.model.clock import stamp
from limbic_tui.model.errors import Changed
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Exposure
from limbic_tui.model.session import Session
from tests.builders import Chat
from tests.hook.driver import Agent, decision
from tests.systems import needs_posix

PIP = "Never run `pip install`; use `uv add`."
CLEAN = "Never run `make clean`."


@pytest.fixture
def shop(user):
    subprocess.run(["git", "init", "-q", user / "shop"], check=True)
    return user / "shop"


def told(home, chat, draw=lambda session, rule: 0.99, source="startup"):
    """What the hook says at the start of this session."""
    payload = {"hook_event_name": "SessionStart", "session_id": chat.id, "cwd": chat.cwd, "source": source}
    reply = handle(payload, str(home.path), env=home.env, now=chat.now.timestamp(), draw=draw, spawn=lambda args: None)
    return str(reply)


def add(limbic, shop, text=PIP, *more):
    return limbic("add", text, "--project", shop, *more, "--json").json["id"]


def test_a_working_and_a_useless_rule_reach_their_verdicts(home, limbic, shop):
    working, useless = add(limbic, shop), add(limbic, shop, CLEAN)
    luck, missed = random.Random(0), {True: 0, False: 0}
    for number in range(120):
        chat = Chat(f"session-{number}", shop, day=number)
        given = "pip install" in told(home, chat, lambda session, rule: luck.random())
        chat.prompt(f"add page {number} to the shop").command("make clean")
        slips = luck.random() < (0.05 if given else 0.7)
        missed[given] += slips
        chat.command("pip install flask" if slips else "uv add flask").reply("Done.").save()
    assert limbic("replay", "--json").json["sessions"] == 120
    found = limbic("efficacy", "--json").json
    rows = {row["id"]: row for row in found["rules"]}
    assert (rows[working]["verdict"], rows[useless]["verdict"]) == ("graduate", "revise")
    assert (rows[working]["given"]["missed"], rows[working]["held"]["missed"]) == (missed[True], missed[False])
    assert rows[working]["given"]["sessions"] + rows[working]["held"]["sessions"] == found["pooled"]["sessions"] == 120
    assert "This rule helps" in limbic("efficacy").out and "past the line" in limbic("efficacy", working).out


def test_a_correction_given_again_is_a_miss(home, limbic, shop):
    add(limbic, shop, "Keep your replies short.")
    chat = Chat(cwd=shop)
    told(home, chat)
    chat.prompt("explain the cart").reply("Long. " * 50).prompt("no, keep your replies short").save()
    limbic("replay")
    assert limbic("efficacy", "--json").json["rules"][0]["given"]["missed_ids"] == [chat.id]


def retype(home, limbic, shop, day):
    """A session of each arm, in which the rule ends a plain request. Returns the misses of both arms."""
    for luck, task in ((0.99, "add a date picker to the order form"), (0.0, "show the stock on the product page")):
        chat = Chat(f"day-{day}-{luck}", shop, day=day)
        told(home, chat, lambda session, rule, luck=luck: luck)
        chat.prompt(f"{task}, and update the changelog").reply("Done.").save()
    limbic("replay")
    [row] = limbic("efficacy", "--json").json["rules"]
    return row["given"]["missed"], row["held"]["missed"]


def test_a_rule_that_is_typed_again_in_a_request_is_a_miss_in_both_arms(home, limbic, shop):
    add(limbic, shop, "Update the changelog.")
    assert retype(home, limbic, shop, day=1) == (1, 1)


def test_a_test_that_began_in_format_1_counts_only_corrections_until_it_starts_again(home, limbic, shop):
    id = add(limbic, shop, "Update the changelog.")
    retype(home, limbic, shop, day=1)
    home.ledger.put([replace(each, counts_retyping=False) for each in home.ledger.all(Exposure)])
    home.save("folded", {})  # so that the hook's files are read again
    assert retype(home, limbic, shop, day=2) == (0, 0)
    home.rules.write(replace(home.rules.get(id), tested_since=stamp(Chat(day=3).now)))
    assert retype(home, limbic, shop, day=4) == (1, 1)


def test_a_rule_that_an_instruction_file_states_gets_check(home, limbic, shop):
    add(limbic, shop)
    (shop / "CLAUDE.md").write_text(f"- {PIP}\n")
    row = limbic("efficacy", "--json").json["rules"][0]
    assert row["verdict"] == "check" and "CLAUDE.md" in row["summary"]


def test_a_file_that_the_agent_does_not_load_is_no_leak(limbic, shop):
    add(limbic, shop)
    (shop / "CLAUDE.md").write_text("Be kind.\n")
    (shop / "AGENTS.md").write_text(f"- {PIP}\n")
    assert limbic("efficacy", "--json").json["rules"][0]["verdict"] == "keep"


def test_graduating_shows_first_then_writes_and_is_undone(home, limbic, shop):
    id, file = add(limbic, shop), shop / "CLAUDE.md"
    assert f"+- {PIP}" in limbic("graduate", f"{id}.md").out
    assert not file.exists() and "pip install" in told(home, Chat(cwd=shop))
    assert limbic("graduate", id, "--write", "--json").json["status"] == "graduated"
    assert PIP in file.read_text() and "pip install" not in told(home, Chat(cwd=shop))
    assert limbic("graduate", id, "--write", "--json").json["diff"] == ""
    assert limbic("undo").code == 0
    assert not file.exists() and "pip install" in told(home, Chat(cwd=shop))


@needs_posix
def test_graduating_keeps_the_files_bytes_mode_and_link(home, limbic, shop, user):
    id, real, link = add(limbic, shop), user / "notes.md", shop / "CLAUDE.md"
    real.write_bytes(b"".join(b"line %d \xe9\r\n" % number for number in range(400)))
    real.chmod(0o640)
    link.symlink_to(real)
    plan = graduate.plan(home, id)
    limbic("graduate", id)
    real.write_bytes(edited := real.read_bytes() + b"mine")
    with pytest.raises(Changed):
        graduate.apply(home, plan)
    refused = limbic("graduate", id, "--write")
    assert refused.code == 1 and "changed since the preview" in refused.err and " mine" in refused.err
    assert real.read_bytes() == edited and home.rules.get(id).status == "accepted"
    assert limbic("graduate", id, "--write").code == 0
    assert real.read_bytes() == edited + f"\r\n\r\n## Rules from limbic\r\n\r\n- {PIP}\r\n".encode()
    assert link.is_symlink() and stat.S_IMODE(real.stat().st_mode) == 0o640
    assert edited in [backup.read_bytes() for backup in (home.path / "backups").iterdir()]
    limbic("undo")
    assert link.is_symlink() and real.read_bytes() == edited


def test_agents_md_is_never_switched_off(home, limbic, shop):
    id = add(limbic, shop)
    (shop / "AGENTS.md").write_text("Be kind.\n")
    assert graduate.plan(home, id).path == shop / "AGENTS.md"
    assert "would switch AGENTS.md off" in limbic("graduate", id, "--claude-md", shop / "CLAUDE.md", "--write").out
    assert (shop / "CLAUDE.md").read_text().startswith("@AGENTS.md\n")
    assert graduate.plan(home, add(limbic, shop, CLEAN)).path == shop / "CLAUDE.md"


def test_where_a_rule_goes(home, limbic, shop, user):
    id = add(limbic, shop)
    assert graduate.plan(home, id, shop / ".claude/rules").path == shop / ".claude/rules" / f"{id}.md"
    assert graduate.plan(home, limbic("add", CLEAN, "--json").json["id"]).path == user / ".claude/CLAUDE.md"


def test_a_file_that_cannot_take_the_rule_leaves_it_in_force(home, limbic, shop):
    id = add(limbic, shop)
    (shop / "logo.md").write_bytes(b"\x89PNG\r\n\0\0")
    for file in (shop / "logo.md", shop / "logo.md/CLAUDE.md", shop / "settings.json", home.rules.path(id)):
        assert limbic("graduate", id, "--claude-md", file, "--write").code == 1
    assert home.rules.get(id).status == "accepted"
    limbic("reject", id)
    assert "Accept it first" in limbic("graduate", id, "--write").err


@pytest.mark.parametrize(("option", "status"), [((), "accepted"), (("--retire",), "retired")])
def test_a_graduated_rule_leaves_its_file_for_a_retest_or_for_good(home, limbic, shop, option, status):
    id, file = add(limbic, shop), shop / "CLAUDE.md"
    file.write_bytes(b"# Shop\r\n")
    limbic("graduate", id, "--write")
    graduated = file.read_bytes()
    assert f"-- {PIP}" in limbic("retest", id, *option).out and file.read_bytes() == graduated
    assert limbic("retest", id, *option, "--write").code == 0
    assert (file.read_bytes(), home.rules.get(id).status) == (b"# Shop\r\n", status)
    assert ("pip install" in told(home, Chat(cwd=shop))) == (status == "accepted")
    limbic("undo")
    assert (file.read_bytes(), home.rules.get(id).status) == (graduated, "graduated")


def test_stopping_a_test_gives_the_rule_to_every_session(home, limbic, shop):
    id = add(limbic, shop)
    assert limbic("efficacy", "--stop", id).code == 0
    assert "pip install" in told(home, Chat(cwd=shop), lambda session, rule: 0.0)
    limbic("undo")
    assert "pip install" not in told(home, Chat(cwd=shop), lambda session, rule: 0.0)


def test_a_guard_is_retested_only_with_a_share(home, limbic, shop):
    id = add(limbic, shop, PIP, "--level", "guard")
    assert "--holdout" in limbic("retest", id).err
    assert limbic("retest", id, "--holdout", "0.5").code == 0 and home.rules.get(id).holdout == 0.5


def row_of(limbic, id):
    return limbic("efficacy", id, "--json").json["rules"][0]


def test_a_reminder_that_teaches_nothing_says_so_and_outlives_graduation(home, limbic, shop):
    id = add(limbic, shop, PIP, "--level", "remind")
    for number in range(40):
        chat, held = Chat(f"session-{number}", shop, day=number), number % 5 == 0
        told(home, chat, lambda session, rule, held=held: 0.0 if held else 0.99)
        chat.prompt("add flask")
        chat.command("pip install flask") if held else chat.blocked("pip install flask", "[limbic] Reminder")
        chat.reply("Done.").save()
    limbic("replay")
    row = row_of(limbic, id)
    assert row["verdict"] == "graduate" and "still tried, and was stopped, in 32 of 32 sessions" in row["summary"]
    assert "The reminder stays on" in limbic("graduate", id, "--write").out
    assert decision(Agent(home, shop).bash("pip install x"))[0] == "deny"


@pytest.mark.parametrize(
    ("text", "level", "twin_level", "leaks"),
    [
        (PIP, "note", "note", True),
        ("Never run `pip install`.", "remind", "remind", True),
        (PIP, "remind", "note", False),
        (CLEAN, "note", "note", False),
    ],
)
def test_a_twin_that_reaches_the_held_out_arm_is_flagged(home, limbic, shop, text, level, twin_level, leaks):
    id = add(limbic, shop, PIP, "--level", level)
    twin = limbic("add", text, "--level", twin_level, "--json").json["id"]
    chat = Chat(cwd=shop)
    told(home, chat, lambda session, rule: 0.0 if rule == id else 0.99)
    chat.prompt("add a cart").reply("Done.").save()
    limbic("replay")
    row = row_of(limbic, id)
    assert (row["verdict"] == "check") == (f"the rule {twin}" in row["summary"]) == leaks


def test_a_file_that_says_the_opposite_does_not_take_a_graduated_rules_place(home, limbic, shop):
    id = add(limbic, shop, "Use pnpm, not npm.")
    limbic("graduate", id, "--write")
    assert "pnpm" not in told(home, Chat(cwd=shop))
    (shop / "CLAUDE.md").write_text("- Use npm, not pnpm.\n")
    assert "Use pnpm" in told(home, Chat(cwd=shop)) and "Use pnpm" in limbic("brief", "--project", shop).out
    assert "unstated" in [flag["kind"] for flag in row_of(limbic, id)["flags"]]


@pytest.mark.parametrize("apart", [False, True])
def test_a_parent_that_is_read_after_its_fork_stays_in_the_test(home, limbic, shop, apart):
    id, parent = add(limbic, shop), Chat("parent", shop)
    told(home, parent)
    parent.prompt("add flask").command("pip install flask").reply("Done.")
    fork = parent.fork("fork")
    told(home, fork, source="fork")
    path = fork.prompt("try django").reply("Done.").save()
    if apart:
        limbic("replay", "--transcript", path)
    parent.now = fork.now
    parent.prompt("now the footer").reply("Done.").save()
    limbic("replay")
    assert {s.id: (s.parent, s.prompts) for s in home.ledger.all(Session)} == {"parent": ("", 2), "fork": ("parent", 1)}
    assert sorted(event.session for event in home.ledger.all(Event)) == ["fork", "parent", "parent"]
    assert (
        row_of(limbic, id)["given"]["missed_ids"] == limbic("backtest", id, "--json").json["broken_ids"] == ["parent"]
    )


def test_the_next_step_names_missing_hooks_and_the_price_of_testing_a_guard(limbic, shop):
    note, guard = add(limbic, shop), add(limbic, shop, CLEAN, "--level", "guard")
    assert "limbic install --write" in row_of(limbic, note)["next"] and "install" in row_of(limbic, note)["actions"]
    limbic("install", "--write", "--yes")
    assert row_of(limbic, note)["next"] == "Keep working as usual."
    assert "switching the guard off in one session in five" in row_of(limbic, guard)["next"]
