"""The rules that a repository carries in `.limbic/rules/`. Anyone may have written them."""

from pathlib import Path

from msgspec.structs import replace

from limbic_tui.model.redact import redact
from limbic_tui.model.rule import BrokenRule, Rule, Trait, fields_with
from limbic_tui.store.rule_format import render
from limbic_tui.store.rules import Loaded, RuleFolder


def folder_of(repository: str | Path) -> Path:
    return Path(repository) / ".limbic" / "rules"


def bare(rule: Rule) -> Rule:
    """Only what a team shares. Quotes and notes stay with the person; status and scope are for each reader to set."""
    return Rule(id=rule.id, text=redact(rule.text), **fields_with(Trait.SHARED, rule))


def has_secret(check: object) -> bool:
    """Whether a check holds a secret. It cannot be redacted, since it would then look for something else."""
    if isinstance(check, dict):
        return any(map(has_secret, check.items()))
    return any(map(has_secret, check)) if isinstance(check, list | tuple) else redact(str(check)) != str(check)


def file_of(rule: Rule) -> bytes:
    return render(bare(rule), shared=True).encode()


def read_team(repository: str | Path) -> Loaded:
    """A repository's rules. A link is refused, since it could pass off any file on this machine as a rule."""
    folder = folder_of(repository)
    if folder.is_symlink() or folder.parent.is_symlink():
        return Loaded([], [BrokenRule(str(folder), "it is a symbolic link")])
    loaded = RuleFolder(folder, shared=True).load()
    return replace(loaded, rules=[bare(rule) for rule in loaded.rules])
