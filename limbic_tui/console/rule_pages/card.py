"""A rule's card: its sentence, what the person said, what the agent did, and what deciding it will do."""

from functools import partial

from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import ACCENT, DAY_WIDTH, MUTED, day, fit, joined, keys, sentence
from limbic_tui.console.drawing.page import Line, Page, aside, heading, paragraphs, warning
from limbic_tui.console.evidence.lists import Sessions
from limbic_tui.console.evidence.session_page import stop_line
from limbic_tui.console.rule_pages.said import said
from limbic_tui.console.rule_pages.shortcut import shortcut_page
from limbic_tui.console.views.data import Data
from limbic_tui.history.records import records
from limbic_tui.measure.backtest import Backtest, backtest
from limbic_tui.measure.card import Card
from limbic_tui.measure.curate import already_said
from limbic_tui.measure.results import check_name
from limbic_tui.model.exposure import Stop
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.rule import IN_FORCE, Rule
from limbic_tui.model.text import count

EXAMPLES = 3  # of the agent breaking it
NO_ROOM = "It did not fit the budget, so it is neither delivered nor held out. b shows the brief."
NO_CHECK = "This rule has no check, so limbic cannot see the agent break it. Only your saying it again counts."


def card_page(data: Data, rule: Rule) -> Page:
    card = Card(data.home, rule, data.project)
    if rule.is_shortcut:
        return shortcut_page(data, card)
    tested = backtest(data.home, rule, read=False) if rule.check else None
    return paragraphs(
        [Line(sentence(rule.text)), _facts(card), *_warnings(card)],
        said(data, rule),
        behaviour(rule, tested) if tested else (),
        _hints(data, rule, tested),
        _outlook(card),
        stops(data, rule) if tested else behaviour(rule, None),
    )


def behaviour(rule: Rule, tested: Backtest | None, examples: int = EXAMPLES) -> Page:
    """How often the agent broke the rule in past sessions, for the card and the editor."""
    if tested is None:
        return [heading("No check"), aside(NO_CHECK)]
    check = Line((tested.says, ACCENT), lead=fit(("check", MUTED), DAY_WIDTH))
    if not tested.checked:
        return [heading("When it is told"), check, *([aside(tested.summary)] if tested.summary != tested.says else ())]
    if tested.applied:
        marks = dict.fromkeys(tested.broken_ids, "broke it")
        opens = partial(Sessions, "Where it applied", tested.applied_ids, marks)
        if tested.too_wide:
            top = heading("The check", "fires nearly everywhere, so it gives no figure", opens=opens)
        else:
            top = heading("The agent broke it", tested.figure, opens=opens)
    else:
        top = heading("The agent", tested.summary)
    lines = [top, check, *_steps(rule)]
    for example in tested.examples[:examples]:
        opens = partial(Sessions, "Its session", [example.session])
        lines.append(Line(example.what, fit((day(example.ts), MUTED), DAY_WIDTH), most=1, opens=opens))
    if tested.unread and tested.applied:
        lines.append(aside(f"{count(tested.unread, 'session')} not checked yet."))
    return [*lines, *(warning(flag) for flag in tested.flags)]


def _steps(rule: Rule) -> Page:
    """One step that the check must fire on, and one that it must pass."""
    steps = {"fires": rule.must_fire, "passes": rule.must_pass}
    return [Line(lines[0], fit((word, MUTED), DAY_WIDTH), most=1) for word, lines in steps.items() if lines]


def stops(data: Data, rule: Rule) -> Page:
    """The steps that the hook stopped for this rule, newest first."""
    found = [stop for stop in reversed(records(data.home, Stop)) if stop.rule == rule.id]
    if not found:
        return ()
    wrong = sum(stop.wrong for stop in found)
    marked = f"{wrong:,} marked wrong" if wrong else "w on one marks a wrong stop"
    # The hook keeps no text. What the step was is known from replay, and only for the first in each session.
    check, outcomes = check_name(rule), data.by_session(Outcome)
    firsts = {stop.session: stop.id for stop in found}
    seen = {firsts[id]: each.what for id in firsts for each in outcomes.get(id, ()) if each.check == check}
    lines = [stop_line(stop, seen.get(stop.id, ""), Sessions) for stop in found]
    return [heading("It stepped in", joined((count(len(found), "time"), (marked, MUTED)))), *lines]


def delivery(card: Card) -> Page:
    """What keeps an accepted rule from the agent."""
    if card.rule.status != "accepted":
        return ()
    lines = []
    if not card.hooks_installed:
        lines.append(warning("Accepted but not delivered: the hooks are not installed. i installs them."))
    if card.rule.id in card.over_budget:
        lines.append(warning(NO_ROOM))
    return lines


def _facts(card: Card) -> Line:
    rule = card.rule
    kind = rule.level if rule.kind == "correction" else f"{rule.kind}, as a {rule.level}"
    held_out = f"{card.holdout:.0%} held out" if card.holdout and rule.status in ("proposed", "accepted") else ""
    return aside(joined((f"For {naming.scope_name(rule.scope)}", kind, count(card.tokens, "token"), held_out)))


def _warnings(card: Card) -> Page:
    lines = list(delivery(card))
    if card.rule.status == "proposed":
        lines += [
            warning(f"It contradicts your rule “{other.text}” Accepting asks which stands.")
            for other in card.contradicts
        ]
    lines += [warning(str(doubt)) for doubt in card.doubts]
    if old := card.amends:
        lines.append(warning(f"You have this rule already. Accepting {_change(old, card.rule)}."))
    return lines


def _change(old: Rule, new: Rule) -> str:
    changes = {
        f"changes its level from {old.level} to {new.level}": old.level != new.level,
        f"takes it from {naming.scope_name(old.scope)} to {naming.scope_name(new.scope)}": old.scope != new.scope,
        f"replaces the words “{old.text}”": old.text != new.text,
        "changes its check": old.check != new.check,
    }
    return " and ".join(words for words, made in changes.items() if made) or "adds this evidence to it"


def _hints(data: Data, rule: Rule, tested: Backtest | None) -> Page:
    hints = [already_said(data.home, rule) if rule.status == "proposed" else ""]
    if tested and tested.headline and rule.level == "note" and rule.status in ("proposed", "accepted"):
        hints.append(f"A guard would have stepped in on {count(tested.broken, 'session')}: l changes the level.")
    words = " ".join(filter(None, hints))
    return [*([heading("Advice", rule.advice)] if rule.advice else []), *([Line(words)] if words else [])]


def _outlook(card: Card) -> Page:
    rule, delivered = card.rule, naming.held_out(card.holdout)
    if rule.status == "graduated":
        return [heading("Graduated", "An instruction file states it. Its check keeps counting.")]
    if rule.backs_a_line and rule.status in ("proposed", "accepted"):
        label = "If accepted" if rule.status == "proposed" else "In force"
        return [heading(label, "It speaks only at the step, since the file tells every session. l changes the level.")]
    if rule.status == "proposed":
        others = {"A": "every session" if card.holdout else "", "m": "to your instruction file", "S": "as a shortcut"}
        offered = keys((key, label) for key, label in others.items() if label)
        return [heading("If accepted", delivered), heading("Or", offered)]
    if rule.status in IN_FORCE:
        return [heading("In force", delivered)]
    return [
        heading(rule.status, "It is not delivered, nor proposed again. o sends it back to the Inbox; a accepts it.")
    ]
