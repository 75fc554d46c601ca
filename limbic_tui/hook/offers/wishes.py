"""Finds a sentence that plainly states a standing wish, and words it as a rule. In doubt it finds none."""

from __future__ import annotations

from limbic_tui.core.retyping import ALWAYS, FROM_NOW_ON
from limbic_tui.core.tokens import FIRST_UNSPACED, keys, words_of

LONGEST = 160  # characters; a longer sentence describes a task
FEWEST_KEYS = 2
_FIRST_HANGUL = "\uac00"
_PAUSES = " ,:;.!-，、：。！"
_BREAKS = (", ", ": ", "; ", " - ", " — ", "，", "、")
_LEADS = (
    "nope ", "ok ", "okay ", "yes ", "and ", "but ", "also ", "so ", "again ", "just ", "please ", "remember to ",
    "remember that ", "remember ", "make sure to ", "make sure you ", "be sure to ", "i want you to ", "you should ",
    "you must ", "you need to ", "we should ", "we must ", "let's ", "lets ", "por favor ", "per favore ", "bitte ",
    "merci de ", "пожалуйста ", "请", "請",
)  # fmt: skip
_HERE = [f"in this {place}" for place in ("repository", "repo", "project", "codebase")]  # as any kept rule is
_CONDITIONS = ("when ", "whenever ", "every time ", "each time ", "if ", "before ", "after ", "for ", "in ", "on ")
_ONLY_OPENING = ("in the future", "in future", "next time")  # at a sentence's end they more often tell of a plan
# Orders that may stand before their "always" or "never", as in "usa siempre pnpm" and "use pnpm, never npm".
_ORDERS = frozenset((
    "use", "prefer", "usa", "utiliza", "escribe", "responde", "ejecuta", "escreva", "responda", "scrivi", "rispondi",
    "utilise", "utilisez", "nutilise", "écris", "réponds", "lance", "verwende", "benutze", "nutze", "schreib",
    "schreibe", "antworte", "führe", "используй", "пиши", "отвечай",
))  # fmt: skip
# A sentence with one of these needs the moment at which it was typed.
_POINTING = frozenset(("this", "these", "those", "here", "there", "above", "now", "today", "yet", "esto", "eso", "ça"))
_POINTING_UNSPACED = ("这个", "這個", "这样", "這樣", "这种", "這種", "これ", "それ", "この", "その", "이거", "이렇게")
# What goes on with one of these is a remark: "never mind", "always the same error", "immer noch rot".
_NO_VERBS = frozenset((
    "i", "im", "ill", "it", "its", "them", "they", "you", "we", "well", "the", "a", "an", "is", "was", "been", "mind",
    "seen", "had", "got", "did", "saw", "heard", "knew", "thought", "happy", "good", "nice", "what", "how", "may",
    "might", "will", "would", "can", "could", "maybe", "that", "noch", "wieder", "der", "die", "das", "pas", "le", "la",
    "les", "el", "lo", "o", "me", "se", "que", "falla", "falha", "funciona", "sale", "da", "dá", "vu", "один", "одна",
))  # fmt: skip
_REMARKS_UNSPACED = ("再说", "再說", "可能", "也许", "也許", "かも", "予定", "たい", "エラーが", "失敗する")


def wish_in(sentence: str) -> str:
    """The rule that a sentence states, or ""."""
    if len(sentence) > LONGEST or sentence.endswith(("?", "？", ":", "：")) or not sentence.isprintable():
        return ""
    sentence = sentence.replace("’", "'")
    for place in _HERE:
        sentence = sentence.replace(f" {place}", "").removeprefix(place).removeprefix(place.capitalize())
    body = next(filter(None, map(_wished, _from_each_clause(sentence))), "")
    if not body:
        return ""
    ordinary = body.partition(" ")[0].replace("'", "").isalpha()
    stop = "。" if FIRST_UNSPACED <= max(body) < _FIRST_HANGUL else "."
    return (body[0].upper() + body[1:] if ordinary else body) + stop


def _from_each_clause(sentence: str) -> list[str]:
    """The sentence, and what is left of it after each remark that leads in. A condition belongs to the wish."""
    bare = _unled(sentence)
    end = min([bare.find(each) + len(each) for each in _BREAKS if each in bare], default=0)
    lead, rest = bare[:end].lower(), bare[end:]
    in_quotes = any(lead.count(quote) % 2 for quote in '"`')
    contrasts = rest.startswith("never ") and not _ORDERS.isdisjoint(words_of(lead))  # "we could use A, never B"
    if not lead or in_quotes or contrasts or lead.startswith(_CONDITIONS + ALWAYS + FROM_NOW_ON):
        return [bare]
    return [bare, *_from_each_clause(rest)]


def _wished(sentence: str) -> str:
    """The wish's own words, if the sentence opens with a wish."""
    body, lasting = _without_marker(sentence)
    body = _unled(body)
    if body.lower().startswith(("we use ", "we always use ", "we never use ")):
        body = body.partition(" ")[2]
    order = _unled(body.partition(", ")[2]) if body.lower().startswith(_CONDITIONS) else body
    lowered, words = order.lower(), words_of(order)
    if not words or not _stands_alone(body):
        return ""
    if opening := next((each for each in ALWAYS if lowered.startswith(each)), ""):
        return body if _is_order(lowered[len(opening) :], opening in ("always ", "never ")) else ""
    ordered = words[0] in _ORDERS or (words[0] == "ne" and "jamais" in words)
    lasting = lasting or body.lower().startswith(ALWAYS) or (ordered and any(f"{w} " in ALWAYS for w in words[1:4]))
    return body if lasting and _is_order(lowered, order != body) else ""


def _without_marker(sentence: str) -> tuple[str, bool]:
    """The sentence without a "from now on" that opens or closes it, and whether it had one."""
    for marker in FROM_NOW_ON:
        if sentence.lower().startswith(marker):
            return sentence[len(marker) :], True
        if sentence.lower().endswith(marker) and marker not in _ONLY_OPENING:
            return sentence[: -len(marker)], True
    return sentence, False


def _unled(sentence: str) -> str:
    """Without the small words that lead into it, and those that trail it."""
    bare = sentence.strip(_PAUSES)
    lowered = bare.lower().replace(",", " ").replace(":", " ")
    if lowered.startswith("no ") and lowered[2:].lstrip().startswith(ALWAYS + FROM_NOW_ON):
        return _unled(bare[2:])
    for lead in _LEADS:
        if lowered.startswith(lead):
            return _unled(bare[len(lead) :])
    for tail in ("please", "again", "here"):
        if lowered.endswith(f" {tail}"):
            return _unled(bare[: -len(tail)])
    return bare


def _stands_alone(body: str) -> bool:
    """Whether a later session could tell what it is about."""
    words = words_of(body)
    points = not _POINTING.isdisjoint(words) or any(each in body for each in _POINTING_UNSPACED)
    return not points and "that" not in words[-2:] and not any(each in body for each in _REMARKS_UNSPACED)


def _is_order(rest: str, is_english: bool) -> bool:
    """Whether what follows "always" or "from now on" tells the agent to do something, and names what."""
    words = words_of(rest)
    if len(keys(rest)) < FEWEST_KEYS or words[0] in _NO_VERBS or "it" in words[:3] or words[:2] == ["do", "that"]:
        return False
    is_bent = words[0].endswith(("ed", "ing", "s")) and not words[0].endswith(("ss", "eed"))  # "always fails"
    return not (is_bent and is_english)
