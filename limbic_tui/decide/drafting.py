"""Gives a rule its check: from its sentence, from a model, or from the text that the person typed in the editor."""

import msgspec
from msgspec.structs import replace

from limbic_tui.model.errors import LimbicError
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import Rule
from limbic_tui.oracle.asking import Oracle
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.derive.by_model import Checked, Said, write_checks
from limbic_tui.store.rule_format import dump_yaml, load_yaml

__all__ = ["Checked", "check_as_text", "check_by_model", "check_of_sentence", "with_check_text"]

_STEPS = ("must_fire", "must_pass")


def check_of_sentence(sentence: str) -> Checked | None:
    return Checked(check) if (check := check_from(sentence)) else None


def check_by_model(oracle: Oracle, sentence: str) -> Checked | None:
    """None if the model gives no check that passes its trials. Raises if it could not be reached."""
    said = Said(redact(sentence.strip()))
    found = write_checks(oracle, [said])
    oracle.check()
    return found.get(said)


def check_as_text(rule: Rule) -> str:
    """The check's keys, and then the steps that try it."""
    keys = (rule.check or {}) | {key: list(getattr(rule, key)) for key in _STEPS if getattr(rule, key)}
    return dump_yaml(keys).rstrip() if keys else ""


def with_check_text(rule: Rule, text: str) -> Rule:
    try:
        keys = (load_yaml(text) if text.strip() else None) or {}
    except ValueError as error:
        raise LimbicError(f"The check cannot be read: {error}.") from error
    if not isinstance(keys, dict):
        raise LimbicError("The check must be lines of `key: value`, such as `kind: command`.")
    steps = {key: _lines(key, keys.pop(key, None) or ()) for key in _STEPS}
    return replace(rule, check=keys or None, **steps)


def _lines(key: str, value: object) -> tuple[str, ...]:
    try:
        return msgspec.convert([value] if isinstance(value, str) else value, tuple[str, ...])
    except msgspec.ValidationError as error:
        raise LimbicError(f"{key} must list steps, such as [run npm install]. Put one with : in quotes.") from error
