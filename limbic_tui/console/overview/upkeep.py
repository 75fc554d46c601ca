"""Whether the hooks run, what models have cost, and what to do next."""

from limbic_tui.console.drawing.content import BOLD, GOOD, WARN, Part, ago
from limbic_tui.console.drawing.page import GAP, Line, Page, aside, field, heading, paragraphs, warning
from limbic_tui.console.overview.section import Figure, Section, bars, month_name
from limbic_tui.console.views.data import Data
from limbic_tui.console.views.empty import offer
from limbic_tui.dream import daily
from limbic_tui.install.hooks import Health
from limbic_tui.model.text import count
from limbic_tui.oracle.report import dollars
from limbic_tui.oracle.setup import backend_status, spend
from limbic_tui.store.home import Home
from limbic_tui.upkeep.status import Status, status

# For each next step that the status may name: the action that takes it, and how the console says it.
STEPS = {
    "install": ("install", "Install the hooks", "Your accepted rules are not delivered until you do."),
    "replay": ("replay", "Read your history", "Some of it has not been read yet."),
    "review": ("Inbox", "Review the proposals", "Nothing reaches the agent until you accept it."),
    "efficacy": ("Efficacy", "See whether your rules work", "Each is held out of some sessions, to find out."),
    "dream": ("Chains", "Look at your corrections", "None has repeated yet, but you can make a rule of any."),
}
STEPS["wait"] = STEPS["dream"]


def sections(data: Data) -> list[Section]:
    now = status(data.home)
    return [_hooks(data, now), _spend(data), _next(now)]


def _state(data: Data, health: Health) -> Part:
    if not health.installed:
        return ("not installed", WARN)
    if health.problem or health.outdated:
        return ("need attention", WARN)
    return (f"seen {ago(health.last_seen, data.home.now())}", GOOD) if health.last_seen else "not seen yet"


def _hooks(data: Data, now: Status) -> Section:
    agents = [health for health in now.hooks if health.present] or now.hooks[:1]
    page = paragraphs(
        *(
            [heading(h.title, _state(data, h)), aside(h.file), *([warning(h.problem)] if h.problem else [])]
            for h in agents
        ),
        [warning(f"{count(len(now.over_budget), 'rule')} did not fit the budget: {', '.join(now.over_budget)}")]
        if now.over_budget
        else (),
        [warning(f"Not loaded: {broken.file}: {broken.reason}") for broken in now.not_loaded],
        [warning(f"A damaged file was set aside: {path}") for path in now.damaged],
        [
            offer("install", "install or renew the hooks"),
            offer("brief", "preview what a new session gets"),
            offer("doctor", "the doctor finds out why rules do not arrive"),
        ],
    )
    best = next((health for health in agents if health.installed), agents[0])
    trouble = len(now.over_budget) + len(now.not_loaded) + len(now.damaged)
    return Section("Hooks", (f"! {trouble}", WARN) if trouble else "", _state(data, best), page)


def _spend(data: Data) -> Section:
    spent, backend = spend(data.home), backend_status(data.home)
    reads_daily = data.home.config().read_daily
    months = [
        Figure(month_name(month), each.cost, f"{dollars(each.cost):>8}  {count(each.calls, 'call')}")
        for month, each in sorted(spent.months.items())
    ]
    page = paragraphs(
        _daily(data.home),
        bars(months),
        [field("Model", backend.model), field("Through", f"{backend.detail} {backend.hint}")],
        [offer("read closely", "have a model read your history now")] if backend.ready else (),
        [offer("read daily", "stop it reading by itself" if reads_daily else "let it read by itself after sessions")],
    )
    return Section("Model spend", dollars(spent.total.cost), count(spent.total.calls, "call"), page)


def _daily(home: Home) -> Page:
    config, last = home.config(), daily.last_run(home)
    if not config.read_daily:
        return [aside("limbic calls a model only when you ask, after showing the cost.")]
    page = [
        Line("A model reads by itself after sessions end, at most once a day."),
        field("This month", f"{dollars(daily.spent_this_month(home))} of {dollars(config.monthly_cost)}"),
        field("Last run", ago(last.began, home.now()) if last.began else "none yet"),
    ]
    return [*page, warning(last.outcome) if last.failed else aside(last.outcome)] if last.outcome else page


def _next(now: Status) -> Section:
    action, title, why = STEPS[now.next]
    holds = f"{count(now.prompts, 'prompt')} in {count(now.sessions, 'session')}, of {count(now.projects, 'project')}"
    tally = ", ".join(f"{number:,} {name}" for name, number in now.rules.items() if number) or "none yet"
    page = [
        Line((f"{title}.", BOLD)),
        Line(why),
        GAP,
        offer(action, "does it" if action.islower() else "goes there"),
        GAP,
    ]
    return Section(
        "Next step", "", title, [*page, field("Read", holds), field("Rules", tally), field("Kept in", now.home)]
    )
