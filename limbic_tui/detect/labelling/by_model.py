"""How a model is asked to label prompts: the question, and what it is shown of each prompt and the turn before."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from limbic_tui.core.step import Step
from limbic_tui.model.event import CORRECTIVE, MAY_TEACH, Event, Label, LabelName
from limbic_tui.model.text import both_ends, ending, excerpt
from limbic_tui.model.transcript import Prompt, Transcript, Turn
from limbic_tui.oracle.question import Question

# A complaint stands before a pasted log or after it, so a long prompt keeps both ends.
PROMPT_LIMIT = 500
REPLY_END = 280  # a reply ends with its claim or its question, which is what a prompt answers
STEP_LIMIT = 44
STEPS_SHOWN = 2  # files, and commands
VIA = {
    "queued": "typed while the agent was working",
    "denial": "typed while refusing a tool call",
    "approval": "typed while allowing a tool call",
    "answer": "an answer to the agent's question",
    "memory": "saved as a note for the agent to remember",
}

INSTRUCTIONS = """
You label the prompts that a developer typed to a coding agent, to find where the agent let them down and what it \
should be told in advance next time. Prompts may be in any language, terse, dictated or misspelt.

Items of one `session` come in order, so an earlier item tells you what was asked for. An item has the `prompt` \
(long ones are cut at " … "), and where known `agent_did` and `agent_said` (the end of its reply) for the turn just \
before the prompt, and a `note`. Judge each prompt as a reaction to that turn. Read every item on its own merits.

# label
Take the first of these that fits.
- `correction`: the agent did, planned, proposed, claimed or understood something wrongly, and the person redirects \
it, forbids it, sets the facts straight or has it undone. It is often polite and has no "no" in it: a change to what \
the agent just produced because that missed the mark ("this belongs in the service layer", "make that a warning \
instead", "we don't use barrel files", "too long, cut it down"), or a redirect after interrupting or refusing a \
step.
- `fix_request`: something that the agent delivered in this session is reported broken or still failing. An error, a \
log, a failing CI run or a screenshot pasted in reply to its work counts, even with no words around it.
- `challenge`: the person doubts or objects to the agent's decision, claim or quality, without plainly saying what \
to do instead: "why a second cache?", "are you sure?", "do we really need all this?", "wouldn't a map be simpler?", \
"this looks off".
- `rephrase`: the person asks for the same thing again in other words, because the agent plainly missed it. Rare. A \
resend, or "continue" after an error or a pause, is neutral.
- `missed_step`: the person points to, asks about or has to ask for a step that the agent should have taken by \
itself or left out of the request: tests, lint, docs, changelog, a check that it works, the other places that need \
the same change. "did you run it?", "is the README updated too?", "you skipped item 3".
- `directive`: a standing instruction or preference that is meant to outlive this task, with no complaint about the \
last turn: "from now on…", "always…", "remember that we…", or asking to write such a habit into the agent's \
instructions.
- `accept`: the work landed: praise, word that it works, or a request to commit, push, open a pull request or merge \
it. It stays `accept` when a new task follows.
- `not_typed`: a program wrote the whole text: a harness or orchestrator prompt, an expanded template, a hook's or \
another agent's message. What a person pasted or attached is typed.
- `neutral`: all else, which is most prompts: a new task, the next step, a choice among the agent's options, an \
answer, a go-ahead, a question asked to learn something, thinking aloud about a design, the person changing their \
own mind or adding a wish, a bug that was there before this session's work, a routine request to review or to handle \
review comments.
A session's first prompt is `neutral` or `directive`, unless it plainly complains about the agent's earlier work.

# lesson
`lesson` is true when both hold: (1) one standing sentence, given to the agent beforehand, would have saved this \
exchange; (2) that sentence would apply again to other, different tasks in this project or for this person. Lessons \
are about how to work: a tool or command to use, a step to take unasked, a limit on what to do unasked, a convention \
of code, git or documents, a place where things go, a way to report or to ask.
Not lessons: what this one feature should do or look like, a bug in it, a one-time fact or choice, a misread \
request, and anything for which the only sentence would be "be careful", "get it right" or "do what I said".
Only correction, fix_request, challenge, rephrase, missed_step and directive can be lessons. Nearly every directive \
is one, as are most missed steps, about a third of corrections and a quarter of challenges. A fix_request seldom is, \
except where a routine check (tests, lint, build, CI) would have caught the failure.

# rule
Only where `lesson` is true: that standing sentence, in English, as an imperative of at most 15 words, general \
enough to fit the next task, with any command or tool that the person named. Leave it out otherwise.
"""


class Judged(Struct, frozen=True, omit_defaults=True):
    label: LabelName
    lesson: bool
    rule: str = ""  # having to write it keeps the flag honest


# 100 a call reads 5,000 prompts in 50 calls, and leaves 10 of the default cap for the repeats and for retries.
QUESTION = Question("labels", INSTRUCTIONS, Judged, batch=100, tokens=20, stage="A model is labelling", by_id=True)


def labeller(model: str) -> str:
    return f"{model}:{QUESTION.version[:6]}"


def label_of(judged: Judged, model: str) -> Label:
    lesson = judged.lesson and judged.label in MAY_TEACH
    corrective = judged.label in CORRECTIVE
    why = "a model read it with the turn before"
    return Label(judged.label, lesson, labeller(model), why, p_corrective=float(corrective), p_lesson=float(lesson))


def likelihood(event: Event) -> float:
    """How likely a prompt is to be a correction or a lesson, by the local model."""
    return max(event.local.p_corrective, event.local.p_lesson) if event.local else 0.0


def shown(transcript: Transcript) -> Iterator[tuple[str, dict[str, str]]]:
    """The id of each prompt, and what a model is shown of it."""
    since: list[Turn] = []  # from the prompt before, since a turn may also begin with no person's words
    first = not transcript.parent
    for turn in transcript.turns:
        if turn.prompt:
            reply = next((earlier.reply for earlier in reversed(since) if earlier.reply), "")
            fields = {
                "note": _note(turn.prompt, first and not reply, bool(since) and since[-1].interrupted),
                "agent_did": _did(step for earlier in since for step in earlier.steps),
                "agent_said": ending(reply, REPLY_END),
                "prompt": both_ends(turn.prompt.text, PROMPT_LIMIT),
            }
            yield turn.prompt.id, {key: value for key, value in fields.items() if value}
            since, first = [], False
        since.append(turn)


def remembered(event: Event) -> dict[str, str]:
    """What can be shown of a prompt whose transcript is gone."""
    return {"note": VIA.get(event.via, "context unknown"), "agent_did": event.step, "prompt": event.text}


def _note(prompt: Prompt, first: bool, interrupted: bool) -> str:
    if prompt.via == "history":
        return "context unknown"
    notes = (
        "first prompt" if first else "",
        "the person had interrupted the agent" if interrupted else "",
        VIA.get(prompt.via, ""),
        f"arguments of /{excerpt(prompt.command.lstrip('/'), STEP_LIMIT)}" if prompt.command else "",
    )
    return "; ".join(filter(None, notes))


def _did(steps: Iterable[Step]) -> str:
    own = [step for step in steps if step.kind != "stop"]
    names = [step.path.replace("\\", "/").rpartition("/")[2] for step in own if step.kind == "edit"]
    edited = list(dict.fromkeys(reversed(names)))
    ran = [step.command for step in own if step.kind == "command"][-STEPS_SHOWN:]
    refused = [step.command or step.tool for step in own[-1:] if step.outcome == "denied"]
    more = f" and {len(edited) - STEPS_SHOWN} more" if len(edited) > STEPS_SHOWN else ""
    parts = (
        f"edited {_listed(edited[:STEPS_SHOWN])}{more}" if edited else "",
        f"ran {_listed(ran)}" if ran else "",
        f"was refused {_listed(refused)}" if refused else "",
    )
    return "; ".join(filter(None, parts))


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(excerpt(text, STEP_LIMIT) for text in texts)
