"""Help, the palette, and the choices that hold for the whole console."""

from collections.abc import Awaitable, Callable
from functools import partial

from limbic_tui.console.actions import ACTIONS, GROUPS, Action
from limbic_tui.console.dialogs.choose import Choose, Option
from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import KEY, MUTED, day, fit
from limbic_tui.console.drawing.page import Line, Page, heading, paragraphs
from limbic_tui.console.evidence.lists import Sessions
from limbic_tui.console.evidence.session_page import Row
from limbic_tui.console.flows.decide import show
from limbic_tui.console.shell import chrome
from limbic_tui.console.shell.shell import Shell
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.console.tabs.inbox import Rules
from limbic_tui.console.views.data import Data
from limbic_tui.decide import rule_files
from limbic_tui.deliver.settings import change_setting
from limbic_tui.history.projects import projects
from limbic_tui.model.project import project_name
from limbic_tui.model.rule import GLOBAL
from limbic_tui.model.text import SHORT_SESSION_ID, count, cut, one_line, printable

Entry = Option[Callable[[], Awaitable[None] | None]]
KEY_COLUMN = 11  # cells
QUOTED = 50  # characters of what was copied, for the status line


async def help(ui: Shell) -> None:
    view, subjects = ui.frame.place.view, ui.frame.subjects
    here = [ACTIONS[name] for name in chrome.offered(ui.frame)]

    def group(title: str, actions: list[Action]) -> Page:
        return [heading(title), *(_help_line(action, chrome.applies(action, subjects)) for action in actions)]

    rest = [group(title, [action for action in actions if action.keys]) for title, actions in GROUPS.items()]
    await ui.ask(
        Ask(
            f"Help: {view.title}",
            paragraphs([Line(view.help)] if view.help else (), group("Here", here), *rest),
            wide=True,
        )
    )


def _help_line(action: Action, applies: bool) -> Line:
    lead = fit((" ".join(action.shown_keys), KEY if applies else MUTED), KEY_COLUMN)
    return Line((action.says, "" if applies else MUTED), lead, (action.cli, MUTED))


async def palette(ui: Shell) -> None:
    """Open the palette. The commands are there at once; rules and sessions join them once they are read."""
    usable = [a for a in ACTIONS.values() if chrome.applies(a, ui.frame.subjects) and a.name != "commands"]
    listed = sorted(
        (a for a in usable if a not in GROUPS["Move"] or a.flow in ("move.tab", "general.project")),
        key=lambda a: a in GROUPS["Move"],
    )
    commands: list[Entry] = [Option(partial(_run, ui, a), a.says, a.cli, (a.shown_keys or [""])[0]) for a in listed]
    if chosen := await ui.ask(
        Choose("Commands, rules and sessions", commands, more=lambda: in_thread(partial(_places, ui, ui.data)))
    ):
        await ui.start(chosen).wait()


async def _run(ui: Shell, action: Action) -> None:
    await ui.run_action(f"act({action.name!r})")


def _places(ui: Shell, data: Data) -> list[Entry]:
    entries: list[Entry] = [
        Option(partial(show, ui, rule), one_line(rule.text), f"rule, {rule.status}", "")
        for rule in rule_files.all_rules(data.home)
    ]
    timelines = data.timelines()
    for session in reversed(data.sessions().values()):
        where = f"session, {day(session.ts)}, {project_name(session.project)}, {session.id[:SHORT_SESSION_ID]}"
        opens = partial(ui.navigator.jump, "Sessions", session.id, Sessions("One session", [session.id]))
        entries.append(Option(opens, Row(session, timelines.get(session.id, ())).opening, where, ""))
    return entries


def all_rules(ui: Shell) -> None:
    if isinstance(ui.frame.place.view, Rules):
        ui.navigator.close()
    else:
        ui.navigator.jump("Inbox", ui.frame.place.key, Rules())


async def project(ui: Shell) -> None:
    async def listed() -> list[Option[str]]:
        rows = await in_thread(lambda: projects(ui.home))
        names = naming.scope_names([row.id for row in rows])
        return [Option(row.id, name, count(row.sessions, "session")) for row, name in zip(rows, names, strict=True)]

    if chosen := await ui.ask(Choose("Project", [Option(GLOBAL, "all projects")], more=listed)):
        ui.navigator.choose_project(None if chosen == GLOBAL else chosen)


async def theme(ui: Shell) -> None:
    before = ui.theme
    names = sorted(ui.available_themes, key=lambda name: (not name.startswith("limbic"), name))
    options = [Option(name, name, "dark" if ui.available_themes[name].dark else "light") for name in names]
    chosen = await ui.ask(Choose("Theme", options, before, preview=lambda name: setattr(ui, "theme", name)))
    ui.theme = chosen or before
    if chosen:
        await ui.work.write(lambda: change_setting(ui.home, "theme", chosen))


def copy(ui: Shell) -> None:
    found = (getattr(each, name, "") for each in ui.frame.subjects for name in ("text", "file", "id"))
    if words := printable(next(filter(None, found), "")):
        ui.copy_to_clipboard(words)
        ui.say(f"Sent “{cut(one_line(words), QUOTED)}” to the terminal's clipboard.")
    else:
        ui.say("There is nothing to copy here. Select a rule, a prompt or a session.")
