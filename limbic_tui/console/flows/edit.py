"""Writes and changes rules, in the editor or in the person's own."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from functools import partial

from textual.app import SuspendNotSupported

from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.dialogs.editor import Editor
from limbic_tui.console.drawing.page import Line, field
from limbic_tui.console.flows import spend
from limbic_tui.console.flows.decide import show
from limbic_tui.console.shell.shell import Shell
from limbic_tui.decide import regroup, rule_files, rules
from limbic_tui.deliver.publish import publish
from limbic_tui.history import projects
from limbic_tui.insight.claims import Finding
from limbic_tui.measure import backtest
from limbic_tui.model.errors import Changed, LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import GLOBAL, BrokenRule, Quote, Rule


async def edit(ui: Shell, rule: Rule) -> None:
    await _open(ui, rule, rule)


async def new(ui: Shell) -> None:
    """Write a new rule. It starts from the selected prompt or memory, which it cites, or from a finding's remedy."""
    remedy = next((each.rule for each in ui.frame.subjects if isinstance(each, Finding)), "")
    event = next((each for each in ui.frame.subjects if isinstance(each, Event | Memory)), None)
    evidence = (Quote(event.id, event.ts[:10], event.text),) if event else ()
    scope = (event.project if event else ui.data.project) or GLOBAL
    await _open(ui, None, Rule(id="", text=event.text if event else remedy, scope=scope, evidence=evidence))


async def _open(ui: Shell, before: Rule | None, start: Rule) -> None:
    saved: list[Rule] = []
    reload: list[Rule] = []

    async def save(after: Rule, split: Sequence[str]) -> bool:
        nonlocal before
        if split and start.status != "proposed":
            raise LimbicError("Only a proposal can be split.", "Drop the evidence instead, with space.")
        try:
            before = await ui.write(lambda: rules.edit(ui.home, before, after))
        except Changed:
            current = rule_files.rule_with(ui.home, start.id)
            page = [
                Line("Its file changed while you were editing."),
                field("It now says", current.text if current else "nothing: it is gone"),
            ]
            answer = await ui.ask(Ask("Changed on disk", page, {"r": "reload", "o": "overwrite"}, "keep editing"))
            if answer == "o":
                before = current
                return await save(after, split)
            reload.extend([current] if answer and current else [])
            return bool(answer)
        kept = before
        saved[:] = [kept, *([await ui.write(lambda: regroup.split(ui.home, kept.id, split))] if split else [])]
        return True

    scopes = [project.id for project in projects.known(ui.home)]
    await ui.ask(Editor(ui.home, start, scopes, save, partial(spend.write_check, ui)))
    if reload:
        return await edit(ui, reload[0])
    if saved:
        await _after_saving(ui, start, saved)


async def _after_saving(ui: Shell, start: Rule, saved: Sequence[Rule]) -> None:
    rule, *split = saved
    if not start.id:
        show(ui, rule)
    more = f", and split off {rules.title(split[0])}" if split else ""
    hint = " a accepts it." if rule.status == "proposed" else ""
    ui.say(f"Saved {rules.title(rule)}{more}.{hint}")
    if rule.check != start.check:
        await _backtest(ui)


async def _backtest(ui: Shell) -> None:
    """Count a check that is new, so that its card does not stay empty until the next replay."""
    if not ui.work.progress:
        await ui.work.job("Backtesting", lambda progress: backtest.count_new_checks(ui.home, progress))
        await ui.navigator.refresh()


async def edit_file(ui: Shell, rule: Rule | BrokenRule) -> None:
    path = rule.file if isinstance(rule, BrokenRule) else str(rule_files.path_of(ui.home, rule.id))
    editor = ui.home.env.get("VISUAL") or ui.home.env.get("EDITOR")
    if not editor:
        raise LimbicError("Neither $VISUAL nor $EDITOR is set.", f"Set one, or open {path} yourself.")
    try:
        with ui.suspend():
            failure = _run(editor, path)
    except SuspendNotSupported as error:
        raise LimbicError("This terminal cannot be handed to an editor.", f"Open {path} yourself.") from error
    await ui.write(lambda: publish(ui.home))
    if failure:
        raise LimbicError(f"{editor} {failure}.", "Check $VISUAL and $EDITOR.")
    if broken := next((each for each in rule_files.not_loaded(ui.home) if each.file == path), None):
        ui.navigator.jump("Inbox", path)
        raise LimbicError(f"{path} is not loaded: {broken.reason}.", "E opens it again.")
    await _backtest(ui)


def editor_command(editor: str, windows: bool = os.name == "nt") -> list[str]:
    """The value of $EDITOR as a program and its arguments.

    On Windows a backslash is no escape, and a bare name finds only an .exe, which VS Code's `code` is not.
    """
    program, *rest = shlex.split(editor.replace("\\", "\\\\") if windows else editor) or [editor]
    return [shutil.which(program) or program, *rest]


def _run(editor: str, path: str) -> str:
    """Run the editor, and return what went wrong. Raising would keep the console from getting its terminal back."""
    try:
        code = subprocess.call([*editor_command(editor), path])
    except (OSError, ValueError) as error:
        return f"could not be started: {getattr(error, 'strerror', None) or error}"
    return f"exited with {code}" if code else ""
