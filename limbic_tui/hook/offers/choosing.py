"""Chooses what to offer for a prompt, if anything, and shows the person one line. The model does not see it."""

from __future__ import annotations

from limbic_tui.core import hook_files, quick_json
from limbic_tui.core.hook_files import offers
from limbic_tui.core.hook_files.places import INSTRUCTIONS_FILE
from limbic_tui.core.retyping import LONGEST, NO_TABLE, gives, matches, sentences_of, telling
from limbic_tui.hook.offers import person
from limbic_tui.hook.offers.wishes import wish_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from limbic_tui.core.quick_json import Data
    from limbic_tui.hook.call import Call, Reply

MOST_IN_SESSION = 2
WEEK = 7 * 24 * 3600
SAME = 0.6  # share of the shorter one's keys that two offers of one instruction have in common
WISHED = 3.0  # log odds; a sentence that states a wish is taken for any known instruction that it fits
MOST_LINES = 4  # of a prompt that states a wish; more are a list or a document, which were written for another use
_KINDS = ("shortcut", "rule", "settled", "card", "said")  # of those that one sentence gives, the first has it
_LEVELS = {"remind": "repeats it at the step that it governs", "guard": "makes it a guard"}


def offer(call: Call, reply: Reply) -> None:
    first, *instructions = hook_files.read(hook_files.place(call.home, INSTRUCTIONS_FILE)).split(b"\n")
    table = quick_json.loads(first) or NO_TABLE
    words = person.own_words(call.text("prompt"))
    found = list(_candidates(call, words, table, instructions)) if len(words) <= LONGEST else []
    earlier = [line for line in offers.read(call.home) if line["is"] == "offer"] if found else []
    if sum([line["session"] == call.session for line in earlier]) >= MOST_IN_SESSION:
        return
    recent = [line for line in earlier if call.now - line["at"] < WEEK or line["session"] == call.session]
    filler = set(table["filler"].split()) if found else set()
    fresh = next((each for each in found if not any(_same(each, line, filler) for line in recent)), None)
    if fresh and person.is_there(call) and not (fresh["new"] and _has_secret(fresh["text"])):
        kept = {name: fresh[name] for name in ("text", "kind", "chore", "rule", "level", "prompts")}
        offers.add(call.home, "offer", call.session, call.now, folder=call.cwd, **kept)
        reply.notices.append(_line(fresh, call.agent.name))


def _candidates(call: Call, words: str, table: Data, instructions: list[bytes]) -> Iterator[Data]:
    """For each sentence, the known instruction that it gives or else the wish that it states. Wishes come first."""
    sentences = sentences_of(words)
    wishes = {each: wish for each in sentences if (wish := wish_in(each))} if words.count("\n") < MOST_LINES else {}
    given: dict[str, list[Data]] = {sentence: [] for sentence in wishes}
    for number, sentence in matches(table, list(wishes), WISHED) + matches(table, sentences):
        known = quick_json.loads(instructions[number])
        if gives(sentence, known["text"], known["subjects"].split()):
            given.setdefault(sentence, []).append(_as_seen_here(call, known))
    for sentence, every in given.items():
        best = min(every, key=lambda known: _KINDS.index(known["kind"]), default=None)
        if sentence in wishes and (not best or best["kind"] == "said"):
            prompts = best["prompts"] if best else []
            wished = {"text": wishes[sentence], "prompts": prompts, "times": len(prompts), "new": True}
            yield {**wished, "kind": "said", "chore": False, "rule": "", "level": ""}
        elif best and best["kind"] != "settled" and _is_retyped(call, best, words):
            yield {**best, "new": False}


def _as_seen_here(call: Call, known: Data) -> Data:
    """What is in force only in another project is here no more than something that the person has said."""
    if known["project"]:
        from limbic_tui.core import due, repo

        if not due.in_scope([known], call.cwd, *repo.locate(call.cwd)):
            return {**known, "kind": "said", "rule": "", "level": "", "times": max(known["times"], 1)}
    return known


def _is_retyped(call: Call, known: Data, words: str) -> bool:
    """Not if the prompt calls the shortcut, or if only this very session has said it."""
    if known["kind"] == "shortcut":
        return known["calls"][call.agent.name] not in words.split()
    return bool(known["sessions"] != [call.session])


def _same(one: Data, other: Data, filler: set[str]) -> bool:
    if one["rule"] and one["rule"] == other["rule"]:
        return True
    ours, theirs = (telling(each["text"], filler | {"always", "never", "use"}) for each in (one, other))
    return ours == theirs or len(ours & theirs) >= SAME * max(min(len(ours), len(theirs)), 1)


def _has_secret(text: str) -> bool:
    from limbic_tui.core.secrets.plain import is_plain

    if is_plain(text):
        return False
    from limbic_tui.core.secrets.redact import redact

    return redact(text) != text


def _line(known: Data, agent: str) -> str:
    times, quoted = known["times"] + 1, f'"{known["text"]}"'
    often = {1: "once", 2: "twice"}.get(times, f"{times} times")
    if known["kind"] == "shortcut":
        return f"limbic: {known['calls'][agent]} is your shortcut for {quoted}"
    if known["kind"] == "rule":
        said = f"said {often}" if times > 1 else "said again"
        ending = ", and ends its test" if known["tested"] else ""
        does = _LEVELS[known["level"]] + ending
        return f"limbic: {quoted} ({said}) is a rule already. `limbic keep` {does}; `limbic no` leaves it."
    if known["chore"]:
        return f"limbic: keep {quoted} (said {often}) as a shortcut? Answer `limbic keep [SENTENCE]` or `limbic no`."
    answers = "`limbic keep [SENTENCE]`, `limbic guard` or `limbic no`"
    return f"limbic: keep {quoted} (said {often}) as a rule? Answer {answers}."
