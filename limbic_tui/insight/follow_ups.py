"""What the person tends to ask for next, and whether guessing so has beaten the base rate."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from limbic_tui.core.asks import ASKS, OTHER, ask_of
from limbic_tui.insight.claims import Claim, Topic
from limbic_tui.insight.course.runs import Run
from limbic_tui.insight.figures import Track
from limbic_tui.model.course import Guess

MIN_TIMES, MIN_SHARE = 3, 0.25  # that one request must have followed another, to be guessed
KINDS = len(ASKS) + 1  # of request, each of which has a guess that could look good by chance


class FollowUp(NamedTuple):
    """A request of the kind `ask` that came right after one of the kind `after`."""

    ts: str
    after: str
    ask: str
    session: str


class Scored(NamedTuple):
    """`base` is the guess's share of all earlier follow-ups, and `commonest` the best guess without the prompt."""

    follow_up: FollowUp
    guess: str
    base: float
    commonest: str
    told: bool


class Habits:
    """One project's follow-ups so far. Each is guessed at, and scored, before it is counted."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self.after: dict[str, Counter[str]] = defaultdict(Counter)
        self.all: Counter[str] = Counter()
        self.scored: list[Scored] = []  # each guess as it would have been made, for the benchmark
        self.follow_ups = sorted(follow_up for run in runs for follow_up in _follow_ups(run))
        self._tracks: dict[str, Track] = defaultdict(lambda: Track(KINDS))
        for follow_up in self.follow_ups:
            if guess := self.guess(follow_up.after):
                base, commonest = self.base(guess), _commonest(self.all)
                self.scored.append(Scored(follow_up, guess, base, commonest, self.trusted(follow_up.after)))
                self._tracks[follow_up.after].score((follow_up.ask == guess) - base, base)
            self.after[follow_up.after][follow_up.ask] += 1
            self.all[follow_up.ask] += 1

    def guess(self, after: str) -> str:
        seen = self.after[after]
        best = _commonest(seen)
        return best if seen[best] >= max(MIN_TIMES, MIN_SHARE * seen.total()) else ""

    def base(self, ask: str) -> float:
        return self.all[ask] / max(self.all.total(), 1)

    def trusted(self, after: str) -> bool:
        """Whether the guesses after this kind have proved better than their base rates, and the present one is."""
        guess, seen = self.guess(after), self.after[after]
        return bool(guess) and self._tracks[after].proven and seen[guess] > self.base(guess) * seen.total()

    def told(self, after: str) -> str:
        """The words for the agent, or "" for a guess that has not earned them."""
        guess, seen = self.guess(after), self.after[after]
        if not self.trusted(after):
            return ""
        return (
            f"After a request like this one, the user asked for {_in_words(guess)} next {seen[guess]} of "
            f"{seen.total()} times. Leave the work ready for that, but do not do it unasked."
        )


def _follow_ups(run: Run) -> list[FollowUp]:
    asks = [(event.ts, ask_of(event.text)) for event in run.prompts if event.via in ("typed", "queued")]
    return [FollowUp(ts, after, ask, run.id) for (_, after), (ts, ask) in pairwise(asks)]


def _commonest(seen: Counter[str]) -> str:
    return max((ask for ask in sorted(seen) if ask != OTHER), key=seen.__getitem__, default="")


def topic(projects: Sequence[tuple[str, Habits]], live: Sequence[Guess]) -> Topic:
    """The guesses that have proved themselves. `projects` have their names, or "" where there is only one."""
    claims = [
        _claim(name, habits, after)
        for name, habits in projects
        for after in sorted(habits.after)
        if habits.trusted(after)
    ]
    lines = () if claims else ("No guess has beaten its base rate yet.",)
    if live:
        right = [guess.session for guess in live if guess.guess == guess.actual]
        claims.append(Claim("the hook guessed right", len(right), len(live), "time", tuple(dict.fromkeys(right))))
    about = "With `limbic install --predict`, the agent is told of a request that reliably follows another."
    return Topic("What you ask next", about, tuple(claims), lines)


def _in_words(ask: str) -> str:
    if ask not in ASKS:
        return "other work"
    words, _cues = ASKS[ask]
    return words


def _claim(project: str, habits: Habits, after: str) -> Claim:
    guess, follow_ups = habits.guess(after), [follow_up for follow_up in habits.follow_ups if follow_up.after == after]
    ids = [follow_up.session for follow_up in follow_ups if follow_up.ask == guess]
    name = f"{f'{project}: ' if project else ''}{_in_words(guess)}, after {_in_words(after)}"
    note = f"against {habits.base(guess):.0%} after any request"
    return Claim(name, len(ids), len(follow_ups), "follow-up", tuple(dict.fromkeys(ids)), note)
