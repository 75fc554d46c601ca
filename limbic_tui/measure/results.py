"""The results of the holdout and of the offline test, as front ends show them."""

from typing import Literal

from msgspec import Struct

from limbic_tui.checks.language import breakable
from limbic_tui.model.rule import Rule, fingerprint
from limbic_tui.model.text import CHARS_PER_TOKEN, FEWEST_FOR_PERCENT, count

Verdict = Literal["keep", "graduate", "revise", "check"]
# The step that is offered. raise: to the next level. stop: stop testing. holdout: set a share.
Action = Literal["install", "replay", "holdout", "stop", "graduate", "raise", "reword", "retest", "retire"]
FlagKind = Literal["leak", "twin", "balance", "shift", "model", "labeller", "instructions", "unchecked", "unstated"]
NOT_KNOWN = "not known yet"


class Arm(Struct, frozen=True):
    """Sessions that got a rule, or went without it. Each count has the ids of its sessions, oldest first."""

    sessions: int = 0
    missed: int = 0
    attempted: int = 0  # sessions in which the hook stopped an attempt; under a guard that is a miss too
    session_ids: tuple[str, ...] = ()
    missed_ids: tuple[str, ...] = ()
    attempted_ids: tuple[str, ...] = ()

    @property
    def rate(self) -> float:
        return self.missed / self.sessions if self.sessions else 0.0

    @property
    def has_rate(self) -> bool:
        """Whether there are enough sessions to show the rate as a percentage."""
        return self.sessions >= FEWEST_FOR_PERCENT


class Interval(Struct, frozen=True):
    """The miss rate with a rule divided by the rate without it: 0.2 is a cut of four fifths, and 1 is no effect."""

    low: float = 0.0
    high: float | None = None  # None: no upper bound yet
    estimate: float | None = None  # None until a held-out session has had a miss


class Point(Struct, frozen=True):
    """The evidence that a rule helps, after a session. It starts at 1, and is proof once it has reached `line`."""

    ts: str
    sessions: int
    evidence: float


class Flag(Struct, frozen=True):
    kind: FlagKind
    text: str
    distrust: bool = False  # it makes the verdict `check`


class Trend(Struct, frozen=True):
    """Sessions before the test began and since, whatever their arm. It decides nothing."""

    before: Arm = Arm()
    after: Arm = Arm()


class Tokens(Struct, frozen=True):
    """An estimate of what the rule's text costs."""

    each: int = 0  # in a session that gets it
    total: int = 0

    @property
    def words(self) -> str:
        return f"about {count(self.each, 'token')} a session" + (f", {self.total:,} so far" if self.total else "")


class Score(Struct, frozen=True):
    passed: int = 0
    runs: int = 0


class Offline(Struct, frozen=True, kw_only=True):
    """The result of `limbic eval` for one revision of a rule."""

    rule: str
    revision: str
    ts: str
    model: str
    tasks: int
    with_rule: Score
    without: Score
    placebo: Score
    judged_by: Literal["check", "judge"]
    summary: str


class RuleEfficacy(Struct, frozen=True, kw_only=True):
    id: str
    text: str
    status: str
    level: str
    revision: str
    share: float  # of new sessions that it is held out of
    verdict: Verdict
    summary: str  # one plain sentence
    next: str  # the next step, in a sentence
    actions: tuple[Action, ...]  # what `next` offers, first choice first
    given: Arm
    held: Arm
    interval: Interval
    evidence: tuple[Point, ...]
    line: float
    proved: str  # when the evidence passed the line, or ""
    sessions_to_go: int | None  # for `keep`, while the rule is being tested
    weeks_to_go: float | None
    counted_by: str  # a phrase: what counts as a miss, and in how many misses the person spoke up
    untested: Arm  # sessions that had the rule with no holdout, or from an instruction file: counted, not compared
    set_aside: dict[str, tuple[str, ...]]  # ids of sessions that were due the rule and do not count, by reason
    flags: tuple[Flag, ...]
    trend: Trend
    tokens: Tokens
    offline: Offline | None = None

    @property
    def standing(self) -> str:
        """The verdict as a person is told it. Scripts get `keep` where there is none."""
        if self.status != "accepted":
            return self.status
        return self.verdict if self.verdict != "keep" else NOT_KNOWN if self.share else "not tested"


class Pooled(Struct, frozen=True, kw_only=True):
    """All rules together. The arms count a session once for each rule; `sessions` counts it once."""

    verdict: Verdict
    summary: str
    rules: int
    sessions: int
    given: Arm
    held: Arm
    interval: Interval
    evidence: tuple[Point, ...]
    line: float
    proved: str

    @property
    def standing(self) -> str:
        return NOT_KNOWN if self.verdict == "keep" else self.verdict


class Efficacy(Struct, frozen=True):
    """Accepted and graduated rules, those that call for a decision first."""

    rules: list[RuleEfficacy]
    pooled: Pooled
    retest: tuple[str, ...] = ()  # ids of rules whose evidence comes from a model that is no longer in use


def tokens_of(rule: Rule) -> int:
    """About what the rule costs each time that it is given."""
    return max(round(len(rule.text) / CHARS_PER_TOKEN), 1)


def check_name(rule: Rule) -> str:
    return fingerprint(rule.check) if breakable(rule.check) else ""


def effect(interval: Interval) -> str:
    """The interval in words, such as "from 95% fewer to 35% fewer misses"."""
    if interval.high is None:
        return f"at best {change(interval.low)} misses" if interval.low else "any effect is still possible"
    return f"from {change(interval.low)} to {change(interval.high)} misses"


def change(ratio: float) -> str:
    if ratio >= 2:
        return f"{ratio:.2g} times as many" if ratio < 10 else f"{ratio:.0f} times as many"
    return "as many" if round(ratio, 2) == 1 else f"{abs(1 - ratio):.0%} {'fewer' if ratio < 1 else 'more'}"
