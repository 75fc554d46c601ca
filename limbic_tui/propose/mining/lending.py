"""Gives a proposal its check, and the client setting that removes its cause. Its sentence stays as it is."""

import re

from msgspec.structs import replace

from limbic_tui.checks.language import Check
from limbic_tui.model.candidate import Candidate
from limbic_tui.propose.derive import check_from
from limbic_tui.text.catalogue import Family, concepts, families, recognise
from limbic_tui.text.clauses import clause, clauses, plain_terms
from limbic_tui.text.terms import names, words

_AT_THE_END = re.compile(r"(?i)\b(?:finish|done|stop|report|complet|hand)")


def completed(candidate: Candidate) -> Candidate:
    """The check is read from the sentence, or else lent by the one family of the catalogue that says all of it."""
    if candidate.kind == "shortcut":
        return candidate
    spoken = [families()[name] for name in sorted(recognise(clauses(candidate.text)))]
    fits = len(spoken) == 1 and _says_all(spoken[0], candidate.text)
    lent = _as_far_as_said(spoken[0].check, candidate.text) if fits and spoken[0].check else None
    advice = candidate.advice or next((family.advice for family in spoken if family.advice), "")
    return replace(candidate, check=candidate.check or check_from(candidate.text) or lent, advice=advice)


def _says_all(family: Family, sentence: str) -> bool:
    """Whether the sentence names no command, file or subject that the family's check knows nothing of."""
    if any(name not in family.text.lower() for name in names(sentence)):
        return False
    if family.advice:  # its check is on the client's own habit, in whatever words that is described
        return True
    known, spoken = set(clause(family.text).terms) | plain_terms(), concepts(family.name)
    read = map(clause, words(sentence))
    return all(known.issuperset(word.terms) or not spoken.isdisjoint(word.places) for word in read)


def _as_far_as_said(check: Check, sentence: str) -> Check | None:
    """The check without the moments and the bans that the sentence does not state, or None if no moment is left."""
    if check["kind"] == "sequence":
        named = clause(sentence).places
        moments = [moment for moment in check["before"] if _states(sentence, moment)]
        triggered = all(command.split()[-1] in named for command in check.get("after_run", ()))
        return {**check, "before": moments} if moments and triggered else None
    if check["kind"] in ("command", "content"):
        return {**check, "never": _singled_out(check["never"], sentence) or check["never"]}
    return check


def _states(sentence: str, moment: str) -> bool:
    """An order that names no moment is due by the end of the turn, and no earlier."""
    named = clause(sentence).places
    if moment == "stop":
        return "before" not in named or bool(_AT_THE_END.search(sentence))
    return moment in named


def _singled_out(bans: list[str], sentence: str) -> list[str]:
    """Those that the sentence names by a word that not all of them have: of "never amend", not the force-push."""
    spelled = [set(clause(ban).terms) for ban in bans]
    telling = set(clause(sentence).terms) - set.intersection(*spelled)
    literal = {term for term in telling if not term.startswith("#")}
    by_word, by_topic = ([b for b, own in zip(bans, spelled, strict=True) if own & said] for said in (literal, telling))
    return by_word or by_topic
