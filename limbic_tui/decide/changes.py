"""Writes the changes of one journal entry: to rules, labels, memories and files that are not limbic's own."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from limbic_tui.decide.identity.lineage import lineages
from limbic_tui.deliver.publish import publish
from limbic_tui.history.events import set_labels
from limbic_tui.model.errors import Changed, LimbicError
from limbic_tui.model.rule import Rule, Trait, fields_with
from limbic_tui.store.foreign import backed_up, backup_name, content, overwrite, remove_emptied_skills
from limbic_tui.store.home import Home
from limbic_tui.store.journal import Entry, FileChange, RuleChange
from limbic_tui.store.lineages import Lineages, write_lineages
from limbic_tui.store.rules import check_count

_LOOK_AGAIN = "Nothing was written. Look at it again."


def check(home: Home, entry: Entry, made_already: bool = False) -> None:
    """Raise unless all is as the entry found it. With `made_already`, it may also be as the entry leaves it."""
    if entry.rules:
        home.config()  # publishing needs it: a broken one must stop the decision before it is half made
    if added := sum((change.before is None) - (change.after is None) for change in entry.rules):
        check_count(home.rules.folder, len(home.rules.ids()) + added)
    for rule in entry.rules:
        current = home.rules.get(rule.id)
        if not (_same(current, rule.before) or (made_already and _same(current, rule.after))):
            raise Changed(f"{home.rules.path(rule.id)} has changed since.", _LOOK_AGAIN)
    for file in entry.files:
        if not (_state(file) == file.before or (made_already and _state(file) == file.after)):
            raise Changed(f"{file.path} has changed since.", _LOOK_AGAIN)
        backed_up(home, file.after)


def write(home: Home, entry: Entry, merged: Lineages | None = None) -> None:
    """Make the changes that are still to be made. What is made already, or was edited since, is left as it is.

    Deletions go last, so that a crash leaves a rule stated twice, and never lost.
    """
    rules = {c.id: _outcome(now, c) for c in entry.rules if _same(now := home.rules.get(c.id), c.before)}
    files = {Path(c.path): backed_up(home, c.after) for c in entry.files if _state(c) == c.before != c.after}
    if entry.memories:
        from limbic_tui.memory.memories import carry_out  # slow to import

        carry_out(home, entry.memories)
    for path, data in files.items():
        if data is not None:
            overwrite(path, data)
    for rule in filter(None, rules.values()):
        home.rules.write(rule)
    for id, outcome in rules.items():
        if outcome is None:
            home.rules.delete(id)
    for path, data in files.items():
        if data is None:
            overwrite(path, None)
    remove_emptied_skills([path for path, data in files.items() if data is None])
    if entry.rules:
        write_lineages(home, merged or lineages(home, decided={change.id for change in entry.rules}))
    set_labels(home, entry.labels)


def republish(home: Home, entry: Entry) -> None:
    if entry.rules:
        publish(home)
    elif entry.files:
        with suppress(LimbicError):  # a slip in the settings must not keep anyone from taking the hooks out
            publish(home)


def _outcome(current: Rule | None, change: RuleChange) -> Rule | None:
    """The rule to write, with whatever dream has added since."""
    before, after = change.before, change.after
    if not (current and before and after):
        return after
    untouched = [
        name for name, value in fields_with(Trait.KEPT_CURRENT, after).items() if value == getattr(before, name)
    ]
    return replace(after, **{name: getattr(current, name) for name in untouched})


def _same(current: Rule | None, known: Rule | None) -> bool:
    if current and known:
        known = replace(known, **fields_with(Trait.KEPT_CURRENT, current))
    return known == current


def _state(change: FileChange) -> str:
    path = Path(change.path)
    return backup_name(path, content(path))
