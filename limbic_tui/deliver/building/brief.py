"""Builds the brief: all that the hook needs to know of the rules, as plain data."""

from collections.abc import Sequence
from typing import Any

from limbic_tui.checks import language
from limbic_tui.checks.cues import cues
from limbic_tui.core.hook_files import FORMAT
from limbic_tui.history.projects import place_of
from limbic_tui.model.config import Config
from limbic_tui.model.holdout_share import is_destructive, share_of
from limbic_tui.model.project import Project
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import GLOBAL, LEVELS, Rule, fingerprint
from limbic_tui.text.twins import twins

Data = dict[str, Any]
SETTINGS_KEPT = ("max_rules", "max_chars", "holdout", "notices")  # all that a brief depends on


def build(rules: Sequence[Rule], projects: Sequence[Project], config: Config, files: dict[str, str]) -> Data:
    """`files` names each rule's file."""
    live = [rule for rule in rules if rule.binds]
    doubles = twins(live)
    return {
        "version": FORMAT,
        "rules": [
            {**_entry(rule, projects, config), "file": files[rule.id], **_standing_in(rule, doubles[rule.id])}
            for rule in by_priority(live)
        ],
        "graduated": [rule.id for rule in rules if rule.status == "graduated"],
        "decided": sum(rule.status != "proposed" for rule in rules),
        "waiting": sum(rule.status == "proposed" and not rule.weak for rule in rules) if config.notices else 0,
        **{name: getattr(config, name) for name in SETTINGS_KEPT},
    }


def by_priority(rules: Sequence[Rule]) -> list[Rule]:
    """Who gets a place when the budget is short.

    A rule that has no other way to the agent goes before one that also speaks at its step. Then come those against
    destructive acts, a project's own, and the newest, so that a rule accepted a minute ago reaches the next session.
    """
    newest = sorted(rules, key=lambda rule: (rule.decided or rule.created, rule.id), reverse=True)
    return sorted(newest, key=lambda r: (bool(r.check) and r.level != "note", not is_destructive(r), r.scope == GLOBAL))


def _standing_in(rule: Rule, others: Sequence[Rule]) -> Data:
    """The brief's field for the twins that would spoil a rule's holdout.

    A twin at a lower level is like an instruction file: what the higher level adds can still be measured.
    """
    ids = [other.id for other in others if LEVELS.index(other.level) >= LEVELS.index(rule.level)]
    return {"twins": ids} if ids else {}  # every tool call reads the brief, so it is kept small


def _entry(rule: Rule, projects: Sequence[Project], config: Config) -> Data:
    check, cues = _usable(rule)
    triggered = check is not None and check["kind"] == "trigger"
    graduated = rule.status == "graduated"
    only_at_step = triggered or (rule.backs_a_line and check is not None)
    return {
        "id": rule.id,
        "revision": rule.revision,
        "text": redact(rule.text),
        "kind": rule.kind,
        "rank": rule.rank,
        "level": rule.level,
        "share": 0.0 if graduated else share_of(rule, config),
        "project": place_of(rule.scope, projects),
        "graduated": graduated,
        "at_start": not only_at_step and (not graduated or bool(rule.graduated_to)),
        "enforced": check is not None and not graduated and not triggered,  # due from the start, with a place or not
        "triggered": triggered,  # due only once its trigger is seen
        "pause": triggered and rule.section is not None,
        "only_at_stop": check is not None and check.get("before") == ["stop"],
        "checked": fingerprint(rule.check) if rule.check else "",
        "check": check,
        "cues": cues,
    }


def _usable(rule: Rule) -> tuple[Data | None, Data | None]:
    """The check that the hook runs, with its literals. It outlives graduation: a file cannot act at a step."""
    if not rule.check or rule.level == "note" or language.problems(rule.check):
        return None, None
    check = language.normal(rule.check)
    return check, cues(check, guard=rule.level == "guard")
