"""Hears the person's answer to an offer, has limbic carry it out, and tells the agent at the next prompt."""

from __future__ import annotations

from limbic_tui.core import hook_files
from limbic_tui.core.hook_files import offers, writing
from limbic_tui.core.hook_files.places import UNTOLD_FILE
from limbic_tui.core.typed import answer_in, without_wrappers
from limbic_tui.hook.background import detach
from limbic_tui.hook.offers import person

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbic_tui.core.quick_json import Data
    from limbic_tui.hook.call import Call, Reply

ANSWER_WAIT = 6  # seconds, which is within the hook's deadline; an answer takes under one
MOST_UNTOLD = 20  # sessions; one that ends on its answer never takes its name off the list
NOTHING = 'limbic has nothing on offer in this session. In a shell, `limbic add "…"` adds a rule.'
LATE = "limbic has your answer, but has not finished with it. `limbic rules` shows whether the rule is in force."


def hear(call: Call, reply: Reply) -> bool:
    """Whether the prompt was an answer. Then it is refused with one line, so that it does not reach the model."""
    answer = answer_in(without_wrappers(call.text("prompt")))
    if not answer or not person.is_there(call):
        return False
    verb, sentence = answer
    if not _is_open(offers.latest(call.home, call.session), verb):
        reply.reasons.append(NOTHING)
        return True
    if sentence:
        from limbic_tui.core.secrets.redact import redact

        sentence = redact(sentence)
    offers.add(call.home, "answer", call.session, call.now, verb=verb, text=sentence)
    _mark_untold(call, [*_others_untold(call), call.session])
    detach(call, ["answer", "--", call.session], ANSWER_WAIT)
    outcome = (offers.latest(call.home, call.session) or {}).get("outcome")
    reply.reasons.append(outcome["line"] if outcome else LATE)
    return True


def tell_agent(call: Call, reply: Reply, brief: Data) -> None:
    """Gives the session the rules that were kept in it. The answer itself never reached the model."""
    from limbic_tui.core import due
    from limbic_tui.hook import arms

    made = [each for each in offers.exchanges(offers.read(call.home)) if each["session"] == call.session]
    ids = {each["decided"]["rule"] for each in made if each["decided"] and each["decided"]["verb"] != "no"}
    record = arms.open_session(call)
    told = record.rules("arm")
    kept = [r for r in brief["rules"] if r["id"] in ids and told.get(r["id"], {}).get("revision") != r["revision"]]
    if given := arms.enrol(call, brief, record, kept, {}):
        reply.context.append(due.listed(given))
        record.said(given, [len(due.line(rule)) for rule in given])
    arms.save(call, record)
    if not any(each["answer"] and not each["outcome"] for each in made):
        _mark_untold(call, _others_untold(call))


def _is_open(offer: Data | None, verb: str) -> bool:
    """An offer takes one answer, but a rule that was just kept may still be made a guard."""
    if offer is None or offer["kind"] == "shortcut":
        return False
    return not offer["decided"] or (offer["decided"]["verb"], verb) == ("keep", "guard")


def _others_untold(call: Call) -> list[str]:
    listed = hook_files.read(hook_files.place(call.home, UNTOLD_FILE)).decode(errors="replace").splitlines()
    return [session for session in listed if session != call.session]


def _mark_untold(call: Call, sessions: list[str]) -> None:
    writing.claim(call.home, UNTOLD_FILE, "\n".join(sessions[-MOST_UNTOLD:]))
