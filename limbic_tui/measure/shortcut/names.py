"""Gives a shortcut a short name that no skill or command of the person has."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from limbic_tui.agents import shortcuts_of
from limbic_tui.core.agent_table import TABLE
from limbic_tui.history.projects import known
from limbic_tui.measure.shortcut.files import base_folder
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL, free_id
from limbic_tui.store.encoding import decode
from limbic_tui.store.home import Home
from limbic_tui.text.tokens import fold

WORDS = 2  # in a name; one more is added where that tells it from a name in use
NAME_LIMIT = 40  # characters; every agent takes this many
WORD_LIMIT = 12
_VALID = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_NO_WORDS = re.compile(r"https?://\S+|<\w+>")
_DECLARED = re.compile(r"^name:[ \t]*[\"']?([\w-]+)", re.MULTILINE)
_SMALL_WORDS = """a about again all also an and any are as at be but by can could do for from go i if in into is it
    its just let lets me my new now of ok okay on or our out please so some that the their them then there these this
    through to up us was we were what which with would you your has have"""


def name_for(text: str, taken: set[str]) -> str:
    """The sentence's first telling words, joined by hyphens. The agents take only ASCII letters in a name."""
    small = _SMALL_WORDS.split()
    found = re.findall(r"[a-z][a-z0-9]*", fold(_NO_WORDS.sub(" ", text)))
    words = list(dict.fromkeys(word for word in found if word not in small and len(word) <= WORD_LIMIT)) or ["shortcut"]
    short, longer = "-".join(words[:WORDS]), "-".join(words[: WORDS + 1])
    return next((name for name in (short, longer) if name not in taken), free_id(short, taken))


def checked(name: str, taken: set[str]) -> str:
    """A name that the person chose, in lower case and without the sign that calls it."""
    plain = name.strip().lstrip("/$").lower()
    if not _VALID.fullmatch(plain) or len(plain) > NAME_LIMIT:
        raise LimbicError(f"{name!r} cannot name a shortcut.", f"Use up to {NAME_LIMIT} of a-z, 0-9 and hyphens.")
    if plain in taken:
        raise LimbicError(f"There is a skill or command called {plain} already.", "Choose another name.")
    return plain


def names_in_use(home: Home, scope: str) -> set[str]:
    """Of every agent, since some load each other's skills. A name for all projects must be free in each of them."""
    scopes = [project.id for project in known(home)] if scope == GLOBAL else [scope]
    taken: set[str] = set()
    for agent in TABLE:
        form = shortcuts_of(agent)
        taken |= form.built_in
        for folder in (base_folder(home, agent, each) for each in (GLOBAL, *scopes)):
            for pattern in (form.file, *form.also_loads):
                taken.update(name.lower() for name in _names(folder, pattern))
    return taken


def _names(folder: Path, pattern: str) -> Iterator[str]:
    """The names of the skills or commands that match a pattern in a folder.

    A skill is called as its folder is, or as its front matter says. A folder with no file in it takes no name.
    """
    parent, _, rest = pattern.partition("{name}")
    with suppress(OSError):
        for entry in (folder / parent).resolve().iterdir():
            if entry.is_symlink() or entry.is_file():
                yield entry.stem
            elif any(not inner.is_dir() for inner in entry.rglob("*")):
                yield entry.name
            with suppress(OSError, ValueError):
                if rest.startswith("/"):
                    yield from _DECLARED.findall(decode((entry / rest[1:]).read_bytes()))[:1]
