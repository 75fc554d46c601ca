"""Follows the messages of one opencode session."""

from limbic_tui.agents.conversation import MACHINE, SCRIPTED, Conversation, derived_id
from limbic_tui.agents.opencode.rows import Export, Message, Part, Permission, State
from limbic_tui.agents.output import ends, ends_of, whole_text
from limbic_tui.agents.questions import option_labels, typed_answers
from limbic_tui.agents.shortcut_format import call_in
from limbic_tui.core.tools import steps_of

# `opencode run` has nobody to ask, and says so in the session's permissions.
_NO_QUESTIONS = Permission("question", "deny")
_OWN_COMMAND = "The following tool was executed by the user"
_REFUSED = "The user rejected permission"
_FEEDBACK = "with the following feedback:"
# A plugin refuses a call by throwing an error, so only its words tell it from a failure.
_BLOCKED = ("The user has specified a rule which prevents", "[limbic]")
_ABORTED = "Tool execution aborted"


def follow(export: Export, conversation: Conversation) -> None:
    conversation.place(export.info.directory)
    scripted = not conversation.subagent and _NO_QUESTIONS in (export.info.permission or ())
    own_command = False
    for message in export.messages:
        conversation.at(message.info.time.created)
        if message.info.role == "user":
            own_command = any(part.text == _OWN_COMMAND for part in message.parts)
            _person(conversation, message, scripted)
        elif not own_command:
            _agent(conversation, message)


def _person(conversation: Conversation, message: Message, scripted: bool) -> None:
    text = "\n".join([part.text for part in message.parts if part.type == "text" and part.text and not part.synthetic])
    # A fork gives its copies new ids, and keeps their times.
    id = derived_id(conversation.ts, text)
    if any(part.type == "compaction" for part in message.parts):
        conversation.compacted()
    elif not text:
        conversation.set_aside(MACHINE)
    elif scripted:
        conversation.set_aside(SCRIPTED, id)
    elif call := call_in(text):
        conversation.hear(id, call.arguments, "command", call.command)
    else:
        conversation.hear(id, text)


def _agent(conversation: Conversation, message: Message) -> None:
    info = message.info
    conversation.transcript.model = info.model or conversation.transcript.model
    if tokens := info.tokens:
        id = f"{conversation.transcript.session} {conversation.ts}"
        conversation.spend(id, tokens.input + tokens.cache.write, tokens.cache.read, tokens.output + tokens.reasoning)
    if info.summary and bytes(info.summary) == b"true":
        return
    for part in message.parts:
        if part.type == "text" and part.text and part.text.strip() and not part.synthetic:
            conversation.say(part.text, final=info.finish != "tool-calls")
        elif part.type == "tool" and part.state:
            _call(conversation, part, part.state)
    if info.error:
        conversation.cut_short(by_person=info.error.name == "MessageAbortedError")


def _call(conversation: Conversation, part: Part, state: State) -> None:
    conversation.at(state.time.start if state.time else None)
    # Some providers number their calls from zero in each reply.
    id = part.call if part.call and part.call not in conversation.calls else f"{part.call}:{len(conversation.calls)}"
    steps, error = steps_of(part.tool, state.input), state.error or ""
    conversation.call(id, steps)
    if state.status == "completed":
        failed = state.metadata and state.metadata.exit
        conversation.settle(
            id, "failed" if failed else "ok", ends_of(state.output) if steps[0].kind == "command" else ""
        )
        if part.tool == "question" and (answer := typed_answers(option_labels(state.input), whole_text(state.output))):
            conversation.hear(derived_id(conversation.ts, answer), answer, "answer")
    elif _REFUSED in error[: 2 * len(_REFUSED)]:
        conversation.settle(id, "denied")
        if feedback := error.partition(_FEEDBACK)[2]:
            conversation.hear(derived_id(conversation.ts, id), feedback, "denial")
    elif state.status == "error" and not error.startswith(_ABORTED):
        blocked = error.removeprefix("Error: ").startswith(_BLOCKED)
        conversation.settle(id, "blocked" if blocked else "failed", ends(error))
