"""A shortcut's files: where they go, what they hold, and whether the person has edited them since."""

import re
from pathlib import Path
from typing import NamedTuple

from limbic_tui.agents import shortcuts_of
from limbic_tui.agents.shortcut_format import Shortcut, ShortcutFormat
from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, Rule, fingerprint
from limbic_tui.store.encoding import decode
from limbic_tui.store.foreign import content
from limbic_tui.store.home import Home

# A comment in YAML and in TOML. The number is a fingerprint of the rest of the file.
_STAMP = "# Written by limbic, and yours to edit. {}\n"
_STAMPED = re.compile(r"^# Written by limbic, and yours to edit\. (\w+)\s*$", re.MULTILINE)
_OPENING = "---\n"


class Copy(NamedTuple):
    """A shortcut as it is on disk for one agent."""

    agent: str
    path: Path
    data: bytes

    @property
    def edited(self) -> bool:
        """Whether its words have changed. Line ends, blank lines and the encoding do not count."""
        text = _text(self.path, self.data)
        stamp = _STAMPED.search(text)
        return not stamp or stamp[1] != _mark(text)

    def says(self, text: str) -> bool:
        return _mark(_text(self.path, self.data)) == _mark(text)


def base_folder(home: Home, agent: str, scope: str) -> Path:
    return Path(TABLE[agent].folder(home.env)) if scope == GLOBAL else Path(scope, shortcuts_of(agent).project_folder)


def path_of(home: Home, agent: str, scope: str, name: str) -> Path:
    return base_folder(home, agent, scope) / shortcuts_of(agent).file.format(name=name)


def copies(home: Home, rule: Rule) -> list[Copy]:
    """The files of that name that limbic wrote, for any agent."""
    found = []
    for agent in TABLE if rule.graduated_to else ():
        form, name = shortcuts_of(agent), rule.written_name
        paths = [path_of(home, agent, scope, name) for scope in (rule.scope, GLOBAL)]
        if Path(rule.graduated_to).match(f"{form.project_folder}/{form.file.format(name='*')}"):
            paths.insert(0, Path(rule.graduated_to))  # the rule may have had another scope then
        for path in dict.fromkeys(paths):
            data = content(path) if path.is_file() else None
            if data is not None and (str(path) == rule.graduated_to or _STAMPED.search(_text(path, data))):
                found.append(Copy(agent, path, data))
    return found


def escaped(text: str, form: ShortcutFormat) -> str:
    """The text, written so that the agent runs, attaches and replaces nothing in it."""
    for escape in form.escapes:
        text = re.sub(escape.pattern, escape.replacement, text)
    return text


def stamped(shortcut: Shortcut, form: ShortcutFormat) -> str:
    """The whole file."""
    text = form.render(shortcut)
    opening = _OPENING if text.startswith(_OPENING) else ""
    return opening + _STAMP.format(_mark(text)) + text.removeprefix(opening)


def _mark(text: str) -> str:
    return fingerprint(_STAMPED.sub("", text).split())


def _text(path: Path, data: bytes) -> str:
    try:
        return "\n".join(decode(data).splitlines())
    except ValueError as error:
        raise LimbicError(f"{path} is not a text file: {error}.", "Save it as UTF-8, or remove it.") from error
