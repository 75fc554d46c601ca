"""A model writes checks for the sentences that the reader does not understand, with steps to try each on."""

import json
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from limbic_tui.checks.language import Check, breakable
from limbic_tui.model.candidate import Candidate
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import TEXT_LIMIT, Rule, fingerprint
from limbic_tui.model.text import excerpt, printable
from limbic_tui.oracle.asking import Oracle
from limbic_tui.oracle.question import Item, Question
from limbic_tui.propose.derive import check_from
from limbic_tui.propose.derive.trials import offered, refusal

LONGEST = 1000  # characters of a check, or of a step
MOST_STEPS = 6  # of each sort
Worded = TypeVar("Worded", Rule, Candidate)
INSTRUCTIONS = r"""
Each item is a sentence that a developer wrote for their coding agent. `under` has the headings and list leads that it \
stands under, the nearest last; they can negate it or limit it. `around` has the text near it in its file. That \
may give a condition or an exception, say what the sentence refers to, or name other commands that do the same job. \
Write the check that sees the agent break the sentence, read in that light, and none for the text around it.

A check may stop the agent's step, so everything that it fires on must break the sentence. Give one whenever the \
sentence is an instruction and a breach shows in the agent's commands, edits, commits or last reply. Give "" if the \
sentence describes, permits or only lists a command; if obeying it takes judgement; or if it has a condition, an \
exception or a place that the check cannot express. Use only commands and paths that the item names, or the usual \
spellings of a deed that it names. A check may cover the part of a sentence that can be seen: prefer such a part, \
if it is sure, to no check. A duty falls due at the moment that the sentence names, and no other. Where a task runner \
may run the tool that is owed, add the job, such as <lint>, to `run`. Forbid no more than the words do: a sentence \
that forbids a deed for one purpose allows it for others.

`check` is a JSON object, written as a string. Every list holds alternatives.
  {"kind":"command","never":["npm install"],"except":["npm install --global"],"instead":"pnpm add"}
  {"kind":"path","never":["gen/"],"except":["gen/README.md"]} fires on creating, editing and deleting; \
`"acts":["read"]` picks from read, create, edit (a file that exists) and delete
  {"kind":"content","never":["console.log"],"in":["src/**/*.ts"],"except":["<tests>"]} fires on text that an edit adds
  {"kind":"sequence","after":["<code>"],"run":["make lint"],"before":["commit"]} fires on reaching `before` (stop, \
commit, push, pr, edit or a command) after an edit to `after` (or a command in `after_run`) with no successful `run` \
since; `"change":["CHANGELOG.md"]` owes an edit; `"all":true` owes every entry
  {"kind":"branch","never":["main"],"at":["commit","push"]} (`at` also takes edit)
  {"kind":"commit","never":["WIP"]} or `must` texts, `max_subject`, or `files` never to stage; `"of":["pr"]` for pull \
requests
  {"kind":"reply","never":["sorry"]} or `must` texts, or `max_words`
Add `"ask":true` where the step is allowed with the person's consent.
A command pattern is a program, its subcommand, other words in order, and options anywhere. `a|b` is a choice of one \
word and `*` is any characters. It also matches inside wrappers such as `uv run`, unless `instead` names the wrapper. \
<tests>, <lint>, <format>, <typecheck> and <build> are the usual commands for a job, and `tool:Name` is another tool. \
A path is a glob at any depth, or <code>, <tests> or <docs>. A text is whole words in any case, or a \
/regular expression/ on one line, without look-around.

With a check, give one to three lines of `must_fire`, which break the sentence, and of `must_pass`, which obey it. \
Make those that pass as close to the breach as you can, and include whatever the sentence recommends. They are run, \
and a check that fails one is thrown away. A line is steps joined by " -> ". The steps are `run COMMAND`, `edit PATH`, \
`edit PATH with TEXT`, `create PATH`, `read PATH`, `use TOOL`, `on BRANCH`, `say WORDS` and `stop`, as in \
"on main -> run git commit -m Fix" and "edit src/a.py -> run make lint -> stop". With no check, both lists are empty.
""".replace("\\\n", "")


class Answer(Struct, frozen=True):
    check: str
    must_fire: list[str]
    must_pass: list[str]


class Said(NamedTuple):
    sentence: str
    under: tuple[str, ...] = ()
    events: tuple[str, ...] = ()  # the prompts that it was drawn from; forgetting one removes the model's answer
    around: str = ""  # the redacted text near it, if it is from a file


class Checked(NamedTuple):
    """A check that passed its trials, and the steps that stay with its rule."""

    check: Check
    must_fire: tuple[str, ...] = ()
    must_pass: tuple[str, ...] = ()

    def given_to(self, rule: Worded) -> Worded:
        return replace(rule, **self._asdict())


QUESTION = Question("checks", INSTRUCTIONS, Answer, batch=40, tokens=60, stage="A model is writing checks")


def write_checks(oracle: Oracle, sentences: Sequence[Said]) -> dict[Said, Checked]:
    """The check of each sentence that gets one. The model is asked only where the reader gives none."""
    found = {said: Checked(check) for said in sentences if (check := check_from(said.sentence, said.under))}
    items = {said: _item(said) for said in sentences if said not in found and len(said.sentence) <= TEXT_LIMIT}
    answers = oracle.ask(QUESTION, list(items.values()))
    for said, item in items.items():
        if item.id in answers and (checked := _tried(answers[item.id], said)):
            found[said] = checked
    return found


def with_checks(oracle: Oracle, candidates: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """The candidates, each correction among them with its check if it gets one."""
    sentences = [Said(each.text, events=tuple(event.id for event in each.evidence)) for each in candidates]
    pairs = list(zip(sentences, candidates, strict=True))
    found = write_checks(oracle, [said for said, each in pairs if each.kind == "correction"])
    return tuple(found[said].given_to(each) if said in found else each for said, each in pairs)


def _item(said: Said) -> Item:
    data = {"sentence": said.sentence, "under": [excerpt(lead) for lead in said.under]}
    if said.around:
        data["around"] = said.around
    return Item(fingerprint(data), data, events=said.events)


def _tried(answer: Answer, said: Said) -> Checked | None:
    must_fire, must_pass = tuple(answer.must_fire[:MOST_STEPS]), tuple(answer.must_pass[:MOST_STEPS])
    texts = (answer.check, *must_fire, *must_pass)
    if not (must_fire and must_pass) or any(len(text) > LONGEST or redact(printable(text)) != text for text in texts):
        return None
    try:
        written = json.loads(answer.check)
    except (ValueError, RecursionError):
        return None
    sentence = ": ".join((*said.under, said.sentence))
    check = offered(written, sentence) if isinstance(written, dict) and breakable(written) else None
    if check is None or refusal(check, sentence, must_fire, must_pass):
        return None
    return Checked(check, must_fire, must_pass)
