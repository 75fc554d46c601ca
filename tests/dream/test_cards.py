"""A card says what the person said, as often as they said it."""

from itertools import cycle

import pytest

from limbic_tui.decide import rules
from limbic_tui.dream.local import dream
from limbic_tui.model.candidate import Candidate, Mined
from limbic_tui.model.event import Event
from limbic_tui.model.project import Project
from limbic_tui.model.rule import Quote, Rule
from limbic_tui.model.session import Session
from limbic_tui.propose import repeats
from limbic_tui.propose.by_model.cards import mined
from limbic_tui.propose.by_model.findings import Findings, Repeat
from limbic_tui.propose.mining.clones import mains
from limbic_tui.propose.repeats import PHRASES, History
from limbic_tui.upkeep.forget import forget
from tests.propose.said import inbox, said

TASKS = (
    "add a wishlist to the header", "rename the coupon table", "speed up the invoice export", "centre the footer logo",
    "paginate orders by week", "cache the shipping quotes", "translate the welcome mail", "retry a failed refund",
)  # fmt: skip


def asked(home, *texts, label="neutral", p=0.02, **more):
    """Each in a session of its own, on a day of its own."""
    first = len(home.ledger.all(Event))
    days = ({"month": 1 + n // 28, "day": 1 + n % 28} for n in range(first, first + len(texts)))
    events = [said(text, label=label, p=p, **day, **more) for text, day in zip(texts, days, strict=True)]
    home.ledger.put(events)
    return events


def after_tasks(text, times):
    return [f"{task}. {text}" for task, _ in zip(TASKS, range(times), strict=False)]


def cards(home):
    dream(home)
    return inbox(home)


def ids(events):
    return [event.id for event in events]


def test_a_clause_at_the_end_of_other_tasks_is_a_card_that_names_its_command(home):
    events = asked(home, *after_tasks("run `just fmt`, then commit", 7))
    [card] = cards(home)
    assert (card.text, card.evidence_ids) == ("Run `just fmt`, then commit.", ids(events))


def test_a_number_that_the_quotes_share_is_in_the_sentence(home):
    asked(home, *after_tasks("get branch coverage back to 95%", 4))
    assert [card.text for card in cards(home)] == ["Get branch coverage back to 95%."]


def test_a_chore_is_one_shortcut_without_the_days_number(home):
    forms = cycle(("see what reviewbot says on the PR", "see what reviewbot says on the PR #{}"))
    asked(home, *(next(forms).format(number) for number in range(40)))
    [card] = cards(home)
    assert (card.kind, card.text, len(card.evidence)) == ("shortcut", "See what reviewbot says on the PR.", 40)


@pytest.mark.parametrize("times", [21, 130])
def test_the_count_is_every_time_that_it_was_said(home, times):
    events = asked(home, *["never use sed -i"] * times, label="correction", p=0.7)
    [card] = cards(home)
    assert (card.text, card.evidence_ids) == ("Never use sed -i.", ids(events))


@pytest.mark.parametrize(
    ("often", "once"),
    [
        ("update AGENTS.md", "update the README, not AGENTS.md"),
        ("commit and push to staging", "who told you to push?"),
        ("never squash the commits", "squash the commits"),
    ],
)
def test_the_opposite_is_shown_and_is_no_evidence(home, often, once):
    events = asked(home, *[often] * 6, label="missed_step", p=0.6)
    [against] = asked(home, once, label="correction", p=0.6)
    [card] = cards(home)
    assert (card.evidence_ids, [quote.text for quote in card.opposed]) == (ids(events), [once])
    forget(home, against.id)
    assert [card.opposed for card in inbox(home)] == [()]


def test_a_ban_is_never_cut_off_from_what_it_governs(home):
    asked(home, *after_tasks("don't tag and publish the package", 5))
    assert [card.text for card in cards(home)] == ["Do not tag and publish the package."]


def test_one_habit_is_one_card(home):
    habit = "run lint, typecheck, build and tests before you finish"
    asked(home, *after_tasks(habit, 5), "run the build and tests before you finish", label="missed_step", p=0.6)
    assert [card.text for card in cards(home)] == [f"{habit.capitalize()}."]


def test_a_repeat_needs_no_list_of_its_languages_words(home):
    events = asked(home, *after_tasks("päivitä muutosloki ennen julkaisua", 6))
    [card] = cards(home)
    assert (card.text, card.evidence_ids) == ("päivitä muutosloki ennen julkaisua.", ids(events))


def test_a_counted_strategy_comes_after_every_repeat(home):
    events = asked(home, *after_tasks("update the changelog", 3))
    counted = Candidate(text="Edit b with a.", evidence=tuple(events), rank=0.99, origin="counted", kind="strategy")
    dream(home, mined=[Mined("counted", (counted,))])
    assert [card.kind for card in inbox(home)][1:] == ["strategy"]


def test_a_stock_card_that_was_rejected_does_not_come_back_in_the_persons_words(home):
    events = asked(home, *after_tasks("update the changelog", 8))
    sample = tuple(Quote(event.id, event.ts[:10], event.text) for event in events[:3])
    text = "Add a changelog entry for every change that users can see."
    home.rules.write(Rule(id="old", text=text, status="rejected", origin="catalogue:changelog", evidence=sample))
    assert cards(home) == []


def test_a_rule_is_given_by_plain_requests_in_its_scope_and_not_by_their_opposite(home):
    events = asked(home, *after_tasks("update the changelog", 3))
    asked(home, "don't update the changelog", "update the footer")
    rule = rules.add(home, "Update the changelog with every change.")
    assert ids(History(home).giving([rule])[rule.id]) == ids(events)


def test_the_cache_changes_no_card_finds_new_repeats_and_goes_with_a_forgotten_prompt(home, monkeypatch):
    monkeypatch.setattr(repeats, "WORTH_CACHING", 0)
    monkeypatch.setattr(repeats, "GROWTH", 10)
    events = asked(home, *after_tasks("update the changelog", 8))
    assert cards(home) == cards(home)
    asked(home, *["never use sed -i"] * 2, label="correction", p=0.7)
    found = cards(home)
    assert len(found) == 2
    (home.cache / PHRASES).write_bytes(b"damaged")
    assert cards(home) == found
    forget(home, events[0].id)
    assert not (home.cache / PHRASES).exists()


@pytest.mark.parametrize(
    ("folders", "scope"),
    [
        (("/w/shop", "/old/shop", "/old/shop"), "/old/shop"),
        (("/w/shop-coupons", "/w/shop", "/w/shop-refunds"), "/w/shop"),
        (("/w/shop", "/w/blog", "/w/shopping"), "global"),
    ],
)
def test_clones_and_worktrees_that_are_gone_are_one_scope(home, folders, scope):
    home.save("projects", [Project(folder) for folder in set(folders)])
    for folder in folders:
        asked(home, "never use sed -i", label="correction", p=0.7, project=folder)
    assert [card.scope for card in cards(home)] == [scope]


def test_a_repository_that_was_renamed_goes_by_the_folder_that_was_used_last():
    edited = ("src/a.py", "src/b.py", "src/c.py")
    used = {"/w/app": "2026-01-05", "/w/shop": "2026-02-05", "/w/shop-coupons": "2026-03-05"}
    sessions = [
        Session(id=folder, session=folder, agent="claude", ts=day, project=folder, edited=edited)
        for folder, day in used.items()
    ]
    assert mains([Project(folder) for folder in used], sessions) == {"/w/app": "/w/shop", "/w/shop-coupons": "/w/shop"}


def test_weaker_proposals_are_counted_apart_as_the_inbox_counts_them(home, limbic):
    home.rules.write(Rule(id="a", text="Be brief.", status="proposed"))
    home.rules.write(Rule(id="b", text="Be kind.", status="proposed", weak=True))
    assert "1 proposal and 1 weaker one in the Inbox" in limbic("dream").out
    assert "1 proposed, 1 weaker" in limbic("status").out


def test_bans_on_different_things_are_different_cards_for_all_their_common_words(home):
    asked(home, *["commit, but don't push"] * 6)
    asked(home, *["never force push", "don't commit without being asked"] * 2, label="correction", p=0.7)
    found = {card.text: len(card.evidence) for card in cards(home)}
    assert found == {"Commit, but don't push.": 6, "Never force push.": 2, "Do not commit without being asked.": 2}


def test_a_quote_that_only_shares_the_manner_is_no_evidence(home):
    said_here = ("don't use pip in this repo, we use uv", "no, use uv, not pip", "you used pip again. always uv add")
    events = asked(home, *said_here, label="correction", p=0.7)
    asked(home, "we use pnpm in this repo. don't run npm install", label="correction", p=0.7, project="/w/blog")
    assert [(card.scope, card.evidence_ids) for card in cards(home)] == [("/w/shop", ids(events))]


def test_a_detail_of_one_day_is_left_off_the_sentence(home):
    details = ("with the new prices", "for the coupon flag", "about the refund window", "with a note on caching")
    asked(home, *(f"update the README {detail}" for detail in details), label="missed_step", p=0.6)
    assert [card.text for card in cards(home)] == ["Update the README."]


def test_steering_is_at_most_a_weak_card(home):
    asked(home, *after_tasks("commit the changes and open a pull request", 8))
    assert [card.text for card in cards(home) if not card.weak] == []


def test_a_request_that_rides_on_other_tasks_is_a_rule_and_no_shortcut(home):
    asked(home, *after_tasks("update CHANGELOG.md", 8), order=0)
    assert [(card.kind, card.text) for card in cards(home)] == [("correction", "Update CHANGELOG.md.")]


def test_a_card_is_weak_if_the_opposite_was_said_half_as_often(home):
    asked(
        home, *["squash the commits before merging"] * 3, *["never squash the commits"] * 8, label="correction", p=0.7
    )
    assert [card.text for card in cards(home) if not card.weak] == ["Never squash the commits."]


@pytest.mark.parametrize(("questions", "requests", "weak"), [(6, 0, True), (4, 2, True), (2, 4, False), (0, 6, False)])
def test_a_card_is_weak_if_most_quotes_only_ask_whether_to_do_it(home, questions, requests, weak):
    endings = ["should we update CHANGELOG.md?"] * questions + ["can you update CHANGELOG.md?"] * requests
    asked(home, *(f"{task}. {ending}" for task, ending in zip(TASKS, endings, strict=False)))
    assert [(card.text, len(card.evidence), card.weak) for card in cards(home)] == [("Update CHANGELOG.md.", 6, weak)]


def test_remarks_on_the_subject_do_not_make_a_question_an_order(home):
    remarks = ("the smoke test is missing", "the smoke test was missing again", "the smoke test is still missing")
    asked(home, "should we add the smoke test?", *remarks, label="missed_step", p=0.7)
    assert [(card.text, card.weak) for card in cards(home)] == [("Add the smoke test.", True)]


def test_a_rejected_card_for_the_linter_does_not_hide_one_for_the_formatter(home):
    rules.reject(home, rules.add(home, "Run `just lint` before you commit.").id)
    asked(home, *after_tasks("run `just fmt`, then commit", 7))
    assert [card.text for card in cards(home)] == ["Run `just fmt`, then commit."]


def test_a_mention_stays_in_the_sentence(home):
    asked(home, *after_tasks("comment @bot review", 6))
    assert [card.text for card in cards(home)] == ["Comment @bot review."]


def test_a_quote_that_a_model_cites_for_its_opposite_is_no_evidence():
    events = [said("update AGENTS.md") for _ in range(3)] + [said("update the README, not AGENTS.md")]
    findings = Findings(repeats=(Repeat("Update AGENTS.md.", "correction", tuple(ids(events))),))
    [card] = mined(findings, {event.id: event for event in events}, {}, minimum=2).candidates
    assert (sorted(ids(card.evidence)), [quote.event for quote in card.opposed]) == (ids(events[:3]), ids(events[3:]))
