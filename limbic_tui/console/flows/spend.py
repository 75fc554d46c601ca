"""Model runs. Each says what it would send and cost, and starts only on a yes."""

from collections.abc import Callable

from limbic_tui.console.dialogs.dialog import Ask
from limbic_tui.console.drawing.page import GAP, Line, Page, aside, field
from limbic_tui.console.shell.shell import Shell
from limbic_tui.console.shell.threads import in_thread
from limbic_tui.decide import rules
from limbic_tui.decide.drafting import Checked, check_by_model
from limbic_tui.dream import after_replay, with_model
from limbic_tui.measure import evaluate as offline
from limbic_tui.model.config import Config
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import Rule
from limbic_tui.model.text import count
from limbic_tui.oracle import setup
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.report import Report, dollars

EXCERPTS = "Excerpts of your prompts, each with the agent's turn before it."
LESSONS = "Your lessons, your rules, and lines of your instruction files."
Run = Callable[[Oracle], str]


async def offer(ui: Shell) -> str:
    report = await in_thread(lambda: after_replay.estimate(ui.home))
    return f"L has a model read it closely, for about {dollars(report.cost)}." if report.calls else ""


async def read(ui: Shell) -> None:
    await _spend(
        ui,
        "Read closely",
        f"{EXCERPTS} {LESSONS}",
        lambda oracle: after_replay.read_and_dream(ui.home, oracle).summary(),
    )


async def dream(ui: Shell) -> None:
    await _spend(
        ui, "Group and word the lessons", LESSONS, lambda oracle: with_model.dream_with(ui.home, oracle).summary()
    )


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
    def rehearse() -> tuple[str, Report, str]:
        backend = setup.backend_status(ui.home)
        if not backend.ready:
            raise LimbicError(backend.detail, backend.hint)
        oracle = setup.oracle_for(ui.home, dry_run=True)
        return run(oracle), oracle.report(), backend.detail

    if ui.demo:
        return ui.say("The demo calls no model. Outside it, this key shows the cost and then asks.")
    ui.work.require_idle()
    said, report, through = await ui.prepare(rehearse)
    config = ui.home.config()
    if not report.calls and not report.cache_hits:
        return ui.say(f"There is nothing to ask a model. {report.summary() if report.left else said}")
    if await ui.ask(Ask(f"{title}?", _cost(report, config, sends, through), {"y": "start"})):
        await _run(ui, title, config, run)


def _cost(report: Report, config: Config, sends: str, through: str) -> Page:
    return [
        Line(report.summary()),
        GAP,
        field("Sends", f"{sends} Secrets are removed first."),
        field("Through", through),
        field("Caps", f"{count(config.max_calls, 'call')} and {dollars(config.max_cost)}, whichever comes first"),
        GAP,
        aside("Answers are kept, so nothing is paid for twice. No rule is accepted for you."),
    ]


async def _run(ui: Shell, title: str, config: Config, run: Run) -> None:
    started: list[Oracle] = []

    def job(progress: Progress) -> str:
        started.append(setup.oracle_for(ui.home, config.max_calls, config.max_cost, progress=progress))
        return run(started[0])

    def calls() -> str:
        return f"{started[0].report().calls if started else 0} of {count(config.max_calls, 'call')}"

    try:
        said = await ui.work.job(title, job, calls)
    finally:
        ui.navigator.reload(gentle=True)
    report = started[0].report()
    ui.say(f"{said} {report.summary()}".strip())
    if report.error:
        raise LimbicError(report.error, report.hint)
