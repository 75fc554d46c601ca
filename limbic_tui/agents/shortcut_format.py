"""What limbic needs to know of an agent to write a skill or slash command for it."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

_ARGUMENTS_LINE = re.compile(r"^Arguments of (/[a-z0-9-]+)[^:\n]*:(.*)", re.MULTILINE | re.DOTALL)


class Shortcut(Struct, frozen=True):
    """What goes into the file. `text` has a word such as <number> for each argument, and `arguments` lists them."""

    name: str
    description: str
    text: str
    arguments: tuple[str, ...] = ()


class Call(Struct, frozen=True):
    command: str
    arguments: str


class Escape(Struct, frozen=True):
    """Text that the agent would run or replace, as a regular expression, and how to write it so that it stays text."""

    pattern: str
    replacement: str


class ShortcutFormat(Struct, frozen=True, kw_only=True):
    """Paths are written with "/". Those of files start at the agent's own folder, or at `project_folder`."""

    noun: str  # the agent's word for it
    prefix: str = "/"  # typed before its name
    project_folder: str
    file: str  # has {name}
    render: Callable[[Shortcut], str]
    companions: Mapping[str, str] = {}  # the content of further files, by their path from the folder of `file`
    escapes: tuple[Escape, ...] = ()  # applied in this order
    also_loads: tuple[str, ...] = ()  # the other files that would answer to the same name; each has {name}
    built_in: frozenset[str] = frozenset()  # the names of its own commands
    next_step: str = ""


MENTION = Escape(r"(?<![\w`])@(?:[^\s`@]*[^\s`@.,;:!?)]|(?=\S))", r"`\g<0>`")  # would attach a file
SHELL = Escape(r"!`", "! `")  # would run the command between the backticks


def markdown(header: Mapping[str, object], body: str) -> str:
    """A file with front matter. Some agents end that at the first ---, wherever in a line it stands."""
    import yaml  # slow to import, and reading transcripts has no use for it

    front = yaml.safe_dump(dict(header), sort_keys=False, allow_unicode=True, width=10_000)
    return f"---\n{re.sub('-{3,}', '--', front)}---\n{body}\n"


def with_arguments(shortcut: Shortcut, placeholder: str) -> str:
    """The text, and a last line in which the agent replaces `placeholder` with what was typed after the name."""
    usage = " ".join((f"/{shortcut.name}", *shortcut.arguments))
    return f"{shortcut.text}\n\nArguments of {usage}: {placeholder}"


def call_in(prompt: str) -> Call | None:
    """The command and arguments that an agent made this prompt from, if it came from `with_arguments`."""
    found = _ARGUMENTS_LINE.search(prompt)
    return Call(found[1], found[2].strip()) if found else None
