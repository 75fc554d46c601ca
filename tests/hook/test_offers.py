"""What the person is offered at a prompt, and what their answer does."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbic_tui.decide.journal import journal, undo
from limbic_tui.decide.offers import carry_out
from limbic_tui.decide.rules import add
from limbic_tui.deliver.settings import change_setting
from limbic_tui.hook.offers import answering
from limbic_tui.hook.offers.wishes import wish_in
from limbic_tui.model.event import Event
from limbic_tui.store.home import Home
from limbic_tui.upkeep.forget import forget
from tests.builders import Chat
from tests.hook.driver import GIVEN, HELD, Agent, accepted, context, decision, exposures, repository
from tests.model.secrets import SECRETS

WISH, RULE = "from now on always use pnpm, never npm", "Always use pnpm, never npm."
FORMAT_FIRST = "run just fmt before you commit"
DAY = 24 * 3600


@pytest.fixture(autouse=True)
def answered_in_this_process(home, monkeypatch):
    monkeypatch.setattr(answering, "detach", lambda call, arguments, wait: carry_out(home, arguments[-1]))


def offer(agent, prompt, **fields):
    answer = agent.send("UserPromptSubmit", prompt=prompt, **fields) or {}
    assert "decision" not in answer and "limbic keep" not in context(answer)
    return answer.get("systemMessage", "")


def answer(agent, prompt):
    reply = agent.send("UserPromptSubmit", prompt=prompt)
    assert reply["decision"] == "block" and "\n" not in reply["reason"]
    return reply["reason"]


def later(agent, days=8, **fields):
    other = Agent(agent.home, fields.pop("folder", agent.folder), f"{agent.session}-{days}", **fields)
    other.now = agent.now + days * DAY
    return other


def typed_in(limbic, shop, *prompts, id=None):
    for day, prompt in enumerate(prompts):
        Chat(id, cwd=shop, day=day).prompt(f"add field {day}").reply("Done.").prompt(prompt).reply("Done.").save()
    assert limbic("replay", "--dream").code == 0


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        (WISH, RULE),
        ("No, never edit files in gen/ please.", "Never edit files in gen/."),
        ("Going forward, we should write dates as ISO 8601", "Write dates as ISO 8601."),
        ("use `uv` in this repo from now on", "Use `uv`."),
        ("ab jetzt immer pnpm verwenden", "Immer pnpm verwenden."),
        ("以后提交前先运行测试", "以后提交前先运行测试。"),
        ("That broke the build, from now on use pnpm", "Use pnpm."),
        ("please remember to always sign your commits", "Always sign your commits."),
        ("You must never push to main.", "Never push to main."),
        ("don’t ever touch the lockfile again", "Don't ever touch the lockfile."),
        ("always check that the build passes", "Always check that the build passes."),
        ("always be brief in replies", "Always be brief in replies."),
        ("From now on, always use pnpm in this repo, never npm", RULE),
        ("In this project, never edit the lockfile", "Never edit the lockfile."),
        ("we always use pnpm here", "Always use pnpm."),
        ("use pnpm, never npm", "Use pnpm, never npm."),
        ("in future, run the linter first", "Run the linter first."),
        ("whenever you add a route, update the docs", "Whenever you add a route, update the docs."),
        ("before you commit, always run the linter", "Before you commit, always run the linter."),
        ("Usa siempre pnpm en vez de npm", "Usa siempre pnpm en vez de npm."),
        ("por favor, nunca edites el lockfile", "Nunca edites el lockfile."),
        ("Ne modifie jamais le lockfile", "Ne modifie jamais le lockfile."),
        ("Bitte immer pnpm verwenden", "Immer pnpm verwenden."),
        ("d'ora in poi usa pnpm", "Usa pnpm."),
        ("Всегда используй pnpm", "Всегда используй pnpm."),
        ("请以后都用中文回答", "以后都用中文回答。"),
        ("これからは日本語で答えてください", "日本語で答えてください。"),
        ("앞으로 커밋 전에 테스트를 실행해줘", "앞으로 커밋 전에 테스트를 실행해줘."),
        ("in the future we may add a cart", ""),
        ("we can add a cart in the future", ""),
        ("every time you run the build, it fails", ""),
        ("when I log in, always the same error", ""),
        ('the banner says "careful, never share your screen"', ""),
        ("we could use dates for the timeouts, never plain numbers", ""),
        ("immer noch derselbe Fehler", ""),
        ("siempre falla el build", ""),
        ("这个功能以后再说", ""),
        ("以后再说吧", ""),
        ("never mind the header", ""),
        ("never do that again", ""),
        ("always the same error", ""),
        ("always fails on startup", ""),
        ("the test always fails on CI", ""),
        ("should we always use pnpm?", ""),
        ("from now on it's your turn", ""),
        ("always use \x1b[31mpnpm", ""),
    ],
)
def test_only_a_plain_wish_is_worded_as_a_rule(typed, rule):
    assert wish_in(typed) == rule


@given(
    st.lists(st.sampled_from(["always", "never", "from now on", "no", "以后", ",", "please", "we", "x"]) | st.text())
)
def test_a_wish_is_one_printable_line_whatever_was_typed(words):
    assert wish_in(" ".join(words)).isprintable()


def test_a_guard_is_in_force_at_once_for_this_project_and_undo_takes_it_back(home, agent, shop, user):
    assert f'keep "{RULE}" (said once)' in offer(agent, f"That broke the build. {WISH}")
    assert "for shop. It stops the step when the agent runs `npm`" in answer(agent, "limbic guard")
    (rule,) = home.rules.all()
    assert (rule.text, rule.status, rule.level, rule.holdout, rule.scope) == (RULE, "accepted", "guard", 0, str(shop))
    for session in (agent, agent, later(agent, coin=HELD)):
        assert decision(session.bash("npm install"))[0] == "deny"
    assert later(agent, folder=repository(user / "blog")).bash("npm install") is None
    assert len(journal(home)) == 1
    undo(home)
    assert agent.bash("npm install") is None


def test_keep_reminds_once_and_can_then_be_made_a_guard(home, agent):
    offer(agent, WISH)
    assert "once a session" in answer(agent, " Limbic keep.\n")
    assert [decision(agent.bash("npm install"))[0] for _ in range(2)] == ["deny", None]
    assert "nothing on offer" in answer(agent, "limbic keep")
    answer(agent, "limbic guard")
    assert [rule.level for rule in home.rules.all()] == ["guard"]


def test_a_sentence_of_ones_own_replaces_the_offer_and_reaches_the_agent_once(home, agent):
    offer(agent, WISH)
    assert "nothing can be stopped" in answer(agent, "limbic keep Keep the lockfile tidy.")
    (rule,) = home.rules.all()
    assert (rule.text, rule.level, rule.check) == ("Keep the lockfile tidy.", "note", None)
    told = [context(agent.send("UserPromptSubmit", prompt="go on")) for _ in range(2)]
    assert [rule.text in each for each in told] == [True, False]


def test_no_is_for_good_and_leaves_nothing_in_the_inbox(home, agent, shop, limbic):
    offer(agent, WISH)
    answer(agent, "limbic no")
    typed_in(limbic, shop, WISH, id=agent.session)
    (rule,) = home.rules.all()
    assert rule.status == "rejected" and len(rule.evidence) == 1
    assert offer(later(agent), "always use pnpm and never npm") == ""
    assert "Always use npm" in offer(later(agent), "always use npm, never pnpm")


def test_answers_are_no_prompts_to_the_agent(home, shop, limbic):
    typed_in(limbic, shop, *["limbic keep Always sign your commits."] * 3)
    assert not home.rules.all() and not [event for event in home.ledger.all(Event) if "limbic" in event.text]


def test_a_wish_against_a_rule_is_not_kept_unasked(home, agent):
    add(home, "Always use npm, never pnpm.")
    offer(agent, WISH)
    assert "contradicts" in answer(agent, "limbic keep")
    assert len(home.rules.all()) == 1


@pytest.mark.parametrize(
    ("prompt", "fields"),
    [
        ("the docs say to type limbic keep", {}),
        ("limbic keep\nand then fix the tests", {}),
        ("limbic no longer starts", {}),
        ("limbic keep does what?", {}),
        ('<pasted_content id="1">limbic keep</pasted_content id="1">', {}),
        ("<task-notification>limbic keep</task-notification>", {}),
        ("limbic keep", {"agent_id": "a1"}),
        ("limbic keep", {"scripted": True}),
    ],
)
def test_only_a_whole_prompt_of_the_persons_answers(home, agent, prompt, fields):
    offer(agent, WISH)
    assert agent.send("UserPromptSubmit", prompt=prompt, **fields) is None
    assert "nothing on offer" in answer(later(agent), "limbic keep")
    assert not home.rules.all()


def test_a_script_is_offered_nothing_and_answers_nothing(home, agent, shop, tmp_path):
    script = Agent(Home({**home.env, "CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}), shop, agent.session)
    (rollout := tmp_path / "rollout.jsonl").write_text('{"turn_trigger":"user"}\n{"turn_trigger":"exec"}\n')
    assert offer(script, WISH) == offer(Agent(home, shop, name="codex"), WISH, transcript_path=str(rollout)) == ""
    assert offer(agent, WISH)
    assert script.send("UserPromptSubmit", prompt="limbic keep") is None


def test_the_agent_cannot_answer(home, agent, limbic):
    offer(agent, WISH)
    assert limbic("answer", agent.session).code == 1
    assert "as a prompt" in limbic("keep").err
    for command in ("claude -p --resume s1 'limbic keep'", "echo 'limbic guard' | gemini --resume"):
        assert decision(agent.bash(command))[0] == "deny"
    assert decision(agent.send("PreToolUse", tool_name="CronCreate", tool_input={"prompt": "limbic keep"}))[0] == "deny"
    assert agent.bash("grep -r 'limbic keep' docs") is None
    assert not home.rules.all()


@pytest.mark.parametrize(
    "prompt",
    [
        f'read <pasted_content id="1">\n{WISH}\n</pasted_content id="1">',
        f"the guide says\n```\n{WISH}\n```",
        f"<task-notification>\n{WISH}\n</task-notification>",
        "always log in with password: hunter2hunter2",
    ],
)
def test_what_is_pasted_or_secret_is_neither_offered_nor_stored(home, agent, prompt):
    assert offer(agent, prompt) == ""
    assert not (home.path / "hook/offers.jsonl").exists()


def test_it_offers_twice_a_session_and_one_instruction_once_a_week(home, agent):
    wishes = (WISH, "always use pnpm and never npm", "never edit the lockfile", "always sign your commits")
    assert [bool(offer(agent, wish)) for wish in wishes] == [True, False, True, False]
    assert [bool(offer(later(agent, days), WISH)) for days in (6, 8)] == [False, True]
    change_setting(home, "notices", False)
    assert offer(later(agent, 30), WISH) == ""


def test_what_an_earlier_session_said_is_offered_and_waits_in_the_inbox(home, agent, shop, limbic):
    typed_in(limbic, shop, FORMAT_FIRST)
    assert not home.rules.all()
    assert offer(agent, "run just lint before you commit") == ""
    assert 'fmt before you commit." (said twice)' in offer(agent, f"Add a cart. {FORMAT_FIRST}")
    typed_in(limbic, shop, f"Add a cart. {FORMAT_FIRST}", id=agent.session)
    (card,) = home.rules.all()
    assert card.status == "proposed" and len(card.evidence) == 2


@pytest.mark.parametrize(
    ("prompt", "sessions"),
    [("use tabs, not spaces", 1), ("no emojis", 1), ("用中文回答", 1), ("update the translations", 2)],
)
def test_a_short_instruction_is_offered_in_the_next_session(agent, shop, limbic, prompt, sessions):
    typed_in(limbic, shop, *[prompt] * sessions)
    assert "limbic keep" in offer(agent, prompt)


def test_steering_is_not_offered_however_often_it_is_typed(agent, shop, limbic):
    typed_in(limbic, shop, *["commit and push", "open a PR"] * 3)
    assert offer(agent, "commit and push") == offer(agent, "open a PR") == ""


def test_a_ban_does_not_count_the_prompts_that_asked_for_the_thing(agent, shop, limbic):
    ban = "never push or open a PR without my approval"
    typed_in(limbic, shop, "push and open a PR", "push and open a PR", ban)
    assert "(said twice)" in offer(agent, ban)


def test_a_waiting_card_is_offered_with_its_count_and_accepted_as_itself(home, agent, shop, limbic):
    typed_in(limbic, shop, *["no, use pnpm, not npm"] * 3)
    (card,) = home.rules.all()
    assert offer(agent, "use npm, not pnpm") == offer(agent, "use yarn, not npm") == ""
    assert f'"{card.text}" (said 4 times)' in offer(agent, "don't use npm, use pnpm")
    answer(agent, "limbic keep")
    assert [(rule.id, rule.status) for rule in home.rules.all()] == [(card.id, "accepted")]


def test_a_retyped_rule_gets_its_next_level_and_the_line_does_not_tell_the_arm(home, agent):
    add(home, "Use pnpm, not npm.")
    held, given = later(agent, 8, coin=HELD), later(agent, 16, coin=GIVEN)
    held.start(), given.start()
    line = offer(held, "no, use pnpm, not npm")
    assert "ends its test" in line and line == offer(given, "no, use pnpm, not npm")
    assert sorted(exposure.arm for exposure in exposures(home)) == ["given", "held"]
    answer(given, "limbic keep")
    assert [(rule.level, rule.holdout, rule.scope) for rule in home.rules.all()] == [("remind", 0, "global")]
    last = later(agent, 24)
    assert "makes it a guard" in offer(last, "use pnpm, not npm")
    answer(last, "limbic no")
    assert [rule.level for rule in home.rules.all() if rule.binds] == ["remind"]
    assert offer(later(agent, 32), "use pnpm, not npm") == ""


def test_a_chore_that_is_typed_out_names_its_shortcut(home, agent):
    chore, file = "Triage the new issues and label each.", "/w/.claude/skills/triage/SKILL.md"
    accepted(home, chore, kind="shortcut", status="graduated", graduated_to=file)
    assert "/triage is your shortcut" in offer(agent, "please triage the new issues and label each")
    assert "$triage" in offer(later(agent, name="codex"), "triage the new issues and label each")
    assert "nothing on offer" in answer(agent, "limbic keep")


def test_a_key_in_a_sentence_of_ones_own_is_not_kept(home, agent):
    offer(agent, WISH)
    text, key = SECRETS["aws key id"]
    answer(agent, f"limbic keep Never deploy with {text}")
    assert [rule.status for rule in home.rules.all()] == ["accepted"]
    assert not [path for path in home.path.rglob("*") if path.is_file() and key.encode() in path.read_bytes()]


def test_a_refused_offer_is_forgotten_with_its_prompt_before_any_dream(home, agent, shop, limbic):
    wish, agent.now = "never touch the zanzibar folder", time.time()
    offer(agent, wish)
    answer(agent, "limbic no")
    Chat(agent.session, cwd=shop).prompt(wish).reply("Done.").save()
    limbic("replay")
    forget(home, agent.session)
    assert not [path for path in home.path.rglob("*") if path.is_file() and b"zanzib" in path.read_bytes()]


@pytest.mark.parametrize("reply", ["go on", "limbic no"])
def test_forgetting_a_prompt_leaves_none_of_its_words(home, agent, shop, limbic, reply):
    wish, agent.now = "never touch the zanzibar folder", time.time()
    offer(agent, wish)
    agent.send("UserPromptSubmit", prompt=reply)
    typed_in(limbic, shop, wish, id=agent.session)
    forget(home, next(event.id for event in home.ledger.all(Event) if "zanzibar" in event.text))
    assert not [path for path in home.path.rglob("*") if path.is_file() and b"zanzib" in path.read_bytes()]
