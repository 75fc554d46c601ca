"""Counts the prompts whose instruction limbic would already have proposed, from the prompts before them."""

from collections import Counter
from typing import TYPE_CHECKING

from msgspec import Struct

from limbic_tui.history.projects import resolve
from limbic_tui.history.records import replay_unfinished
from limbic_tui.model.event import MAY_TEACH, Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.session import Session
from limbic_tui.propose.mining.recurrence import Foreseen, foreseen, online_cuts
from limbic_tui.store.home import Home
from limbic_tui.text.phrases.index import Index
from limbic_tui.text.phrases.prompts import prompts_of

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle


class Covered(Struct, frozen=True):
    """A prompt, the sentence that would have covered it, and the earlier events that gave that sentence."""

    event: str
    text: str
    rule: str
    evidence: tuple[str, ...]


class Retrodiction(Struct, frozen=True):
    """`prompts` were tried, and `prompts_covered` of them were covered.

    `corrections` are the corrective ones, missed steps and standing instructions among them. `covered`, `rate` and
    `matches` are about those alone, and `other_matches` has the rest.
    """

    online: bool
    minimum: int
    prompts: int
    prompts_covered: int
    corrections: int
    covered: int
    rate: float | None
    lessons: int
    lessons_covered: int
    labellers: dict[str, int]
    matches: list[Covered]
    other_matches: list[Covered]
    partial: bool


def retrodict(
    home: Home,
    online: bool = False,
    minimum: int = 2,
    project: str | None = None,
    progress: Progress | None = None,
    oracle: "Oracle | None" = None,
) -> Retrodiction:
    """Proposals from the first half of the prompts are tried on the second, or with `online` on all that follow."""
    progress = progress or Progress()
    scope = resolve(home, project) if project else None
    if oracle:
        from limbic_tui.history.model_labels import read_closely  # only a model run needs the oracle's imports

        read_closely(home, oracle, scope)
    events = [event for event in home.ledger.all(Event) if scope in (None, event.project)]
    index = Index(prompts_of(events, home.ledger.all(Session)))
    prompts, half = index.prompts.events, (len(index.prompts.events) + 1) // 2
    tried = prompts if online else prompts[half:]
    cuts = online_cuts(len(prompts)) if online else [half]
    found = sorted(foreseen(index, cuts, minimum, progress), key=lambda each: each.prompt.ts) if tried else []
    corrections = sum(event.label in MAY_TEACH for event in tried)
    matches = [_covered(each) for each in found if each.prompt.label in MAY_TEACH]
    return Retrodiction(
        online=online,
        minimum=minimum,
        prompts=len(tried),
        prompts_covered=len(found),
        corrections=corrections,
        covered=len(matches),
        rate=len(matches) / corrections if corrections else None,
        lessons=sum(event.lesson for event in tried),
        lessons_covered=sum(each.prompt.lesson for each in found),
        labellers=dict(Counter(event.labeller for event in tried)),
        matches=matches,
        other_matches=[_covered(each) for each in found if each.prompt.label not in MAY_TEACH],
        partial=replay_unfinished(home) or progress.cancelled,
    )


def _covered(found: Foreseen) -> Covered:
    return Covered(found.prompt.id, found.prompt.text, found.rule.text, tuple(found.rule.evidence_ids))
