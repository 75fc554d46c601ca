"""A kind of question for a model, and the items that it is asked about."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct, field

from limbic_tui.model.rule import fingerprint
from limbic_tui.oracle.schema import answers_schema

A = TypeVar("A", bound=Struct)


@dataclass(frozen=True)
class Question(Generic[A]):
    """`answer` is the shape of one item's answer. It has no field called `id`, and no free-form dict."""

    name: str  # lower case with hyphens: it names the cache's file
    instructions: str
    answer: type[A]
    batch: int = 20  # most items in one call
    tokens: int = 150  # about how long one item's answer is
    stage: str = "Asking the model"  # what the progress bar says
    by_id: bool = False  # an item keeps its answer even when its data changes

    @cached_property
    def schema(self) -> dict[str, Any]:
        return answers_schema(self.answer)

    @cached_property
    def version(self) -> str:
        """Derived, so that a change of wording or shape can never be served an old answer."""
        return fingerprint([self.instructions, self.schema])


class Item(Struct, frozen=True):
    """One thing to ask about. `id` is never sent, and is part of the cache's key, so keep it stable between runs."""

    id: str
    data: Mapping[str, object] = field(default_factory=dict)  # JSON data; every string is redacted on the way out
    events: tuple[str, ...] = ()  # forgetting any of these events removes the answer from the cache
    priority: float = 0.0  # when the caps do not cover all items, the highest go first
