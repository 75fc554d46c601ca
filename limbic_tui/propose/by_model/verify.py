"""Holds a model's answer against the prompts that it cites, and keeps only what they bear out."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from limbic_tui.model.text import both_ends, excerpt
from limbic_tui.propose.by_model.findings import Repeat
from limbic_tui.propose.by_model.parts import Part
from limbic_tui.propose.by_model.prompts import Typed
from limbic_tui.propose.by_model.question import Answer, Listed
from limbic_tui.text.clauses import clauses
from limbic_tui.text.features import features, general_terms
from limbic_tui.text.tokens import fold, runs

SENTENCE_LIMIT = 300  # characters, as for any record
MOST_MADE_UP = 0.1  # share of prompt numbers that may not exist before the whole answer is distrusted
LEAST_ECHO = 1 / 3  # share of the cited prompts that must have a telling word of the sentence; the rest may paraphrase
# The moods of rules/words.yaml that say what is asked. The others, such as "never" and "also", fit any request.
_ASKING = frozenset({"why", "fail", "wrong", "run", "check", "add", "update", "remove", "follow", "keep"})
_PLACEHOLDER = re.compile(r"<[^<>]{1,40}>")
_NAME = re.compile(
    r"""`[^`]+`                      # a command or path that is marked as one
    | (?<![\w-])--?[A-Za-z][\w-]*    # a flag
    | \w[\w-]+(?:[._]\w[\w-]+)+      # a file, host or identifier
    | \b[a-z]+[A-Z]\w*               # an identifier with a capital inside
    | \d+""",
    re.X | re.A,
)


def is_usable(answer: Answer, part: Part) -> bool:
    """Whether the answer is worth keeping. If not, the part counts as unread."""
    numbers = [number for listed in answer.repeats for number in listed.prompts]
    made_up = sum(not 1 <= number <= len(part.lines) for number in numbers)
    return made_up <= MOST_MADE_UP * len(numbers)


def verified(answer: Answer, part: Part, project_words: str) -> list[Repeat]:
    """The repeats that the prompts bear out. `project_words` holds the commands and names that the projects have."""
    return [repeat for listed in answer.repeats if (repeat := _repeat(listed, part, project_words))]


def _repeat(listed: Listed, part: Part, project_words: str) -> Repeat | None:
    cited = _cited(listed, part)
    known = part.known_by_name.get(listed.known.strip().upper())
    sentence = known.sentence if known else excerpt(listed.sentence, SENTENCE_LIMIT)
    echoing = [prompt for prompt in cited if _echoes(prompt.text, sentence)]
    borne_out = len(echoing) >= LEAST_ECHO * len(cited)
    if not echoing:
        return None
    if known:
        added = cited if borne_out else echoing
        return replace(known, prompts=(*known.prompts, *_ids(added)), insists=known.insists or listed.insists)
    repeat = Repeat(sentence, "shortcut" if listed.kind == "shortcut" else "correction", _ids(cited), listed.insists)
    repeat = replace(repeat, claimed=len({prompt.event.session for prompt in cited}))
    if not borne_out:
        repeat = replace(repeat, prompts=_ids(echoing), doubtful=True)
    if any(_invented(sentence, " ".join([project_words, *(prompt.text for prompt in cited)]))):
        plainest = min((prompt.text for prompt in echoing), key=len)
        repeat = replace(repeat, sentence=both_ends(plainest, SENTENCE_LIMIT - len(" … ")), doubtful=True)
    return repeat


def _cited(listed: Listed, part: Part) -> list[Typed]:
    """The prompts that exist. A resend is no second time, so it is left out where what it resends is cited."""
    numbers = sorted({number for number in listed.prompts if 1 <= number <= len(part.lines)})
    cited = [prompt for number in numbers for prompt in part.lines[number - 1]]
    ids = set(_ids(cited))
    return [prompt for prompt in cited if prompt.resends not in ids]


def _echoes(prompt: str, sentence: str) -> bool:
    """Whether they share a telling word, or two small ones that together say what is asked, as "why" and "fail" do."""
    return bool(_terms(prompt) & _terms(sentence)) or len(_asks(prompt) & _asks(sentence)) > 1


def _terms(text: str) -> set[str]:
    return {*features(text).terms, *general_terms(text)}


def _asks(text: str) -> set[str]:
    return {mood for each in clauses(text) for mood in each.places if mood in _ASKING}


def _invented(sentence: str, source: str) -> Iterator[str]:
    """The commands, names and numbers of a sentence that have a word which is not in the source."""
    folded = fold(source)
    for name in _NAME.findall(_PLACEHOLDER.sub(" ", sentence)):
        flags = [word for word in fold(name).strip("`").split() if word.startswith("-")]
        if not all(word in folded for word in (*runs(name), *flags)):
            yield name


def _ids(prompts: Sequence[Typed]) -> tuple[str, ...]:
    return tuple(prompt.event.id for prompt in prompts)
