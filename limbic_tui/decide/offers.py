"""Carries out the answer that the person typed to an offer, as one ordinary decision."""

import time
from typing import Any

from msgspec.structs import replace

from limbic_tui.checks.language import breakable, describe
from limbic_tui.core.hook_files import offers
from limbic_tui.decide.journal import decide
from limbic_tui.decide.rules import Conflict, acceptance, reject, rule_text, title, with_status
from limbic_tui.history.offers import redact_answers
from limbic_tui.history.projects import register
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.project import project_name
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import GLOBAL, IN_FORCE, Level, Rule, new_id
from limbic_tui.model.text import one_line
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.mining.lessons import ORIGIN
from limbic_tui.store.home import Home

Offer = dict[str, Any]
UNDO = "In a shell, `limbic undo` takes it back."


def carry_out(home: Home, session: str) -> str:
    """Returns the line for the person's screen, and leaves it for the hook.

    The answer is read from the hook's log and from nowhere else, so whoever runs this can decide nothing by it.
    """
    with home.lock():
        redact_answers(home)
        offer = offers.latest(str(home.path), session)
        if not offer or not offer["answer"] or offer["outcome"]:
            hint = "Only the person answers an offer, by typing `limbic keep` as a prompt."
            raise LimbicError("No answer of that session waits.", hint)
        try:
            rule, line = _rejected(home, offer) if offer["answer"]["verb"] == "no" else _kept(home, offer)
        except Conflict as error:
            rule, line = "", f"Nothing was kept: {error.message} Run `limbic` in a shell to say which stands."
        except LimbicError as error:
            rule, line = "", f"Nothing was kept: {error.message} {error.hint}"
        line = one_line(f"limbic: {line}")
        offers.add(str(home.path), "outcome", session, time.time(), rule=rule, line=line)
    return line


def _rejected(home: Home, offer: Offer) -> tuple[str, str]:
    """To the offer of a next level, no leaves the rule as it is, and rejects that level."""
    old = _offered(home, offer)
    if old and old.status in IN_FORCE:
        level = offer["level"] or old.level
        refusal = replace(_new(home, offer), scope=old.scope, check=old.check, level=level, replaces=old.id)
        decide(home, f"Left {title(old)} as a {old.level}", rules=[(None, with_status(home, refusal, "rejected"))])
        return old.id, f"{title(old)} stays as it is."
    if old:
        rule = reject(home, old)
    else:
        rule = with_status(home, _new(home, offer), "rejected")
        decide(home, f"Rejected {title(rule)}", rules=[(None, rule)])
    return rule.id, f"Rejected {title(rule)} for good. {UNDO}"


def _kept(home: Home, offer: Offer) -> tuple[str, str]:
    old, answer = _offered(home, offer), offer["answer"]
    rule = old or _new(home, offer)
    if rule.status not in IN_FORCE:
        here = register(home, offer["folder"])
        if rule.scope not in (GLOBAL, here):  # the other project's card stays in the Inbox
            old, rule = None, _new(home, offer)
        rule = _reworded(replace(rule, scope=here), offer["text"])  # dream may have reworded it since it was shown
    if answer["text"]:
        rule = replace(_reworded(rule, answer["text"]), origin="person")
    if answer["verb"] == "guard":
        rule = replace(rule, kind="correction")
    if not rule.is_shortcut:
        rule = replace(rule, check=rule.check or check_from(rule.text), holdout=0.0)
        rule = replace(rule, level=_level(rule, answer["verb"] == "guard" or "guard" in (offer["level"], rule.level)))
    _, rule, others = acceptance(home, rule)
    if rule != old:
        decide(
            home, f"Kept {title(rule)}" + (" as a guard" if rule.level == "guard" else ""), rules=[(old, rule), *others]
        )
    where = "all projects" if rule.scope == GLOBAL else project_name(rule.scope)
    return rule.id, f'Kept "{rule.text}" for {where}. {_effect(rule)} {UNDO}'


def _offered(home: Home, offer: Offer) -> Rule | None:
    """The rule or card behind an offer, also one that has come of it since."""
    id = offer["decided"]["rule"] if offer["decided"] else offer["rule"]
    if id and (rule := home.rules.get(id)):
        return rule
    scopes = (GLOBAL, register(home, offer["folder"]))
    same = (rule for rule in home.rules.all() if rule.text == offer["text"] and not rule.replaces)
    return next((rule for rule in same if rule.scope in scopes), None)


def _new(home: Home, offer: Offer) -> Rule:
    """Its quotes follow at the next dream, when the session has been replayed."""
    text, scope = redact(offer["text"]), register(home, offer["folder"])
    id = new_id(offer["answer"]["text"] or text, home.rules.ids())
    rule = Rule(id=id, text=text, scope=scope, origin=ORIGIN, created=home.stamp())
    return replace(rule, kind="shortcut") if offer["chore"] else rule


def _reworded(rule: Rule, text: str) -> Rule:
    """The check of the old sentence does not hold for the new one."""
    text = rule_text(text)
    return rule if text == rule.text else replace(rule, text=text, check=None, must_fire=(), must_pass=())


def _level(rule: Rule, guarding: bool) -> Level:
    return "guard" if guarding and breakable(rule.check) else "remind" if rule.check else "note"


def _effect(rule: Rule) -> str:
    """What will be stopped, or that nothing can be."""
    if rule.is_shortcut:
        return f"It is a shortcut, and stops nothing. `limbic graduate {rule.id} --write` shows its file and writes it."
    if not breakable(rule.check):
        return "The agent is told, but nothing can be stopped: no check could be read from the sentence."
    when = describe(rule.check).removeprefix("Fires ")
    if rule.level == "guard":
        return f"It stops the step {when}"
    return f"A reminder comes once a session, {when} `limbic guard` stops that every time."
