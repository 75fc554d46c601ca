"""The keys of each kind of check, and the form in which the evaluator takes one."""

from __future__ import annotations

from limbic_tui.checks.globs import Place, expanded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Check = dict[str, "Any"]

# Each key with what it holds. All but flag, number and words are lists.
COMMON = {"instead": "words", "ask": "flag", "unless_asked": "text"}
KINDS = {
    "sequence": {
        "after": "path", "except": "path", "after_run": "command", "run": "command", "change": "path", "all": "flag",
        "before": "command", "under": "path",
    },
    "command": {"never": "command", "except": "command", "under": "path"},
    "path": {"never": "path", "except": "path", "reads": "flag", "acts": "choice", "under": "path"},
    "content": {"never": "text", "in": "path", "except": "path", "under": "path"},
    "branch": {"never": "branch", "at": "choice"},
    "commit": {
        "never": "text", "must": "text", "max_subject": "number", "files": "path", "except": "path", "of": "choice",
    },
    "reply": {"never": "text", "must": "text", "max_words": "number"},
    "trigger": {"prompt": "text", "path": "path", "command": "command"},
}  # fmt: skip
CHOICES = {"at": ("commit", "push", "edit"), "of": ("commit", "pr"), "acts": ("read", "create", "edit", "delete")}
SCALARS = {"words": "", "flag": False, "number": 0}
_DEFAULTS = {"before": ["stop"], "at": ["commit", "push"], "of": ["commit"]}


def normal(check: Check) -> Check:
    """A sound check with every key of its kind, and a list wherever one is allowed."""
    given = lowered(check)
    kind = given["kind"].strip().lower()
    result: Check = {"kind": kind}
    for key, holds in (KINDS[kind] | COMMON).items():
        value = given.get(key)
        if holds in SCALARS:
            result[key] = value or SCALARS[holds]
            continue
        entries = [str(entry) if holds == "text" else str(entry).strip() for entry in listed(value)]
        if holds == "path":
            entries = [pattern for entry in entries for pattern in expanded(entry)]
        result[key] = [entry.lower() for entry in entries] if holds == "choice" else entries
        result[key] = result[key] or list(_DEFAULTS.get(key, ()))
    return result


def acts_of(check: Check) -> list[str]:
    """What a normal path check forbids. Where it says that files belong elsewhere, taking one away obeys it."""
    acts: list[str] = check.get("acts") or (["create", "edit"] if check["except"] else ["create", "edit", "delete"])
    return ["read", *acts] if check["reads"] and "read" not in acts else acts


def is_under(check: Check, place: Place) -> bool:
    """Whether a place lies in the part of the project that a normal check is for."""
    return not check.get("under") or place.among(check["under"])


def lowered(check: Check) -> Check:
    return {str(key).strip().lower().replace("-", "_"): value for key, value in check.items()}


def listed(value: object) -> list[object]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]
