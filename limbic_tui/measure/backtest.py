"""Shows where a rule's check applied and fired in the person's own history."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.checks.language import describe
from limbic_tui.history.transcripts import transcripts
from limbic_tui.measure.firing.transcript import WHAT_LIMIT, covers, findings, outcomes, prepare, root_of
from limbic_tui.model.event import Event
from limbic_tui.model.exposure import Stop
from limbic_tui.model.outcome import Outcome
from limbic_tui.model.progress import Progress
from limbic_tui.model.rule import IN_FORCE, Rule
from limbic_tui.model.session import Session
from limbic_tui.model.text import count, excerpt
from limbic_tui.propose.derive.trials import fires_nearly_everywhere
from limbic_tui.store.home import Home

COUNTED = ("proposed", *IN_FORCE)
EXAMPLES = 10


class Example(Struct, frozen=True):
    """A violation, or an attempt that was stopped. In a backtest it is its session's first, of so many `times`."""

    session: str
    ts: str
    project: str
    what: str
    subagent: bool = False
    times: int = 1
    blocked: bool = False


class Backtest(Struct, frozen=True, kw_only=True):
    """Counts are of sessions, subagents included. With `checked` false there is nothing to count, and all are 0."""

    rule: str
    checked: bool
    says: str  # the check in words
    summary: str
    sessions: int = 0  # that the check has been run on
    applied: int = 0
    broken: int = 0
    blocked: int = 0  # with an attempt that a hook or a permission rule stopped
    violations: int = 0  # steps, over all sessions
    times: int = 0  # steps at which it applied, or 0 if a session was counted without them and its transcript is gone
    unread: int = 0  # in the rule's scope, with no count: the transcript is gone, or was not read yet
    examples: tuple[Example, ...] = ()
    flags: tuple[str, ...] = ()
    applied_ids: tuple[str, ...] = ()
    broken_ids: tuple[str, ...] = ()

    @property
    def too_wide(self) -> bool:
        return fires_nearly_everywhere(self.applied, self.broken)

    @property
    def figure(self) -> str:
        """Such as "3 of 40 times, in 2 of 9 sessions"."""
        if not self.applied:
            return "never applied"
        times = f"{self.violations:,} of {count(self.times, 'time')}" if self.times else count(self.violations, "time")
        so_far = " checked so far" if self.unread else ""
        return f"{times}, in {self.broken:,} of {count(self.applied, 'session')}{so_far}"

    @property
    def headline(self) -> int:
        """The sessions broken, for a list or as grounds for a guard. A flagged check may be wrong, and gives 0."""
        return 0 if self.flags else self.broken


def backtest(home: Home, rule: Rule, read: bool = True, progress: Progress | None = None) -> Backtest:
    """Counts where a rule's check applied and fired.

    The rule need not be saved. With `read` false only stored counts are used, which takes no time.
    """
    return backtests(home, [rule], read, progress)[0]


def backtests(
    home: Home,
    rules: Sequence[Rule],
    read: bool = True,
    progress: Progress | None = None,
    *,
    latest: int = 0,
) -> list[Backtest]:
    """A backtest for each rule, from a single pass over the transcripts, or over so many of the `latest`."""
    fresh = _count(home, rules, progress, latest) if read else []
    by_check: dict[str, dict[str, Outcome]] = defaultdict(dict)
    for outcome in (*home.ledger.all(Outcome), *fresh):
        by_check[outcome.check][outcome.session] = outcome
    sessions = home.ledger.all(Session)[-latest:]
    return [_result(home, rule, sessions, by_check) for rule in rules]


def violations(home: Home, rule: Rule, session_ids: Collection[str]) -> list[Example]:
    """Every step that broke a rule in these sessions, newest first, as far as their transcripts are still there."""
    prepared, found = prepare(rule.check), []
    wanted = [session for session in home.ledger.all(Session) if session.id in session_ids]
    for session, transcript in transcripts(home, wanted):
        for step, finding in findings(transcript, root_of(transcript, session), [prepared] if prepared else []):
            if finding.state == "broken" and step.outcome != "blocked":
                what = excerpt(finding.what, WHAT_LIMIT)
                found.append(Example(session.id, step.ts or session.ts, session.project, what, bool(step.agent)))
    return sorted(found, key=lambda example: example.ts, reverse=True)


def count_new_checks(home: Home, progress: Progress | None = None, latest: int = 0) -> int:
    """Counts, in one pass over the transcripts, every check that lacks counts. Gives the number of new outcomes.

    With `latest`, only so many of the latest sessions are read, unless that is most of them: the figures would
    then change, for little saved, when the rest are counted.
    """
    if len(home.ledger.ids(Session)) < 2 * latest:
        latest = 0
    return len(_count(home, [rule for rule in home.rules.all() if rule.status in COUNTED], progress, latest))


def _result(home: Home, rule: Rule, sessions: list[Session], by_check: dict[str, dict[str, Outcome]]) -> Backtest:
    prepared, says = prepare(rule.check), describe(rule.check)
    if prepared is None:
        return Backtest(rule=rule.id, checked=False, says=says, summary=says)
    known, in_scope = by_check[prepared.key], [session.id for session in sessions if covers(rule, session)]
    found = [known[id] for id in in_scope if id in known]
    applied, broken, blocked = (sum(bool(getattr(o, key)) for o in found) for key in ("applied", "broken", "blocked"))
    result = Backtest(
        rule=rule.id,
        checked=True,
        says=says,
        summary="",
        sessions=len(found),
        applied=applied,
        broken=broken,
        blocked=blocked,
        violations=sum(outcome.broken for outcome in found),
        times=0 if any(map(_lacks_times, found)) else sum(outcome.times for outcome in found),
        unread=len(in_scope) - len(found),
        examples=_examples(found),
        flags=(*_too_wide(prepared.check["kind"], applied, broken), *_misses_evidence(home, rule, known)),
        applied_ids=tuple(outcome.session for outcome in found if outcome.applied),
        broken_ids=tuple(outcome.session for outcome in found if outcome.broken),
    )
    return replace(result, summary=_summary(rule, result) + _stopped(home, rule, found) + _cut_short(found))


def _lacks_times(outcome: Outcome) -> bool:
    return outcome.applied and not outcome.times


def _count(home: Home, rules: Sequence[Rule], progress: Progress | None, latest: int = 0) -> list[Outcome]:
    """The outcomes that the ledger lacks. Those of a check that no saved rule has are a draft's, and are not stored."""
    keyed = [(rule, prepared.key) for rule in rules if (prepared := prepare(rule.check))]
    if not keyed:
        return []
    sessions = home.ledger.all(Session)[-latest:]
    ended, counted = {session.id: session.ended for session in sessions}, defaultdict(list)
    for outcome in home.ledger.each(Outcome):
        if outcome.through == ended.get(outcome.session) and not _lacks_times(outcome):
            counted[outcome.session].append(outcome.check)
    lacking = {s.id: [rule for rule, key in keyed if covers(rule, s) and key not in counted[s.id]] for s in sessions}
    read = transcripts(home, [session for session in sessions if lacking[session.id]], progress)
    fresh = [outcome for session, transcript in read for outcome in outcomes(transcript, session, lacking[session.id])]
    saved = {prepared.key for rule in home.rules.all() if (prepared := prepare(rule.check))} if fresh else set()
    _store(home, [outcome for outcome in fresh if outcome.check in saved])
    return fresh


def _store(home: Home, fresh: list[Outcome]) -> None:
    """Stores the outcomes that are still current.

    A session may have been forgotten, or read further, while its transcript was being checked.
    """
    if fresh:
        with home.lock():
            current = {(session.id, session.ended) for session in home.ledger.all(Session)}
            home.ledger.put(outcome for outcome in fresh if (outcome.session, outcome.through) in current)


def _examples(found: list[Outcome]) -> tuple[Example, ...]:
    fired = sorted((o for o in found if o.what), key=lambda o: (bool(o.broken), o.first or o.last_blocked, o.id))
    return tuple(_example(outcome) for outcome in reversed(fired[-EXAMPLES:]))


def _example(o: Outcome) -> Example:
    ts, times = (o.first, o.broken) if o.broken else (o.last_blocked, o.blocked)
    return Example(o.session, ts, o.project, o.what, o.subagent, times, blocked=not o.broken)


def _summary(rule: Rule, result: Backtest) -> str:
    if not result.sessions:
        return "The check has not been run on any session yet."
    if not result.applied:
        return f"The check applied in none of {count(result.sessions, 'session')}."
    said = f"You said it {count(len(rule.evidence), 'time')}; the" if rule.evidence else "The"
    return f"{said} {'check fired' if result.too_wide else 'agent broke it'} {result.figure} where it applied."


def _cut_short(found: list[Outcome]) -> str:
    steps = sum(outcome.cut for outcome in found)
    return f" A limit kept it from reading all of {count(steps, 'step')}." if steps else ""


def _stopped(home: Home, rule: Rule, found: list[Outcome]) -> str:
    """A transcript shows that a call was refused. Only the hook's own record shows that this rule refused it."""
    blocked = {outcome.session for outcome in found if outcome.blocked}
    own = blocked & {stop.session for stop in home.ledger.all(Stop) if stop.rule == rule.id} if blocked else set()
    by = {"This rule": own, "A permission rule or another hook": blocked - own}
    return "".join(f" {who} stopped it in {count(len(ids), 'session')}." for who, ids in by.items() if ids)


def _too_wide(kind: str, applied: int, broken: int) -> list[str]:
    if not fires_nearly_everywhere(applied, broken):
        return []
    doubt = "it asks for a step that you do some other way" if kind == "sequence" else "its pattern is too wide"
    return [f"The check fires in nearly every session where it applies. Read the examples: perhaps {doubt}."]


def _misses_evidence(home: Home, rule: Rule, known: dict[str, Outcome]) -> list[str]:
    """A warning if the check never fired in the sessions where the rule was given as a correction.

    Only a correction says that the agent had just broken the rule; an instruction may come before any work.
    """
    cited = set(rule.evidence_ids)
    events = [event for event in home.ledger.all(Event) if event.id in cited] if cited else []
    seen = [known[e.session] for e in events if e.session in known and (e.corrective or e.label == "missed_step")]
    if not seen or any(outcome.broken or outcome.blocked for outcome in seen):
        return []
    where = count(len({outcome.session for outcome in seen}), "session")
    return [f"The check misses its own evidence: it never fired in the {where} where you gave this correction."]
