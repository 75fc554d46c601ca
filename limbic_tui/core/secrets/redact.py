"""Replaces the secrets that a label, a place or their randomness gives away. `model.redact` adds providers' formats."""

from limbic_tui.core.secrets.labelled import redact_labelled
from limbic_tui.core.secrets.placed import redact_placed
from limbic_tui.core.secrets.random_tokens import redact_random


def redact(text: str) -> str:
    return redact_labelled(redact_random(redact_placed(text)))
