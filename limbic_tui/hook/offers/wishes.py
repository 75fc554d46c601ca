"""Finds a sentence that plainly states a standing wish, and words it as a rule. In doubt it finds none."""

from __future__ import annotations

from limbic_tui.core.retyping import ALWAYS, FROM_NOW_ON
from limbic_tui.core.tokens import FIRST_UNSPACED, keys, words_of

LONGEST = 160  # characters; a longer sentence describes a task
FEWEST_KEYS = 2
_PAUSES = " ,:;.!，、：。！"
_LEADS = ("no", "nope", "ok", "okay", "yes", "and", "but", "also", "so", "please", "remember", "again")
_ADDRESSES = ("you should ", "you must ", "we should ", "we must ", "i want you to ", "let's ", "lets ", "we ")
_HERE = tuple([f" in this {place}" for place in ("repository", "repo", "project", "codebase")])
# A sentence with one of these needs the moment at which it was typed.
_POINTING = frozenset(("this", "these", "those", "that", "here", "there", "above", "now", "today", "yet"))
_POINTING_UNSPACED = ("这个", "這個", "这样", "這樣", "这种", "這種", "これ", "それ", "この", "その", "이거", "이렇게")
# What begins with one of these is a remark: "never mind", "always the same error", "from now on it's yours".
_NO_VERBS = frozenset((
    "i", "im", "ill", "it", "its", "them", "they", "you", "the", "a", "an", "is", "was", "be", "been", "mind", "seen",
    "had", "got", "saw", "heard", "knew", "thought", "happy", "good", "nice", "what", "how",
))  # fmt: skip


def wish_in(sentence: str) -> str:
    """The rule that a sentence states, or ""."""
    if len(sentence) > LONGEST or sentence.endswith(("?", "？", ":", "：")) or not sentence.isprintable():
        return ""
    body, lasting = _without_marker(_unled(sentence))
    for place in _HERE:
        body = body.replace(place, "").removeprefix(place.strip()).strip(_PAUSES)
    body = _unled(body)
    body = body[next((len(each) for each in _ADDRESSES if lasting and body.lower().startswith(each)), 0) :]
    if not (lasting or body.lower().startswith(ALWAYS)) or not _stands_alone(body):
        return ""
    ordinary = body.partition(" ")[0].replace("'", "").isalpha()
    stop = "。" if FIRST_UNSPACED <= max(body) < "\uac00" else "."
    return (body[0].upper() + body[1:] if ordinary else body) + stop


def _without_marker(sentence: str) -> tuple[str, bool]:
    """The sentence without a "from now on" that opens or closes it, and whether it had one."""
    for marker in FROM_NOW_ON:
        if sentence.lower().startswith(marker):
            return sentence[len(marker) :].strip(_PAUSES), True
        if sentence.lower().endswith(marker):
            return sentence[: -len(marker)].strip(_PAUSES), True
    return sentence, False


def _unled(sentence: str) -> str:
    """Without the small words that lead into it, or a "please" at its end."""
    first, _, rest = sentence.strip(_PAUSES).removesuffix(" please").strip(_PAUSES).partition(" ")
    if first.lower().rstrip(_PAUSES) in _LEADS and (
        first.lower() != "no" or rest.lower().startswith(ALWAYS + FROM_NOW_ON)
    ):
        return _unled(rest)
    return f"{first} {rest}".strip()


def _stands_alone(body: str) -> bool:
    """Whether it is an order that a later session could follow."""
    words = words_of(body)
    order = words[1:] if words and f"{words[0]} " in ALWAYS else words
    if len(keys(" ".join(order))) < FEWEST_KEYS or any(each in body for each in _POINTING_UNSPACED):
        return False
    bent = order[0].endswith(("ed", "ing", "s")) and not order[0].endswith("ss")
    remark = order[0] in _NO_VERBS or (bent and body.lower().startswith(ALWAYS[:2]))
    return not remark and _POINTING.isdisjoint(words) and "it" not in order[:3]
