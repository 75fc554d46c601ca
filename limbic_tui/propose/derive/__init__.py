"""Reads a check out of a sentence, with no model. A sentence that is not understood whole gives none.

`terms` finds the commands, paths and code. `rewording` makes plain clauses of the sentence, and `forms` reads those
that give an order. Each other clause must then be a topic, an alternative or a reason, and never a limit. The forms
are written in the notation of `grammar`, and `frames` reads the headings above the sentence.
"""

import re
from collections.abc import Sequence

from limbic_tui.checks.language import Check
from limbic_tui.checks.samples import fires
from limbic_tui.checks.sets import COMMANDS
from limbic_tui.core.step import Step
from limbic_tui.propose.derive.forms import order_in
from limbic_tui.propose.derive.frames import code_meant_by, frame_of, frame_of_clause, in_full, words_of
from limbic_tui.propose.derive.grammar import whole, within
from limbic_tui.propose.derive.rewording import clauses_of
from limbic_tui.propose.derive.terms import Sentence, read
from limbic_tui.propose.derive.trials import offered
from limbic_tui.propose.derive.vocabulary import GATES, ONLY_IN

LONGEST = 400  # characters; no order is longer, even with its reasons
_EXCEPTION = "(unless|except|exception|but|however|fine|ok|okay|allowed|acceptable|otherwise ,|for now|once|applies)"
_CONDITION = "(if|when|while|until|only|may|optional|optionally)"
_PREPOSITION = "(in|on|at|to|for|from|with|without|during|inside|outside|under|before|after|or|not)"
_REASON = "(because|it|they|this|that|these|those|which|we) [<rest>]|never exceptions"
_ALTERNATIVE = "(<using>|edit) [[the] tests (with|through|via|using)] [the|a|only] $term [<rest>]"


def check_from(sentence: str, under: Sequence[str] = ()) -> Check | None:
    """The check that a sentence states, or None. `under` has its headings and leads, the nearest last."""
    frames = [frame_of(lead) for lead in under]
    if len(sentence) > LONGEST or "condition" in frames:
        return None
    text = re.sub(r"^\s*(?:[-*+]|\d+[.)])\s+", "", sentence)
    if "ban" in frames[:-1] and not whole("<negation> <rest>", read(text).words):
        return None  # a nearer lead, such as "Good:", may have ended the ban
    text = in_full(text, under)
    parsed = read(text)
    topics = [words_of(lead) for lead, frame in zip(under, frames, strict=True) if frame == "topic"]
    check = _stated(parsed, clauses_of(parsed.words), topics)
    return offered(check, text) if check else None


def _stated(sentence: Sentence, clauses: list[str], topics: list[str]) -> Check | None:
    """The check of the first ban, or else of the first order, if the clauses around it leave it as it is."""
    bans = [clause for clause in clauses if clause.startswith("never ")]
    # Beside a ban, "use pnpm" is only the alternative.
    orders = {clause: _order(sentence, clause) for clause in clauses if not (bans and whole(_ALTERNATIVE, clause))}
    first = next((clause for clause in (*bans, *orders) if orders[clause]), None)
    if first is None or within(_EXCEPTION, "".join(clauses)):
        return None
    check, at = orders[first], clauses.index(first)
    for remark in clauses[at + 1 :]:
        if not check or not _leaves_whole(remark, check):
            return None
        if remark in bans and (orders[remark] or within("<term>", remark)):
            check = _joined(check, orders[remark])
    if not check or not all(_leads_to(lead, check, sentence) for lead in clauses[:at]):
        return None
    check = _with_alternative(check, sentence, clauses)
    topics = [*topics, *(lead for lead in clauses[:at] if not whole("(<using>|never) <rest>", lead))]
    if _is_a_matter_of_degree(check, sentence):
        return None
    if check["kind"] == "content":
        return _in_files(check, topics)
    if check["kind"] == "sequence" and not check.get("after"):
        return _after_code(check, first, topics)
    is_of_any_text = check["kind"] == "reply" and whole("never [use] <marks>", first)
    return None if is_of_any_text and topics else check  # under a topic, "no emojis" may be about code or commits


def _order(sentence: Sentence, clause: str) -> Check | None:
    check = order_in(sentence, clause.replace("unasked ", ""))
    if not check or "unasked " not in clause:
        return check
    banned = check["never"] if check["kind"] == "command" else []
    waivers = [_asked_for_by(command) for command in banned]  # any of them lifts every ban, so each ban needs one
    return check | {"ask": True, "unless_asked": waivers if all(waivers) else []}


def _asked_for_by(command: str) -> str:
    """A prompt that says "push" asks for `git push`. It does not ask for a forced one, nor "clean" for `make clean`."""
    if re.search(r" -|[|*<:]", command):
        return ""
    return {"git commit": "commit", "git push": "push", "gh pr create": "pr", "gh pr merge": "merge"}.get(
        command, command
    )


def _joined(one: Check, other: Check | None) -> Check | None:
    """Two bans as one check, if they differ only in what they name."""
    if not other or "never" not in one or one | {"never": []} != other | {"never": []}:
        return None
    return one | {"never": one["never"] + other["never"]}


def _leads_to(lead: str, check: Check, sentence: Sentence) -> bool:
    """Whether the order holds in full after this clause. After "Bad:", advice is an example of what not to do."""
    frame = frame_of_clause(lead)
    if frame == "warning":
        return (
            within("<negation>", sentence.words)
            and "never" in check
            and not within("<term> <contrast>", sentence.words)
        )
    has_purpose = whole("<using> <rest> (for|in|to|on|with) <rest>", lead) and check["kind"] in ("command", "content")
    names_a_place = within("<path>", lead) and check["kind"] not in ("path", "commit")
    return frame == "topic" and not has_purpose and not names_a_place


def _leaves_whole(remark: str, check: Check) -> bool:
    """Whether a clause after the order says nothing of when or where it holds, or of what is really meant."""
    if whole(_REASON, remark):
        return True
    if whole(f"{_PREPOSITION} [<rest>]|<path> [<noun>]", remark) or (
        "never" in check and whole("<terms> [<noun>]", remark)
    ):
        return False
    if within("(<command>|<code>)", remark) and any(job in COMMANDS for job in check.get("run", [])):
        return False
    return not within(_CONDITION, remark) or bool(check["kind"] == "content" and whole(_ALTERNATIVE, remark))


def _with_alternative(check: Check, sentence: Sentence, clauses: list[str]) -> Check:
    found = next(filter(None, (whole(_ALTERNATIVE, clause) for clause in clauses)), None)
    if not found or "never" not in check or check.get("instead"):
        return check
    way = sentence.named(found["term"])[0]
    if check["kind"] == "path":
        return check | {"instead": f"edit {way}" if whole("<path>", found["term"]) else f"run {way}"}
    # "never force push; use `--force-with-lease`"
    return check | {"never": [ban for ban in check["never"] if ban not in (way, f"git push {way}")], "instead": way}


def _is_a_matter_of_degree(check: Check, sentence: Sentence) -> bool:
    """Whether the sentence leaves some uses allowed, which no step tells from the others."""
    if within("prefer <things> over <command>", sentence.words):
        return True  # "prefer the MCP tools over `gh`", where they can do the job
    if not within("(directly|bare|raw|plain)", sentence.words):
        return False
    # "Never call `fetch()` directly" is right inside the wrapper, and "never run python directly" inside `uv run`.
    is_python = "instead" not in check and any(ban.startswith("py") for ban in check.get("never", []))
    return is_python or (check["kind"] == "content" and within("directly", sentence.words))


def _in_files(check: Check, topics: list[str]) -> Check | None:
    """A ban on some code, held to the files that it is for. None where its topics leave those open."""
    files = check.get("in") or code_meant_by(topics)
    if languages := next((ONLY_IN[ban] for ban in check["never"] if ban in ONLY_IN), None):
        folders = ["" if place == "<code>" else f"{place}**/" for place in files if place.endswith(("/", "<code>"))]
        files = [folder + language for folder in folders for language in languages] or files
    return check | {"in": files} if files else None


def _after_code(check: Check, order: str, topics: list[str]) -> Check | None:
    """A step that names no files is owed after an edit to code, if that is plainly what is meant."""
    gates = check.get("before", [])
    if any([gate] not in GATES.values() for gate in gates):
        return None  # "run `npm install` before `npm start`" is not owed again after every edit
    # Under "Database", "run `x` after changes" means changes to the database, unless x is a usual check of code.
    steps = [Step("command", command=command) for command in check.get("run", []) if command not in COMMANDS]
    is_usual = "run" in check and all(fires({"kind": "command", "never": list(COMMANDS)}, [step]) for step in steps)
    is_clear = gates or code_meant_by(topics) or (is_usual and within("after", order))
    return check | {"after": ["<code>"], "before": gates or ["stop"]} if is_clear else None
