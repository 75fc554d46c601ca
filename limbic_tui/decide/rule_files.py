"""Reads the rule files for a front end, and writes and reads a check as it stands in one."""

import os
from pathlib import Path
from typing import Any

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import BrokenRule, Rule
from limbic_tui.propose.derive import check_from
from limbic_tui.store.home import Home


def all_rules(home: Home) -> list[Rule]:
    """The rules of every status, highest rank first."""
    return home.rules.all()


def rule_with(home: Home, id: str) -> Rule | None:
    """The rule with exactly this id, if there is one."""
    return home.rules.get(id)


def path_of(home: Home, id: str) -> Path:
    return home.rules.path(id)


def not_loaded(home: Home) -> list[BrokenRule]:
    return home.rules.load().broken


def signature(home: Home) -> object:
    """A value that changes whenever a rule file is added, changed or removed."""
    try:
        with os.scandir(home.rules.folder) as entries:
            return sorted((entry.name, entry.stat().st_mtime_ns) for entry in entries)
    except OSError:
        return []


def check_as_text(check: dict[str, Any] | None) -> str:
    from limbic_tui.store.rule_format import dump_yaml  # YAML is slow to import

    return dump_yaml(check).rstrip() if check else ""


def suggested_check(sentence: str) -> str:
    """The check that can be read from a sentence, as text, or "" if none can."""
    return check_as_text(check_from(sentence))


def check_from_text(text: str) -> dict[str, Any] | None:
    from limbic_tui.store.rule_format import load_yaml  # YAML is slow to import

    try:
        check = load_yaml(text) if text.strip() else None
    except ValueError as error:
        raise LimbicError(f"The check cannot be read: {error}.") from error
    if not isinstance(check, dict | None):
        raise LimbicError("The check must be lines of `key: value`, such as `kind: command`.")
    return check
