"""Gives records and rules other names for their projects and rules, so that a measurement goes on under them."""

from collections.abc import Mapping

from msgspec.structs import replace

from limbic_tui.model.exposure import Exposure, Stop
from limbic_tui.model.record import Record
from limbic_tui.model.rule import Rule, miner_of, scope_mark, sealed
from limbic_tui.store.home import Home


class Renaming:
    def __init__(self, projects: Mapping[str, str], rules: Mapping[str, str] | None = None) -> None:
        self._projects, self._rules = projects, rules or {}
        self._marks = {scope_mark(old): scope_mark(new) for old, new in projects.items()}

    def marked(self, name: str) -> str:
        """A revision or a lineage's name, with the mark of its old scope replaced by that of the new."""
        start, dash, mark = name.partition("-")
        return start + self._marks.get(dash + mark, dash + mark)

    def rule(self, rule: Rule) -> Rule:
        """The rule in its new scope. A proposal that nobody has touched is sealed again, to stay its miner's."""
        if rule.scope not in self._projects:
            return rule
        moved, miner = replace(rule, scope=self._projects[rule.scope]), miner_of(rule)
        return sealed(moved, miner) if miner else moved

    def record(self, record: Record) -> Record:
        project = self._projects.get(record.project, record.project)
        if not isinstance(record, Exposure | Stop):
            return record if project == record.project else replace(record, project=project)
        rule, revision = self._rules.get(record.rule, record.rule), self.marked(record.revision)
        id = record.id.replace(f":{record.rule}:{record.revision}", f":{rule}:{revision}")
        return replace(record, id=id, project=project, rule=rule, revision=revision)

    def measurements(self, home: Home) -> None:
        """Rename in the stored exposures and stops."""
        stored: list[Record] = [*home.ledger.all(Exposure), *home.ledger.all(Stop)]
        changed = [(old, new) for old in stored if (new := self.record(old)) != old]
        home.ledger.put([new for _, new in changed], without=[old for old, _ in changed])
