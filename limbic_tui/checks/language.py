"""Says whether a check is sound, and what it means in plain words."""

from __future__ import annotations

from limbic_tui.checks import texts
from limbic_tui.checks.commands import TOOL, words_of
from limbic_tui.checks.schema import CHOICES, COMMON, KINDS, SCALARS, Check, acts_of, listed, lowered, normal
from limbic_tui.checks.sets import COMMANDS, PATHS, command_name, path_name

__all__ = ["Check", "breakable", "describe", "normal", "problems"]

MAX_ENTRIES = 100  # in one list; the longest real one has about 15
MAX_PATTERN = 1000  # characters
_NEEDS_ONE_OF = {
    "sequence": ("run", "change"),
    "commit": ("never", "must", "max_subject", "files"),
    "reply": ("never", "must", "max_words"),
    "trigger": ("prompt", "path", "command"),
}
_GATES = {
    "stop": "stopping",
    "commit": "committing",
    "push": "pushing",
    "pr": "opening a pull request",
    "edit": "editing",
}


def problems(check: object) -> list[str]:
    """Why a check cannot be used, each cause in a sentence. Empty for a sound one."""
    if not isinstance(check, dict):
        return ["A check is lines of `key: value`, starting with `kind:`."]
    given = lowered(check)
    kind = str(given.pop("kind", "")).strip().lower()
    if kind not in KINDS:
        wrong = f"kind is {kind[:40]!r}" if kind else "The check has no kind"
        return [f"{wrong}; use {_or(KINDS)}."]
    keys, found = KINDS[kind] | COMMON, []
    for key, value in given.items():
        if key not in keys:
            found.append(f"A {kind} check has no key {key[:40]!r}; it takes {', '.join(keys)}.")
        elif value is not None and (fault := _value_fault(key, keys[key], value)):
            found.append(f"{key}: {fault}.")
    needed = _NEEDS_ONE_OF.get(kind, ("never",))
    if not found and not any(given.get(key) for key in needed):
        found.append(f"A {kind} check needs {_or(needed)}.")
    return found


def breakable(check: Check | None) -> bool:
    """False for no check, one that is not sound, and a trigger."""
    return check is not None and not problems(check) and normal(check)["kind"] != "trigger"


def _value_fault(key: str, holds: str, value: object) -> str:
    if holds in SCALARS:
        sound = type(value) is type(SCALARS[holds]) and not (isinstance(value, int) and value < 0)
        wanted = {"words": "one text", "flag": "true or false", "number": "a whole number"}[holds]
        return "" if sound and len(str(value)) <= MAX_PATTERN else f"it must be {wanted}"
    entries = listed(value)
    if len(entries) > MAX_ENTRIES:
        return f"it has {len(entries):,} entries, and the limit is {MAX_ENTRIES}"
    for entry in entries:
        if not isinstance(entry, str | int | float) or not str(entry).strip():
            return "each entry must be a text that is not empty; put one with : or [ in quotes"
        if len(str(entry)) > MAX_PATTERN:
            return f"an entry has {len(str(entry)):,} characters, and the limit is {MAX_PATTERN:,}"
        if fault := _entry_fault(key, holds, str(entry).strip()):
            return f"{str(entry)[:60]!r} {fault}"
    return ""


def _entry_fault(key: str, holds: str, entry: str) -> str:
    if "\n" in entry:
        return "has more than one line"
    if holds == "choice":
        return "" if entry.lower() in CHOICES[key] else f"is not one of {_or(CHOICES[key])}"
    if holds == "text":
        try:
            texts.needs(entry)
        except ValueError as error:
            return f"is not a usable regular expression: {error}"
        return ""
    sets = PATHS if holds == "path" else COMMANDS
    if entry.startswith("<") and entry not in sets:
        return f"is not a named set; there are {_or(sets)}"
    words = words_of(entry.removeprefix(TOOL)) if holds == "command" else [entry]
    is_chain = any(word in ("&&", "||", ";") or word.endswith(";") for word in words)
    if holds == "command" and (is_chain or words.count("|") > 1 or "|" in words[:1] + words[-1:]):
        return "is more than one command; list each by itself"
    return "" if words and words[0].strip("|") else "names nothing"


def describe(check: Check | None) -> str:
    """One sentence for a card or a table."""
    if check is None:
        return "No check: this rule cannot be checked from the agent's actions."
    if faults := problems(check):
        return f"Not a usable check. {faults[0]}"
    check = normal(check)
    sentence = _SENTENCES[check["kind"]](check)
    if check.get("except"):
        sentence += f", except {(_commands if check['kind'] == 'command' else _names)(check['except'])}"
    if check.get("under"):
        sentence += f", only under {_names(check['under'])}"
    if check["unless_asked"]:
        sentence += f", unless your prompt says {_quoted(check['unless_asked'])}"
    instead = f" Instead: {check['instead'].rstrip('.')}." if check["instead"] else ""
    return f"{sentence}.{instead}" + (" As a guard it asks you." if check["ask"] else "")


def _or(items: list[str] | tuple[str, ...] | Check, word: str = "or") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def _quoted(entries: list[str]) -> str:
    return _or([f"`{entry}`" for entry in entries])


def _names(entries: list[str]) -> str:
    return _or([path_name(entry) for entry in entries])


def _commands(entries: list[str]) -> str:
    return _or([command_name(entry) for entry in entries])


def _some(*clauses: tuple[str, object]) -> str:
    return " or ".join(words for words, present in clauses if present)


def _sequence(check: Check) -> str:
    start = _some(
        (f"editing {_names(check['after'])}", check["after"]),
        (f"running {_commands(check['after_run'])}", check["after_run"]),
    )
    owed = [f"{command_name(entry)} must succeed" for entry in check["run"]]
    owed += [f"{_names([entry])} must change" for entry in check["change"]]
    gates = _or([_GATES.get(gate) or command_name(gate) for gate in check["before"]])
    owes = _or(owed, "and" if check["all"] else "or")
    return f"After {start}, {owes} before {gates}" if start else f"Before {gates}, {owes}"


def _message(check: Check) -> str:
    return _some(
        (f"has {_quoted(check['never'])}", check["never"]),
        (f"lacks {_quoted(check['must'])}", check["must"]),
        (f"has a subject of over {check.get('max_subject')} characters", check.get("max_subject")),
        (f"has over {check.get('max_words')} words", check.get("max_words")),
    )


def _commit(check: Check) -> str:
    what = _or([{"commit": "commit message", "pr": "pull request"}[of] for of in check["of"]])
    staged = (f"the agent stages {_names(check['files'])}", check["files"])
    return "Fires when " + _some((f"a {what} {_message(check)}", _message(check)), staged)


def _path(check: Check) -> str:
    acts = acts_of(check) if check["acts"] else ["read", "edit"] if check["reads"] else ["edit"]
    which = "existing " if check["acts"] and "edit" in acts and "create" not in acts else ""
    return f"Fires when the agent {_or([act + 's' for act in acts])} {which}{_names(check['never'])}"


def _trigger(check: Check) -> str:
    return "Reminds the agent when " + _some(
        (f"a prompt says {_quoted(check['prompt'])}", check["prompt"]),
        (f"the agent touches {_names(check['path'])}", check["path"]),
        (f"the agent runs {_commands(check['command'])}", check["command"]),
    )


_ACTS = {"commit": "commits on", "push": "pushes to", "edit": "edits on"}
_SENTENCES = {
    "sequence": _sequence,
    "command": lambda c: f"Fires when the agent runs {_commands(c['never'])}",
    "path": _path,
    "content": lambda c: f"Fires when the agent adds {_quoted(c['never'])} to {_names(c['in']) or 'a file'}",
    "branch": lambda c: f"Fires when the agent {_or([_ACTS[act] for act in c['at']])} {_names(c['never'])}",
    "commit": _commit,
    "reply": lambda c: f"Fires when a turn's last reply {_message(c)}",
    "trigger": _trigger,
}
