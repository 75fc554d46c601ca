"""Reads the rule files for a front end."""

import os
from pathlib import Path

from limbic_tui.model.rule import BrokenRule, Rule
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
