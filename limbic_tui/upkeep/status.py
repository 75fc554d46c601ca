"""What limbic holds, and what wants the person's attention."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from limbic_tui.deliver.publish import previews
from limbic_tui.history.dreamed import is_dreamed
from limbic_tui.history.projects import known
from limbic_tui.install.hooks import Health, hook_health
from limbic_tui.memory.merged import standing
from limbic_tui.memory.sync import Link, link
from limbic_tui.model.event import Event
from limbic_tui.model.memory import Memory, Recall
from limbic_tui.model.rule import STATUSES, BrokenRule
from limbic_tui.model.session import Session
from limbic_tui.oracle.last_run import daily_failure
from limbic_tui.store.cursors import cursors
from limbic_tui.store.home import Home

Next = Literal["install", "replay", "review", "efficacy", "dream", "wait"]
_STEPS: dict[Next, str] = {
    "install": "Your accepted rules are not delivered until you run `limbic install --write`.",
    "replay": "`limbic replay` reads your history.",
    "review": "Review the proposals: `limbic` in a terminal, or `limbic rules`, `limbic accept` and `limbic reject`.",
    "efficacy": "`limbic efficacy` shows whether your rules work.",
    "dream": "`limbic dream` looks for lessons.",
    "wait": "Nothing is left to propose. After more sessions, run `limbic replay --dream`. `limbic add` writes a rule.",
}


class Remembered(Struct, frozen=True):
    """`recalled` counts each memory each time that an agent was given it, and `used` those that it then used."""

    kept: int
    unapproved: int
    contradicted: int
    recalled: int
    used: int
    automatic: bool


class Status(Struct, frozen=True):
    """`partial` is true while a replay is running or was cut short: the counts then cover only part of the history."""

    home: str
    last_replay: str
    partial: bool
    projects: int
    sessions: int
    prompts: int
    corrections: int
    lessons: int
    rules: dict[str, int]
    weaker: int  # of those proposed
    memory: Remembered
    hindsight: Link | None
    over_budget: list[str]
    not_loaded: list[BrokenRule]
    damaged: list[str]
    hooks: list[Health]
    daily_failure: str
    next: Next
    next_step: str


def status(home: Home) -> Status:
    state, loaded, hooks = cursors(home), home.rules.load(), hook_health(home)
    prompts = [event for event in home.ledger.all(Event) if event.typed]
    statuses = Counter(rule.status for rule in loaded.rules)
    scopes = {rule.scope for rule in loaded.rules if rule.status == "accepted"} & {p.id for p in known(home)}
    left_out = {rule.id for due in previews(home, ["", *scopes]) for rule in due.left_out}
    waiting = sum(rule.status == "proposed" and not rule.weak for rule in loaded.rules)
    to_deliver = sum(rule.status == "accepted" and rule.binds for rule in loaded.rules)
    step = _next(not state.last or state.unfinished, waiting, to_deliver, hooks)
    if step == "dream" and is_dreamed(home):
        step = "wait"
    return Status(
        home=str(home.path),
        last_replay=state.last,
        partial=state.unfinished,
        projects=len(known(home)),
        sessions=len(home.ledger.all(Session)),
        prompts=len(prompts),
        corrections=sum(event.corrective for event in prompts),
        lessons=sum(event.lesson for event in prompts),
        rules={name: statuses[name] for name in STATUSES},
        weaker=statuses["proposed"] - waiting,
        memory=_remembered(home),
        hindsight=link(home),
        over_budget=sorted(left_out),
        not_loaded=loaded.broken,
        damaged=home.damaged(),
        hooks=hooks,
        daily_failure=daily_failure(home),
        next=step,
        next_step=_STEPS[step],
    )


def _remembered(home: Home) -> Remembered:
    kept, recalls = standing(home.ledger.all(Memory)), home.ledger.all(Recall)
    return Remembered(
        len(kept),
        sum(memory.unapproved for memory in kept),
        sum(bool(memory.against) for memory in kept),
        sum(len(recall.given) for recall in recalls),
        sum(len(recall.used) for recall in recalls),
        home.config().recall,
    )


def _next(unread: bool, proposed: int, accepted: int, hooks: list[Health]) -> Next:
    if accepted and not any(health.alive for health in hooks):
        return "install"
    if unread:
        return "replay"
    if proposed:
        return "review"
    return "efficacy" if accepted else "dream"
