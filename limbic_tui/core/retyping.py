"""Tells whether a prompt gives a known instruction again. limbic builds the table, and the hook looks prompts up."""

from __future__ import annotations

from limbic_tui.core.tokens import keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Container

    from limbic_tui.core.quick_json import Data

LONGEST = 1200  # characters; a longer prompt is mostly pasted, or a task with its own terms
LEAST_COVERAGE = 0.66  # share of a wording's keys that a sentence must have
NAMED = 0.75  # share of an instruction's subjects that a sentence must name: "run just lint" is no "run just fmt"
# What adds to a wording's log odds: the share of its keys that the sentence has, the share of the sentence's keys that
# are the wording's, and each doubling of the prompt's keys. `propose.earlier` has the regression's other weights.
COVERAGE, PURITY, DOUBLING = 2.05, 0.55, -0.125
BEST_FIT = COVERAGE + PURITY + DOUBLING
# Words by which a sentence says that it is meant to last. The first kind is left out of the rule, and the second stays.
FROM_NOW_ON = (
    "from now on", "from here on out", "from here on", "going forward", "in the future", "in future", "next time",
    "as a rule", "a partir de ahora", "de ahora en adelante", "a partir de agora", "de agora em diante",
    "daqui para frente", "d'ora in poi", "désormais", "dorénavant", "à l'avenir", "à partir de maintenant", "ab jetzt",
    "ab sofort", "von nun an", "in zukunft", "künftig", "впредь", "отныне", "с этого момента",
    "从现在开始", "從現在開始", "从现在起", "從現在起", "从今以后", "從今以後",
    "今後は", "これからは", "次回からは", "次からは", "앞으로는", "이제부터는", "이제부터",
)  # fmt: skip
ALWAYS = (
    "always ", "never ", "don't ever ", "dont ever ", "do not ever ", "whenever you ", "every time you ",
    "each time you ", "siempre ", "nunca ", "sempre ", "toujours ", "jamais ", "immer ", "niemals ", "всегда ",
    "никогда ", "以后", "以後", "今后", "今後", "永远", "永遠", "常に", "항상", "앞으로 ",
)  # fmt: skip
NO_TABLE: Data = {"keys": {}, "filler": ""}
_OTHER_BANS = ("不要", "不用", "别", "別", "ないで", "지 마", "말고", " nicht ", " pas ", " não ", " не ")
_SENTENCE_ENDS = (". ", "! ", "? ", "。", "！", "？", "；")


def sentences_of(text: str) -> list[str]:
    for end in _SENTENCE_ENDS:
        text = text.replace(end, end[0] + "\n")
    return [sentence for line in text.split("\n") if (sentence := line.strip())]


def telling(text: str, filler: Container[str]) -> set[str]:
    """The keys by which instructions are compared."""
    return {key for key in keys(text) if key not in filler and not key.isdigit()}


def gives(sentence: str, instruction: str, subjects: Collection[str]) -> bool:
    """Whether a sentence that has enough of an instruction's keys names its subjects, and does not turn it round."""
    from limbic_tui.core.demands import Demands  # late, because most prompts match nothing

    if len(set(keys(sentence)).intersection(subjects)) < NAMED * len(subjects):
        return False
    banning = {any(ban in f" {text.lower()} " for ban in _OTHER_BANS) for text in (sentence, instruction)}
    return len(banning) == 1 and not Demands(instruction).opposes(Demands(sentence))


def matches(table: Data, sentences: list[str], bonus: float = 0) -> list[tuple[int, str]]:
    """The number of each wording that one of the sentences gives, with that sentence. The surest come first.

    In the table, `keys` has the numbers of the wordings that hold each key. For each wording, `sizes` counts its keys
    and `odds` has its log odds, to which `bonus` is added.
    """
    near, count = [], 0
    for sentence in sentences:
        own = keys(sentence)
        count += len(own)
        held = " ".join([table["keys"].get(key, "") for key in own]).split()
        for number in set(held):
            shared, wording = held.count(number), int(number)
            if shared >= LEAST_COVERAGE * table["sizes"][wording]:
                near.append((wording, shared, sentence))
    found, filler = [], set(table["filler"].split()) if near else ()
    for wording, shared, sentence in near:
        size = len(telling(sentence, filler))
        fit = (
            COVERAGE * shared / table["sizes"][wording] + PURITY * shared / size + DOUBLING * (count // 2).bit_length()
        )
        if (odds := table["odds"][wording] + fit + bonus) >= 0 and shared >= min(size, 2):
            found.append((odds, wording, sentence))
    return [(wording, sentence) for _, wording, sentence in sorted(found, reverse=True)]
