"""The orders that the reader understands, each with its check. A form must match every word of its clause."""

from itertools import product

from limbic_tui.checks.schema import Check
from limbic_tui.propose.derive import vocabulary as known
from limbic_tui.propose.derive.grammar import replaced, whole, within
from limbic_tui.propose.derive.slots import patterns_for
from limbic_tui.propose.derive.terms import Sentence

_TIMES = ("before $gates [[,] after editing (code|$files)]", "after editing (code|$files) [[,] [and] before $gates]")
_OWED = {"kind": "sequence", "after": ["$files"], "before": ["$gates"]}
_UNDER = "(under|below|to|within|≤) $number"
# Words that say no more than "commit messages are like this".
_OF_COMMITS = (
    "{always|we|this|the|<project>|all|git|commit+|message+|must|should|use+|follow+|write|adopt|prefer|in|for|with"
    "|format|style|spec|specification|convention+|standard|prefixes|<number>|and pr titles|scope+|subject+|following"
    "|recent|history|used|seen|clear|concise|short|imperative|,}"
)
_FORMS: dict[str, Check] = {
    "never [run~ anything with|install~ [packages] with|<run> (bare|raw|plain)] $deeds":
        {"kind": "command", "never": ["$deeds"]},
    "never (use~|pass~) [the] $options [flag] (to|with|on) $command":
        {"kind": "command", "never": ["$command $options"]},
    "never [<run>] $command with $options": {"kind": "command", "never": ["$command $options"]},
    "never $moves with $options": {"kind": "command", "never": ["git $moves $options"]},
    "never use~ $options when $moves": {"kind": "command", "never": ["git $moves $options"]},
    "never <run> $command without $options":
        {"kind": "command", "never": ["$command"], "except": ["$command $options"], "instead": "$command $options"},
    "never <run> $command without $runner": {"kind": "command", "never": ["$command"], "instead": "$runner"},
    "never pipe~ $command (into|to) (a|the) shell": {"kind": "command", "never": ["$command | sh|bash|zsh"]},
    "never force push [to|on] $branches": {"kind": "command", "never": [f"{push} $branches" for push in known.FORCED]},
    "[always] [only] run [the] tests (with|through|via|using) $wrapped": {"kind": "command", "never": ["$wrapped"]},
    "(always|only) run [the] tests (with|through|via|using) $command":
        {"kind": "command", "never": ["<tests>"], "except": ["$command"]},
    "[always] [only] use [only] $manager [only|exclusively]": {"kind": "command", "never": ["$manager"]},
    "never [direct] $moves [changes|code] (to|on|into) $branches":
        {"kind": "branch", "never": ["$branches"], "at": ["$moves"]},
    "(always (work (on|in)|use|create) a (feature|new) branch [first]|create a (feature|new) branch before committing)":
        {"kind": "branch", "never": ["main", "master"]},
    "never $acts [new] $files": {"kind": "path", "never": ["$files"], "acts": ["$acts"]},
    "never <edit> [or delete] [an|any] existing $files":
        {"kind": "path", "never": ["$files"], "acts": ["edit", "delete"]},
    "(never <edit> [any] (files|anything) outside [of]|only <edit>) $files":
        {"kind": "path", "never": ["*"], "except": ["$files"]},
    "[always] [put] [new] (schema changes|migrations) [[must] (go|belong)] (in|into|under) $files":
        {"kind": "path", "never": ["*.sql", "migrations/"], "except": ["$files"], "instead": "put it in $files"},
    "never (commit~|stage~|check~ in) $files": {"kind": "commit", "files": ["$files"]},
    "never <add> $credits": {"kind": "commit", "never": ["$credits"]},
    "never <add> $wordings (in|to|on) <commits>": {"kind": "commit", "never": ["$wordings"]},
    "never <add> $wordings (in|to|on) <commits> <or> (pr+|pull request+) [description+]":
        {"kind": "commit", "never": ["$wordings"], "of": ["commit", "pr"]},
    f"{_OF_COMMITS} (conventional commit+|conventional-commit+) {_OF_COMMITS}":
        {"kind": "commit", "must": [known.CONVENTIONAL]},
    "[always] (start|prefix) <commits> with $openings": {"kind": "commit", "must": ["$openings"]},
    "[always] (end|finish) <commits> with [the] $wordings": {"kind": "commit", "must": ["$wordings"]},
    f"[always] keep [the] (commit subject+|[commit] subject line+) {_UNDER} (characters|chars)":
        {"kind": "commit", "max_subject": "$number"},
    f"[always] keep [your] (replies|responses|answers) {_UNDER} words": {"kind": "reply", "max_words": "$number"},
    "never (say~ $wordings|[use~] $marks)": {"kind": "reply", "never": ["$wordings", "$marks"]},
    "never <add> $wordings in [your] (replies|responses|answers)": {"kind": "reply", "never": ["$wordings"]},
    "never <add> [the] $names [(in|to) ($files|[the|new|committed|source] [source] code [files])]":
        {"kind": "content", "never": ["$names"], "in": ["$files"]},
    "never <add> [the] $names in (production|library) [code]":
        {"kind": "content", "never": ["$names"], "except": ["<tests>"]},
    "always run [the|all] tests": {"kind": "sequence", "run": ["<tests>"]},
    **{f"[always] [first] [run~|re-run~|execute~] $jobs [first] {at}": _OWED | {"run": ["$jobs"]} for at in _TIMES},
    **{f"[always] (update~|add~) $changed {at}": _OWED | {"change": ["$changed"]} for at in _TIMES},
}  # fmt: skip


def order_in(sentence: Sentence, clause: str) -> Check | None:
    for form, template in _FORMS.items():
        found = whole(form, clause)
        slots = {slot: words for slot, words in found.groupdict().items() if words} if found else {}
        patterns = {slot: patterns_for(sentence, slot, words) for slot, words in slots.items()}
        if found and all(patterns.values()):
            owed = slots.get("jobs") or slots.get("changed", "")
            return _filled(template, patterns, has_choice=within("or", owed))
    shorter = _without_prose(clause)
    return order_in(sentence, shorter) if shorter != clause else None


def _without_prose(clause: str) -> str:
    """No step shows the secrets in "never commit secrets or `.env`", and the ban on the file holds without them."""
    found = whole("never [$verb] $rest", clause)
    items = replaced("<or>", ";", found["rest"]).split("; ") if found else []
    kept = [item for item in items if not whole("<things> [<things>]", item)]
    if not found or len(kept) == len(items) or not any("§" in item for item in kept):
        return clause
    return "never " + (found["verb"] or "") + "or ".join(kept)


def _filled(template: Check, patterns: dict[str, list[str]], has_choice: bool) -> Check:
    check = dict(template)
    for key, value in template.items():
        if isinstance(value, list):
            check[key] = list(dict.fromkeys(text for entry in value for text in _spelt_out(entry, patterns)))
        elif value == "$number":
            check[key] = int(patterns["number"][0])
        else:
            check[key] = _spelt_out(value, patterns)[0]
    if spared := [each for ban in check.get("never", check.get("files", [])) for each in known.SPARED.get(ban, [])]:
        check["except"] = [*check.get("except", []), *spared]
    if len(check.get("run", check.get("change", []))) > 1:
        check["all"] = not has_choice
    if {*check.get("acts", [])} >= {*known.ACTS["<edit>"]}:  # what a path check forbids unless it says otherwise
        check["reads"] = "read" in check.pop("acts")
    return check


def _spelt_out(entry: str, patterns: dict[str, list[str]]) -> list[str]:
    """The entry once for each way to fill its slots."""
    choices = [patterns.get(word[1:], []) if word.startswith("$") else [word] for word in entry.split(" ")]
    return [" ".join(words) for words in product(*choices)]
