"""The rule editor: the fields at the left; at the right the evidence, what the agent will read, and the backtest."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Label, Select, Static, TextArea
from textual.worker import Worker

from limbic_tui.console.dialogs.dialog import Ask, Dialog
from limbic_tui.console.dialogs.draft import Draft, EvidenceList, draft_of, reading, rule_from
from limbic_tui.console.drawing import naming
from limbic_tui.console.drawing.content import BAD, WARN, text
from limbic_tui.console.drawing.page import Page, aside, warning
from limbic_tui.console.rule_pages.card import behaviour
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.console.widgets.detail import Detail
from limbic_tui.decide.doubts import disagreement
from limbic_tui.decide.drafting import Checked, check_as_text, check_of_sentence
from limbic_tui.decide.vetting import vet
from limbic_tui.measure.backtest import backtest
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import GLOBAL, IN_FORCE, KINDS, Rule
from limbic_tui.store.home import Home

PAUSE = 0.4  # seconds without a key before the backtest starts, since it may read every transcript
EXAMPLES = 8
RESTARTS = "This starts a new revision of a rule in force, so its measurement restarts."
KEYS = {"^s": "save", "esc": "close", "tab": "next field", "^g": "check from the sentence", "^l": "from a model"}
NOT_READ = "No check can be read from this sentence. Name the command or path, as in: Never run `npm`. ^l asks a model."
# Gets the edited rule and the evidence to split off. It raises to keep the editor open, or returns False.
Save = Callable[[Rule, Sequence[str]], Awaitable[bool]]
AskModel = Callable[[str], Awaitable[Checked | None]]


class Editor(Dialog[None]):
    AUTO_FOCUS = "#text"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", priority=True),
        Binding("escape,ctrl+q", "leave"),
        Binding("ctrl+g", "derive", priority=True),
        Binding("ctrl+l", "ask_model", priority=True),
        Binding("down,j", "scroll(1)"),
        Binding("up,k", "scroll(-1)"),
    ]

    def __init__(self, home: Home, rule: Rule, projects: Sequence[str], save: Save, ask_model: AskModel) -> None:
        super().__init__()
        self._ask_model = ask_model
        self._home, self._rule, self._save, self._first = home, rule, save, draft_of(rule)
        self._scopes = list(dict.fromkeys([GLOBAL, rule.scope, *projects]))
        self._text = TextArea(rule.text, id="text", classes="box", highlight_cursor_line=False)
        self._check = TextArea(self._first.check, id="check", classes="box", highlight_cursor_line=False)
        self._evidence = EvidenceList(rule.evidence)
        self._preview, self._backtest = Detail(id="preview"), Detail(id="backtest")
        self._testing: Worker[None] | None = None
        self._tested: object = None
        self._saving = False

    def compose(self) -> ComposeResult:
        with self.box(f"Edit {self._rule.id}" if self._rule.id else "New rule"):
            with Horizontal(id="columns"):
                with Vertical():
                    yield self._text
                    yield from self._fields()
                    yield self._check
                with Vertical():
                    yield from (self._evidence, self._preview, self._backtest)
            yield Static(id="warning", markup=False)
            yield self.key_bar(KEYS)

    def _fields(self) -> ComposeResult:
        def choice(name: str, options: Sequence[tuple[str, str]]) -> Select[str]:
            shown = [(text(label), value) for label, value in options]
            return Select(shown, value=getattr(self._first, name), allow_blank=False, compact=True, id=name)

        fields: list[Widget] = [
            choice("kind", [(kind, kind) for kind in KINDS]),
            choice("scope", list(zip(naming.scope_names(self._scopes), self._scopes, strict=True))),
            choice("level", [(level, level) for level in naming.LEVELS]),
            Input(self._first.holdout, placeholder="default, 0.2 or never", compact=True, id="holdout"),
        ]
        for field in fields:
            yield Horizontal(Label(str(field.id).capitalize()), field, classes="field")

    def on_mount(self) -> None:
        titles = {
            self._text: "Rule",
            self._check: "Check",
            self._preview: "The agent reads",
            self._backtest: "Backtest",
        }
        for widget, title in titles.items():
            widget.border_title = Content(title)
        self._check.placeholder = "None. For example:\nkind: command\nnever: npm\nmust_pass: run pnpm add"
        self._text.move_cursor(self._text.document.end)
        self._update()

    @property
    def draft(self) -> Draft:
        kind, scope, level = (str(self.query_one(f"#{name}", Select).value) for name in ("kind", "scope", "level"))
        holdout = self.query_one("#holdout", Input).value
        marks = self._evidence.marked
        return Draft(self._text.text, kind, scope, level, holdout, self._check.text, marks("drop"), marks("split"))

    def on_text_area_changed(self) -> None:
        self._update()

    on_select_changed = on_input_changed = on_evidence_list_marked = on_text_area_changed

    def _warn(self, words: str, style: str = BAD) -> None:
        line = self.query_one("#warning", Static)
        line.update(text((f"! {words}", style)))
        line.display = bool(words)

    def _update(self) -> None:
        try:
            rule = rule_from(self._rule, self.draft)
        except LimbicError as error:
            return self._warn(str(error), WARN)
        restarts = RESTARTS if rule.status in IN_FORCE and rule.revision != self._rule.revision else ""
        self._warn(f"{disagreement(self._rule, rule)} {restarts}".strip(), WARN)
        self._preview.show(reading(rule, self._home.config()))
        tested = (rule.check, rule.must_fire, rule.must_pass, rule.scope, rule.evidence)
        if tested != self._tested:
            self._tested = tested
            if self._testing:
                self._testing.cancel()
            self._testing = self.run_worker(partial(self._test, rule))

    async def _test(self, rule: Rule) -> None:
        progress = Progress()
        try:
            page, complete = await in_thread(partial(self._results, rule, None))
            self._backtest.show([*page, *([] if complete else [aside("Reading your transcripts…")])])
            if not complete:
                await asyncio.sleep(PAUSE)
                page, _ = await in_thread(partial(self._results, rule, progress))
                self._backtest.show(page)
        finally:
            progress.cancel()

    def _results(self, rule: Rule, progress: Progress | None) -> tuple[Page, bool]:
        """The backtest's page, and whether it is complete. With no `progress`, no transcript is read."""
        try:
            vet(rule)
            tested = backtest(self._home, rule, read=bool(progress), progress=progress) if rule.check else None
        except (LimbicError, OSError) as error:
            return [warning(str(error))], True
        return [replace(line, opens=None) for line in behaviour(rule, tested, EXAMPLES)], not (tested and tested.unread)

    def action_scroll(self, by: int) -> None:
        if isinstance(self.focused, Detail):
            self.focused.scroll_lines(by)

    def action_derive(self) -> None:
        if checked := check_of_sentence(self._text.text):
            self._take(checked)
        else:
            self._warn(NOT_READ, WARN)

    def action_ask_model(self) -> None:
        self.run_worker(self._asked(), group="model", exclusive=True)

    async def _asked(self) -> None:
        try:
            checked = check_of_sentence(self._text.text) or await self._ask_model(self._text.text)
        except (LimbicError, OSError) as error:
            return self._warn(str(error))
        if checked:
            self._take(checked)
        else:
            self._warn("The check is unchanged: no model wrote one that passed its trials.", WARN)

    def _take(self, checked: Checked) -> None:
        """Puts a new check in its field. The steps that are there stay, and it is tried on them too."""
        with suppress(LimbicError):
            typed = rule_from(self._rule, self.draft)
            checked = checked._replace(
                must_fire=tuple(dict.fromkeys(typed.must_fire + checked.must_fire)),
                must_pass=tuple(dict.fromkeys(typed.must_pass + checked.must_pass)),
            )
        self._check.replace(check_as_text(checked.given_to(self._rule)), (0, 0), self._check.document.end)

    def action_save(self) -> None:
        if not self._saving:
            self._saving = True
            self.run_worker(self._saved())

    async def _saved(self) -> None:
        try:
            if await self._save(rule_from(self._rule, self.draft), self.draft.split):
                self.finish(None)
        except (LimbicError, OSError) as error:
            self._warn(f"Not saved. {error}")
        self._saving = False

    def action_leave(self) -> None:
        if self.draft == self._first:
            return self.finish(None)
        question = Ask("Discard your changes?", [aside("The rule stays as it was.")], {"y": "discard"}, "keep editing")
        self.app.push_screen(question, lambda answer: self.finish(None) if answer else None)
