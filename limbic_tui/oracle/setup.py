"""Sets up a model run from the person's settings, and says what such runs have cost."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.agents.claude.models import resolved
from limbic_tui.model.config import AUTO
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.progress import Progress
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.backends.base import Backend
from limbic_tui.oracle.backends.choice import choose
from limbic_tui.oracle.backends.prices import price_of
from limbic_tui.oracle.budget import Budget
from limbic_tui.oracle.cache import AnswerFolder
from limbic_tui.oracle.report import Spend
from limbic_tui.store.home import Home


class BackendStatus(Struct, frozen=True):
    """Where a run's requests would go. If it is not `ready`, `detail` says why and `hint` what to do."""

    name: str  # "sdk", an agent's name, or "none"
    model: str
    ready: bool  # as far as can be told without a call
    detail: str
    hint: str = ""
    vendor: str = ""  # who gets the requests: "Anthropic", or the host of another endpoint
    on_subscription: bool = False  # a call uses a subscription's quota, and no money


class Spent(Struct, frozen=True):
    total: Spend
    months: dict[str, Spend]


def oracle_for(
    home: Home,
    max_calls: int | None = None,
    max_cost: float | None = None,
    model: str | None = None,
    dry_run: bool = False,
    progress: Progress | None = None,
    backend: Backend | None = None,
    client: str = "",
) -> Oracle:
    """Sets up one model run.

    What is left as None comes from the settings. Nothing is sent or imported until the oracle is asked.
    `client` is an agent to ask in this run alone: the `price` setting is not about it, and `auto` does not follow it.
    """
    config = replace(home.config(), backend=client, price="") if client else home.config()
    max_calls = config.max_calls if max_calls is None else max_calls
    max_cost = config.max_cost if max_cost is None else max_cost
    if not (max_calls >= 0 and max_cost >= 0):
        raise LimbicError("A cap must be zero or more.", "Check --max-calls and --max-cost.")
    folder = AnswerFolder(home)
    chosen = backend or choose(replace(config, model=model or config.model), home.env, folder.last_used())

    def record(spend: Spend) -> None:
        if spend.tokens_in:
            folder.record_use((folder.last_used() or AUTO) if client else chosen.name)
        folder.record(spend)

    name = resolved(model, {}) if backend and model else chosen.account.model  # a given back end has not seen it
    budget = Budget(max_calls, max_cost, price_of(name, config.price, chosen.account.stands_for), chosen.margin, record)
    return Oracle(chosen, name, folder, budget, progress or Progress(), dry_run, config.input_limit, config.concurrency)


def backend_status(home: Home) -> BackendStatus:
    """Which back end, vendor and model `--llm` would use, and what pays. It calls no model."""
    backend = choose(home.config(), home.env, AnswerFolder(home).last_used())
    problem, account = backend.problem(), backend.account
    return BackendStatus(
        name=backend.name,
        model=account.model,
        ready=not problem,
        detail=problem.message if problem else backend.describe(),
        hint=problem.hint if problem else "",
        vendor=account.vendor,
        on_subscription=account.on_subscription,
    )


def stay_with(home: Home, backend: BackendStatus) -> None:
    """Has `auto` keep to a back end that the person has agreed to, though it has not answered yet."""
    AnswerFolder(home).record_use(backend.name)


def spend(home: Home) -> Spent:
    months = AnswerFolder(home).spend()
    return Spent(sum(months.values(), Spend()), months)


def forget(home: Home, event_ids: Collection[str], untraced: bool = False) -> None:
    """Removes every cached answer that was drawn from these events.

    With `untraced`, those drawn from no event go too. They are about a diff or a sentence, of whichever project.
    """
    AnswerFolder(home).forget(event_ids, untraced)
