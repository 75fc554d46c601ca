"""The options of every command that can use a model, and how such a run is reported."""

import functools
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from limbic_tui.api.views.oracle import llm_view
from limbic_tui.cli.declare import Result
from limbic_tui.cli.exit_codes import FAILED, INTERRUPTED
from limbic_tui.cli.terminal import say
from limbic_tui.model.progress import Progress

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle
    from limbic_tui.store.home import Home

Function = Callable[..., Result]


class Wanted(NamedTuple):
    """A model run as the command line asked for it. Where a field is None, the setting applies."""

    max_calls: int | None
    max_cost: float | None
    model: str | None
    dry_run: bool


_LLM = click.option("--llm", is_flag=True, help="Use a model. Redacted excerpts leave this machine.")
_LIMITS = (
    click.option("--max-calls", type=click.IntRange(0), metavar="N", help="Most model calls, retries included [60]."),
    click.option("--max-cost", type=click.FloatRange(0), metavar="DOLLARS", help="Most that the run may cost [1]."),
    click.option("--model", metavar="NAME", help="The model, in place of the setting."),
    click.option("--dry-run", is_flag=True, help="Show what would be sent and its cost, and send nothing."),
)


def llm_options(function: Function) -> Function:
    """Adds --llm and its limits. The function gets `llm: Wanted | None`."""
    return _LLM(model_options(function))


def model_options(function: Function) -> Function:
    """Adds the limits without --llm, for a command that always uses a model. The function gets `llm: Wanted`."""

    @functools.wraps(function)
    def call(home: "Home", llm: bool = True, **options: Any) -> Result:
        wanted = Wanted(*(options.pop(name) for name in Wanted._fields))
        if llm or wanted.dry_run:
            return function(home, llm=wanted, **options)
        if wanted != Wanted(None, None, None, False):
            say("limbic: no model is used without --llm.", err=True)
        return function(home, llm=None, **options)

    for option in reversed(_LIMITS):
        option(call)
    return call


@contextmanager
def model_run(home: "Home", llm: Wanted | None, progress: Progress) -> Iterator["Oracle | None"]:
    """The run's oracle, or None without --llm. Ctrl+C and SIGTERM cancel it, so that what was paid for is stored."""
    if llm is None:
        yield None
        return
    from limbic_tui.oracle.setup import oracle_for

    def cancel(number: int, frame: object) -> None:
        if progress.cancelled:
            raise KeyboardInterrupt
        progress.cancel()

    oracle = oracle_for(home, llm.max_calls, llm.max_cost, llm.model, llm.dry_run, progress)
    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, cancel) for number in signals}
    try:
        yield oracle
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def reported(result: Result, oracle: "Oracle | None", quiet: bool = False) -> Result:
    """Adds the run's report to the text, and as `llm` to a JSON object. A failure's cause goes to stderr."""
    if oracle is None:
        return result._replace(text="") if quiet else result
    report = oracle.report()
    view = result.view | {"llm": llm_view(oracle)} if isinstance(result.view, dict) else result.view
    if report.error:
        say(f"limbic: {report.error}\n{report.hint}", err=True)

    def text() -> str:
        own = result.words()
        return _unsent(oracle) + (own + ("\n" if "\n" in own else " ") + report.summary()).lstrip("\n")

    code = FAILED if report.error else INTERRUPTED if oracle.progress.cancelled else result.code
    return Result(view, "" if quiet else text, code, result.warnings)


def _unsent(oracle: "Oracle") -> str:
    """Every request of a dry run in full, with instructions that repeat shown once."""
    parts, system = [], ""
    for number, request in enumerate(oracle.unsent, 1):
        if request.system != system:
            system = request.system
            parts.append(f"── Instructions ──\n{system}\n\n")
        parts.append(f"── Call {number} of {len(oracle.unsent)} ──\n{request.message}\n\n")
    return "".join(parts)
