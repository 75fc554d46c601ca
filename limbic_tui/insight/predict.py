"""Switches the hook's guesses at follow-ups on and off, and keeps the table that it guesses from."""

from pathlib import Path

import msgspec

from limbic_tui.core import hook_files
from limbic_tui.core.hook_files.places import GUESSES_FILE
from limbic_tui.history import projects
from limbic_tui.history.projects import place_of
from limbic_tui.insight.course.runs import attended, grouped
from limbic_tui.insight.follow_ups import Habits
from limbic_tui.insight.reports import runs
from limbic_tui.model.text import count
from limbic_tui.store.files import write_atomic
from limbic_tui.store.home import Home


def switch(home: Home, on: bool) -> str:
    """Turns the guesses on or off, and returns what to tell the person."""
    with home.lock():
        if not on:
            _path(home).unlink(missing_ok=True)
            return "Follow-up guesses are off."
        told = _write(home)
    if not told:
        return (
            "Follow-up guesses are on. With too little history, none has beaten its base rate yet: "
            "they are scored, and the agent is told nothing until one does."
        )
    guesses = count(told, "guess", "guesses")
    return f"Follow-up guesses are on. The agent is told {guesses}; `limbic profile --tables` lists them."


def refresh(home: Home) -> None:
    """Rebuilds the table that the hook guesses from, if guesses are on."""
    if _path(home).exists():
        with home.lock():
            if _path(home).exists():
                _write(home)


def _write(home: Home) -> int:
    known, guesses = projects.known(home), []
    for project, own in grouped(attended(runs(home)), lambda run: [run.session.project]).items():
        habits, place = Habits(own), place_of(project, known)
        guesses += [
            {"project": place, "after": after, "next": guess, "text": habits.told(after)}
            for after in sorted(habits.after)
            if (guess := habits.guess(after))
        ]
    write_atomic(_path(home), msgspec.json.encode({"version": hook_files.FORMAT, "guesses": guesses}))
    return sum(bool(guess["text"]) for guess in guesses)


def _path(home: Home) -> Path:
    return Path(hook_files.place(str(home.path), GUESSES_FILE))
