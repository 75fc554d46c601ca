"""Model runs. Each says what it would send and cost, and starts only on a yes."""

import math
from collections.abc import Callable

from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.drawing.page import GAP, Line, Page, aside, field
from limbic_tui.console.shell.shell import Shell
from limbic_tui.decide import rules
from limbic_tui.decide.drafting import Checked, check_by_model
from limbic_tui.measure import evaluate as offline
from limbic_tui.model.config import Config
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import Rule
from limbic_tui.model.text import count
from limbic_tui.oracle import setup
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.report import Report, dollars
from limbic_tui.oracle.setup import BackendStatus
from limbic_tui.store.home import Home

NOT_IN_DEMO = "The demo calls no model. Outside it, this key shows the cost and then asks."
CENTS = 100
Run = Callable[[Oracle], str]


async def evaluate(ui: Shell, rule: Rule) -> None:
    def run(oracle: Oracle) -> str:
        evaluated = offline.evaluate(ui.home, oracle, rule.id)
        return " ".join([*(result.summary for result in evaluated.results), *evaluated.skipped.values()])

    await _spend(
        ui, f"Test {rules.title(rule)} offline", "The rule, and excerpts of the tasks in which it came up.", run
    )


async def write_check(ui: Shell, sentence: str) -> Checked | None:
    written: list[Checked | None] = [None]

    def run(oracle: Oracle) -> str:
        checked = check_by_model(oracle, sentence)
        written[0] = None if oracle.dry_run else checked
        return ""

    await _spend(ui, "Have a model write the check", "The rule's sentence.", run)
    return written[0]


async def _spend(ui: Shell, title: str, sends: str, run: Run) -> None:
    def rehearse() -> tuple[BackendStatus, str, Report]:
        oracle = setup.oracle_for(ui.home, dry_run=True)
        return ready_backend(ui.home), run(oracle), oracle.report()

    if ui.demo:
        return ui.say(NOT_IN_DEMO)
    ui.work.require_idle()
    backend, said, report = await ui.prepare(rehearse)
    if not report.calls and not report.cache_hits:
        return ui.say(f"There is nothing to ask a model. {report.summary() if report.left else said}")
    page = [
        Line(report.summary()),
        GAP,
        field("Sends", f"{sends} Secrets are removed first."),
        *destination(backend),
        caps(ui.home.config()),
        GAP,
        aside("Answers are kept, so nothing is paid for twice. No rule is accepted for you."),
    ]
    if await ui.ask(Ask(f"{title}?", page, {"y": "start"})):
        await with_progress(ui, title, run)


def ready_backend(home: Home) -> BackendStatus:
    """Raises the cause if no model can be reached."""
    backend = setup.backend_status(home)
    if not backend.ready:
        raise LimbicError(backend.detail, backend.hint)
    return backend


def destination(backend: BackendStatus) -> Page:
    return [field("To", f"{backend.vendor} ({backend.model})"), field("Through", backend.detail)]


def caps(config: Config) -> Line:
    return field("Caps", f"{count(config.max_calls, 'call')} and {dollars(config.max_cost)}, whichever comes first")


def money(amount: float) -> str:
    """An estimate in dollars, rounded up to a cent."""
    cents = math.ceil(amount * CENTS)
    return count(cents, "cent") if cents < CENTS else dollars(amount)


async def with_progress(ui: Shell, title: str, run: Run) -> None:
    """Runs with progress, and says what it cost."""
    config = ui.home.config()
    started: list[Oracle] = []

    def job(progress: Progress) -> str:
        started.append(setup.oracle_for(ui.home, config.max_calls, config.max_cost, progress=progress))
        return run(started[0])

    def calls() -> str:
        return count(started[0].report().calls if started else 0, "call")

    try:
        said = await ui.work.job(title, job, calls)
    finally:
        ui.navigator.reload(gentle=True)
    report = started[0].report()
    ui.say(f"{said} {report.summary()}".strip())
    if report.error:
        raise LimbicError(report.error, report.hint)
