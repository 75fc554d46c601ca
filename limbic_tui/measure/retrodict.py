"""Counts the corrections that a rule deducible from earlier ones would have covered."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from limbic_tui.history.projects import resolve
from limbic_tui.model.event import MAY_TEACH, Event
from limbic_tui.model.progress import Progress
from limbic_tui.model.session import Session
from limbic_tui.propose.mining.recurrence import foreseen, online_cuts
from limbic_tui.store.cursors import partial
from limbic_tui.store.home import Home
from limbic_tui.text.remarks import conversations, remark, remarks

if TYPE_CHECKING:
    from limbic_tui.oracle.asking import Oracle


class Covered(Struct, frozen=True):
    """A correction, the sentence that would have covered it, and the earlier events that gave that sentence."""

    event: str
    text: str
    rule: str
    evidence: tuple[str, ...]


class Retrodiction(Struct, frozen=True):
    """`corrections` are the prompts that were tried: corrective ones, missed steps and standing instructions."""

    online: bool
    minimum: int
    corrections: int
    covered: int
    rate: float | None
    lessons: int
    lessons_covered: int
    labellers: dict[str, int]
    matches: list[Covered]
    partial: bool = False


def retrodict(
    home: Home,
    online: bool = False,
    minimum: int = 2,
    project: str | None = None,
    progress: Progress | None = None,
    oracle: "Oracle | None" = None,
) -> Retrodiction:
    """Counts the corrections that rules from earlier ones would have covered.

    Rules from the first half are tried on the second. With `online`, each is tried on all that follow it.
    """
    scope = resolve(home, project) if project else None
    if oracle:
        from limbic_tui.history.model_labels import read_closely  # only a model run needs the oracle's imports

        read_closely(home, oracle, scope)
    events = [event for event in home.ledger.all(Event) if scope in (None, event.project)]
    return look_back(events, home.ledger.all(Session), online, minimum, progress or Progress(), partial(home))


def look_back(
    events: Sequence[Event],
    sessions: Sequence[Session],
    online: bool,
    minimum: int,
    progress: Progress,
    unread: bool = False,
) -> Retrodiction:
    by_id = {session.id: session for session in sessions}
    roots, evidence = conversations(by_id), remarks(events, by_id)
    tried = [event for event in events if event.label in MAY_TEACH]
    if online:
        cuts = online_cuts(evidence)
    else:
        cuts = [tried[(len(tried) - 1) // 2].ts] if tried else []
        tried = [event for event in tried if event.ts > cuts[0]]
    later = [remark(event, roots.get(event.session, "")) for event in tried]
    found = sorted(foreseen(evidence, later, cuts, sessions, minimum, progress), key=lambda pair: pair[0].ts)
    return Retrodiction(
        online=online,
        minimum=minimum,
        corrections=len(tried),
        covered=len(found),
        rate=len(found) / len(tried) if tried else None,
        lessons=sum(event.lesson for event in tried),
        lessons_covered=sum(event.lesson for event, _ in found),
        labellers=dict(Counter(event.labeller for event in tried)),
        matches=[Covered(event.id, event.text, rule.text, tuple(rule.evidence_ids)) for event, rule in found],
        partial=unread or progress.cancelled,
    )
