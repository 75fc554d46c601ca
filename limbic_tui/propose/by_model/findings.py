"""Keeps what a model has found so far, and which prompts it has read, so that a later run sends only what is new."""

from collections.abc import Collection, Iterable, Set

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.model.event import Event
from limbic_tui.model.rule import Kind
from limbic_tui.store.home import Home
from limbic_tui.text.same import same_instruction

DOCUMENT = "model-repeats"


class Repeat(Struct, frozen=True, omit_defaults=True):
    """An instruction, and the ids of the prompts that give it. Until a second session gives it, it has no card."""

    sentence: str
    kind: Kind
    prompts: tuple[str, ...]
    insists: bool = False  # the prompts correct the agent or state a lasting wish
    doubtful: bool = False  # the model's answer was borne out only in part
    claimed: int = 0  # the sessions that the model first cited, whether or not they bore it out


class Findings(Struct, frozen=True):
    read: frozenset[str] = frozenset()
    repeats: tuple[Repeat, ...] = ()


def findings_of(home: Home, model: str) -> Findings:
    """What this model has found. Each model has findings of its own, so a better one can replace a poor one's cards."""
    return _among(_stored(home).get(model, Findings()), home.ledger.ids(Event))


def has_read(home: Home) -> bool:
    """Whether any model has read for repeats in this home."""
    return bool(_stored(home))


def add(home: Home, model: str, read: Collection[str], found: Iterable[Repeat]) -> Findings:
    """Stores the reading of one part, without what was forgotten during the call."""
    with home.lock():
        before = findings_of(home, model)
        repeats = list(before.repeats)
        for repeat in found:
            _join(repeats, repeat)
        after = _among(Findings(before.read.union(read), tuple(repeats)), home.ledger.ids(Event))
        home.save(DOCUMENT, _stored(home) | {model: after})
    return after


def forget(home: Home, event_ids: Set[str]) -> None:
    """Removes each repeat that cites one of these prompts, since its sentence may hold that prompt's words."""
    with home.lock():
        if stored := _stored(home):
            alive = home.ledger.ids(Event) - event_ids
            home.save(DOCUMENT, {model: _among(findings, alive) for model, findings in stored.items()})


def _stored(home: Home) -> dict[str, Findings]:
    return home.load(DOCUMENT, dict[str, Findings], {})


def _among(findings: Findings, alive: Set[str]) -> Findings:
    """Without the repeats that have lost a prompt. Their other prompts count as unread, so they can be found again."""
    kept = tuple(repeat for repeat in findings.repeats if alive >= set(repeat.prompts))
    orphaned = {id for repeat in findings.repeats if not alive >= set(repeat.prompts) for id in repeat.prompts}
    return Findings(findings.read.intersection(alive) - orphaned, kept)


def _join(repeats: list[Repeat], new: Repeat) -> None:
    """A repeat that is there already keeps its sentence and kind, so that its card stays as the person saw it."""
    for place, old in enumerate(repeats):
        if same_instruction(old.sentence, new.sentence):
            prompts = tuple(dict.fromkeys((*old.prompts, *new.prompts)))
            repeats[place] = replace(old, prompts=prompts, insists=old.insists or new.insists)
            return
    repeats.append(new)
