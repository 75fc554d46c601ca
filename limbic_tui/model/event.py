"""A labelled prompt, or another moment of a session that is worth keeping."""

from typing import ClassVar, Literal, get_args

from msgspec import Struct

from limbic_tui.model.record import Record

LabelName = Literal[
    "correction", "fix_request", "challenge", "rephrase", "missed_step", "directive", "accept", "neutral", "not_typed"
]
LABELS: tuple[LabelName, ...] = get_args(LabelName)
CORRECTIVE = frozenset({"correction", "fix_request", "challenge", "rephrase"})
MAY_TEACH = CORRECTIVE | {"missed_step", "directive"}


class Label(Struct, frozen=True, omit_defaults=True):
    """One labeller's judgement of a prompt. `by` names its version or model; `why` never quotes the prompt."""

    name: LabelName
    lesson: bool = False
    by: str = ""
    why: str = ""
    p_corrective: float = 0.0
    p_lesson: float = 0.0
    at: str = ""  # when the person gave it, so that the later of two labels wins

    @property
    def corrective(self) -> bool:
        return self.name in CORRECTIVE


class Event(Record, frozen=True, omit_defaults=True, kw_only=True):
    """`text`, `step` and `then` together hold at most `text.RECORD_LIMIT` characters.

    Each labeller has a slot of its own, so a new local model cannot overwrite what was paid for or set by the person.
    """

    TABLE: ClassVar[str] = "events"
    REPEATED: ClassVar[tuple[str, ...]] = ("session", "project", "step", "then", "tags", "local")

    kind: str = "prompt"  # or interrupt, denial, or a kind of salient moment
    order: int = 0  # position in the session; timestamps can go backwards
    text: str = ""
    via: str = "typed"
    step: str = ""  # the agent's step that this answers, in a few words
    then: str = ""  # what the agent did next, in a few words
    tags: tuple[str, ...] = ()  # facts about the whole prompt and its context, in the words of `detect.reasons`
    local: Label | None = None
    learned: Label | None = None  # borrowed from a similar prompt that the person labelled
    oracle: Label | None = None
    person: Label | None = None
    rewound: bool = False  # the person went back to before this prompt, most often to send it again
    chain: int = 0  # position among corrective prompts in a row, or 0
    provisional: bool = False  # stored ahead of its session for the first cards; replay writes over it

    @property
    def judgement(self) -> Label | None:
        return self.person or self.oracle or self.learned or self.local

    @property
    def labeller(self) -> str:
        return "person" if self.person else "oracle" if self.oracle else "local"

    @property
    def label(self) -> str:
        judgement = self.judgement
        return judgement.name if judgement else self.kind

    @property
    def lesson(self) -> bool:
        judgement = self.judgement
        return bool(judgement and judgement.lesson)

    @property
    def typed(self) -> bool:
        return self.kind == "prompt" and self.label != "not_typed"

    @property
    def corrective(self) -> bool:
        return self.label in CORRECTIVE

    @property
    def surprise(self) -> float:
        return 1 - 0.5**self.chain
