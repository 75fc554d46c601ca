"""Gives a proposal its check, and the client setting that removes its cause. Its sentence stays as it is."""

from msgspec.structs import replace

from limbic_tui.model.candidate import Candidate
from limbic_tui.propose.derive import check_from
from limbic_tui.text.catalogue import Family, concepts, families, recognise
from limbic_tui.text.clauses import clause, clauses, plain_terms
from limbic_tui.text.terms import names, words


def completed(candidate: Candidate) -> Candidate:
    """The check is read from the sentence, or else lent by the one family of the catalogue that says all of it."""
    if candidate.kind == "shortcut":
        return candidate
    spoken = [families()[name] for name in sorted(recognise(clauses(candidate.text)))]
    lent = spoken[0].check if len(spoken) == 1 and _says_all(spoken[0], candidate.text) else None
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
