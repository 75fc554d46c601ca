"""The one table of what the console can do. Key bindings, the footer, help, the palette and the docs all read it."""
# ruff: noqa: E501

from typing import NamedTuple

from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Stop
from limbic_tui.model.memory import Memory
from limbic_tui.model.rule import BrokenRule, Rule
from limbic_tui.model.session import Session

TABS = ("Inbox", "Chains", "Efficacy", "Sessions", "Memory", "Overview")


class Action(NamedTuple):
    """One thing that the person can do. Its flow gets the shell, then `argument` or the selected record."""

    name: str  # also its word in the footer
    keys: str  # Textual's names, with spaces between; with none it is only in the palette
    says: str
    flow: str  # `module.function` under `flows`, named so that the first frame need not import it
    cli: str = ""
    needs: tuple[type, ...] = ()  # it applies only while a record of one of these types is selected
    argument: int | None = None
    memory_flow: str = ""  # runs in place of `flow` when the selected record is a memory

    def flow_for(self, subject: object) -> str:
        return self.memory_flow if self.memory_flow and isinstance(subject, Memory) else self.flow

    @property
    def shown_keys(self) -> list[str]:
        return [shown for key in self.keys.split() if (shown := _SHOWN.get(key, key.replace("ctrl+", "^")))]


_SHOWN = {
    "escape": "esc",
    "slash": "/",
    "asterisk": "*",
    "question_mark": "?",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "shift+tab": "",
}
NEEDS: dict[type, str] = {
    Rule: "a rule",
    Event: "a prompt",
    Session: "a session",
    Stop: "a stop",
    BrokenRule: "a file",
    Memory: "a memory",
}
WHILE_TYPING = frozenset({"escape", "enter", "up", "down", "tab", "ctrl+p", "ctrl+c", "ctrl+q"})
FAR = 10**9  # more rows than any list has

# fmt: off
GROUPS: dict[str, tuple[Action, ...]] = {
    "Move": (
        *(Action(tab, str(i + 1), f"{tab} tab", "move.tab", argument=i) for i, tab in enumerate(TABS)),
        Action("previous tab", "left_square_bracket", "Previous tab", "move.cycle", argument=-1),
        Action("next tab", "right_square_bracket", "Next tab", "move.cycle", argument=1),
        Action("pane", "tab shift+tab left right", "Other pane", "move.pane"),
        Action("down", "j down", "Down", "move.step", argument=1),
        Action("up", "k up", "Up", "move.step", argument=-1),
        Action("page down", "pagedown", "A page down", "move.leap", argument=1),
        Action("page up", "pageup", "A page up", "move.leap", argument=-1),
        Action("first", "g home", "First row", "move.step", argument=-FAR),
        Action("last", "G end", "Last row", "move.step", argument=FAR),
        Action("scroll down", "ctrl+d", "Scroll the detail down", "move.scroll", argument=1),
        Action("scroll up", "ctrl+u", "Scroll the detail up", "move.scroll", argument=-1),
        Action("open", "enter", "Open what is behind the row or the count", "move.enter"),
        Action("back", "escape", "Dismiss an error, clear the filter, go back, or cancel work", "move.back"),
        Action("filter", "slash", "Filter the list", "move.search"),
        Action("project", "p", "Choose a project", "general.project", "limbic projects"),
    ),
    "Rules": (
        Action("accept", "a", "Accept the rule, or approve the memory", "decide.accept", "limbic accept", (Rule, Memory), memory_flow="memory.accept"),
        Action("always", "A", "Accept the rule for every session, with no holdout", "decide.accept_always", "limbic accept --holdout never", (Rule,)),
        Action("reject", "r", "Reject the proposal, or retire the rule", "decide.reject", "limbic reject", (Rule,)),
        Action("skip", "s", "Skip the proposal for now", "decide.skip", needs=(Rule,)),
        Action("edit", "e", "Edit or split the rule, or reword the memory", "edit.edit", needs=(Rule, Memory), memory_flow="memory.edit"),
        Action("edit file", "E", "Edit the rule's file in $EDITOR", "edit.edit_file", needs=(Rule, BrokenRule)),
        Action("new rule", "n", "Write a new rule from the selection", "edit.new", "limbic add"),
        Action("level", "l", "Change the level: note, remind or guard", "decide.level", "limbic accept --level", (Rule,)),
        Action("shortcut", "S", "Turn the proposal into a shortcut, or into a rule", "decide.switch_kind", needs=(Rule,)),
        Action("merge", "M", "Merge the proposal with another", "decide.merge", needs=(Rule,)),
        Action("weaker", "W", "List the weaker proposals", "decide.weaker", "limbic rules"),
        Action("all rules", "v", "List the rules of every status", "general.all_rules", "limbic rules --all"),
        Action("reopen", "o", "Send a rejected or retired rule back to the Inbox", "decide.reopen", needs=(Rule,)),
        Action("undo", "z", "Undo the last decision", "decide.undo", "limbic undo"),
        Action("redo", "Z", "Redo it", "decide.redo", "limbic undo --redo"),
    ),
    "Verdicts": (
        Action("graduate", "m", "Write the rule to an instruction file, or the shortcut as a skill", "decide.graduate", "limbic graduate", (Rule,)),
        Action("test offline", "t", "Put the rule's old tasks to a model", "spend.evaluate", "limbic eval", (Rule,)),
        Action("retest", "T", "Test the rule again from the start", "verdicts.retest", "limbic retest", (Rule,)),
        Action("stop testing", "x", "Give the rule to every session", "verdicts.stop", "limbic efficacy --stop", (Rule,)),
        Action("wrong stop", "w", "Mark a guard's stop as wrong, or as right again", "verdicts.wrong", needs=(Stop,)),
    ),
    "Prompts and memories": (
        Action("change label", "c", "Change the prompt's label", "prompts.relabel", "limbic relabel", (Event,)),
        Action("forget", "d", "Forget the prompt, session or memory", "prompts.forget", "limbic forget", (Event, Session, Memory), memory_flow="memory.forget"),
        Action("pin", "asterisk", "Pin the memory, or unpin it", "memory.pin", "limbic retain --pin", (Memory,)),
        Action("copy", "y", "Copy the selection", "general.copy"),
    ),
    "Run": (
        Action("replay", "ctrl+r", "Read new transcripts and propose rules, locally", "history.replay", "limbic replay"),
        Action("model", "L", "Have a model read your history, after showing the cost", "reading.read", "limbic replay --llm"),
        Action("read daily", "B", "Let a model read by itself after sessions, or stop that", "reading.switch_daily", "limbic config read_daily"),
        Action("calibrate", "", "Calibrate: label a sample, and see how the labeller agrees", "prompts.calibrate", "limbic calibrate --sample"),
        Action("audit", "", "Audit: how your sessions go wrong", "reports.audit", "limbic audit"),
        Action("profile", "", "Profile: how the agent works, and where it is reliable", "reports.profile", "limbic profile"),
        Action("curate", "", "Curate: check your instruction files against history", "reports.curate", "limbic curate"),
        Action("escalate", "P", "Propose reminders and guards for lines that get broken", "reports.escalate", "limbic curate --propose"),
        Action("brief", "b", "Preview the brief that a new session gets", "reports.brief", "limbic brief"),
        Action("install", "i", "Install the hooks, after showing the change", "setup.install", "limbic install --write"),
        Action("doctor", "", "Doctor: find out why rules do not arrive", "reports.doctor", "limbic doctor"),
        Action("sql", "", "SQL: query your history and rules", "query.ask", "limbic sql"),
        Action("demo", "D", "Open the demo, an invented history", "setup.demo", "limbic demo"),
    ),
    "Console": (
        Action("theme", "", "Choose a theme", "general.theme", "limbic config theme"),
        Action("help", "question_mark", "Help for this pane", "general.help"),
        Action("commands", "ctrl+p", "Every command, rule and session", "general.palette"),
        Action("quit", "q ctrl+q ctrl+c", "Quit", "move.leave"),
    ),
}
# fmt: on
ACTIONS = {action.name: action for group in GROUPS.values() for action in group}


def key_of(name: str) -> str:
    """The key to name in a sentence or in the footer."""
    return (ACTIONS[name].shown_keys or ["^p"])[0]


def key_table() -> str:
    """The keys that do more than move, as a Markdown table for the docs."""
    acting = [action for group, actions in GROUPS.items() if group != "Move" for action in actions if action.keys]
    rows = [f"| `{action.shown_keys[0]}` | {action.says} |" for action in acting]
    return "\n".join(["| Keys | Action |", "|---|---|", *rows]) + "\n"
