"""Adding and editing rules, and the warnings about those that will not do their job."""

import pytest
from msgspec.structs import replace

from limbic_tui import Limbic
from limbic_tui.decide.doubts import doubts
from limbic_tui.model.rule import Rule
from limbic_tui.propose.derive import check_from
from limbic_tui.upkeep.doctor import doctor
from tests.hook.driver import repository

PNPM, NPM = "Use pnpm, not npm.", "Use npm, not pnpm."


def found(home, topic="rules"):
    return [finding for finding in doctor(home).findings if finding.topic == topic and finding.state != "ok"]


def edit(home, id, old, new):
    path = home.rules.path(id)
    path.write_text(path.read_text().replace(old, new))


def test_adding_a_sentence_again_changes_only_what_is_given(home, limbic):
    id = limbic("add", PNPM, "--level", "guard", "--holdout", "never", "--json").json["id"]
    guard = home.rules.get(id)
    limbic("add", PNPM)
    Limbic().add(PNPM)
    assert home.rules.all() == [guard]
    limbic("add", PNPM, "--level", "remind")
    assert home.rules.all() == [replace(guard, level="remind")]
    limbic("graduate", id, "--write")
    assert limbic("add", PNPM, "--json").json["status"] == "graduated"


def test_a_contradiction_is_named_with_the_way_to_settle_it(home, limbic):
    assert "seems to contradict" not in limbic("add", PNPM).out
    assert "`limbic reject use-pnpm-not-npm`" in limbic("add", NPM).out
    assert ["contradict" in finding.message for finding in found(home)] == [True]
    limbic("reject", "use-pnpm-not-npm")
    assert found(home) == []


def test_rules_of_different_projects_do_not_clash(home, limbic, user):
    for text, name in ((PNPM, "shop"), (NPM, "blog"), (PNPM, "wiki")):
        limbic("add", text, "--project", repository(user / name))
    assert found(home) == []
    assert "repeats use-npm-not-pnpm" in limbic("add", "Never run `pnpm`").out


@pytest.mark.parametrize(("option", "status"), [("--instead", "retired"), ("--both", "accepted")])
def test_a_proposal_is_held_against_a_rule_that_was_added_after_it(home, limbic, option, status):
    home.rules.write(Rule(id="verify", text="After editing code, run `bun verify` before you finish."))
    ban = limbic("add", "Never run `bun verify`", "--json").json["id"]
    refused = limbic("accept", "verify")
    assert refused.code == 1 and "--instead" in refused.err and home.rules.get("verify").status == "proposed"
    assert limbic("accept", "verify", option).code == 0 and home.rules.get(ban).status == status
    assert limbic("accept", "verify", "--holdout", "0.5").code == 0


def test_a_check_that_a_hand_edit_left_behind_is_flagged(home, limbic):
    id = limbic("add", "Never run `make clean`", "--json").json["id"]
    assert limbic("rules").err == ""
    edit(home, id, "`make clean`", "`make distclean`")
    assert "does not fit its sentence" in limbic("rules").err and "make clean" in limbic("rules", id).err
    assert ["does not fit" in finding.message for finding in found(home)] == [True]
    edit(home, id, "make clean", "make distclean")
    assert found(home) == []


@pytest.mark.parametrize(
    ("text", "check", "stale"),
    [
        ("Never run `npm`", {"kind": "command", "never": ["npm install"]}, False),
        ("Never run `npm install`", {"kind": "command", "never": ["npm", "yarn"]}, False),
        ("Do not edit dist/", check_from("Do not edit gen/"), True),
        ("After editing code, run `make lint`.", {"kind": "sequence", "after": "<code>", "run": "make test"}, True),
        ("After editing code, run the tests.", {"kind": "sequence", "after": "src/", "run": "uv run pytest"}, False),
    ],
)
def test_a_check_may_be_wider_or_narrower_than_its_sentence(home, text, check, stale):
    assert check_from(text)
    assert bool(doubts(home, Rule(id="rule", text=text, check=check, status="accepted"))) == stale


@pytest.mark.parametrize(("scope", "known"), [("shop", True), ("{}/shop/src", True), ("{}/shpo", False)])
def test_a_scope_that_is_no_project_is_a_problem(home, limbic, user, scope, known):
    shop = repository(user / "shop")
    (shop / "src").mkdir()
    for text in ("Keep replies short.", "Spell as the British do."):
        limbic("add", text, "--project", shop)
    id = limbic("add", PNPM, "--project", shop, "--json").json["id"]
    limbic("config", "max_rules", "1")
    edit(home, id, f"scope: {shop}", f"scope: {scope.format(user)}")
    [finding] = found(home)
    assert finding.state == "problem" and (f"`scope: {shop}`" in finding.hint) == known
    assert finding.message in limbic("rules").err and len(found(home, "brief")) == 1


def test_the_brief_points_to_rules_of_other_projects(limbic, user):
    assert "limbic add" in limbic("brief").out
    limbic("add", PNPM, "--project", shop := repository(user / "shop"))
    assert f"1 rule for {shop}: `limbic brief --project" in limbic("brief").out


def test_errors_read_as_sentences(home, limbic):
    edit(home, limbic("add", PNPM, "--json").json["id"], "level:", "levle:")
    assert not found(home)[0].message.endswith("?.")
    assert limbic("config", "holdout", "20").err.count("'20'") == 1
