"""The question by which a model reads a person's prompts for what they keep typing."""

from typing import Literal

from msgspec import Struct

from limbic_tui.oracle.question import Question

INSTRUCTIONS = """
You read the prompts that one developer typed to their coding agent, to find the repeats. A repeat is something that \
they keep typing and would gladly never type again, whether it comes as a complaint, a question, a plain request or \
a clause at the end of a longer task. They will see each repeat as a card, with your sentence and the prompts that \
you cite, and accept or reject it.

The item's `prompts` are in any language, and may be terse, dictated or misspelt. Each has a number `n`, the \
`sessions` in which this very text was typed, and its `text`. "…" stands for a part that was left out. A `note` may \
say that a screenshot came with it, which you cannot see; that it was given to a slash command; or that it is a \
resend of a prompt just before, which is not a second time of saying it.

# Kinds
- `rule`: one standing sentence would spare the typing, because the agent could follow it unasked at a moment that \
it can recognise: a step to take, a tool to use, a convention to keep, a thing to leave alone, a way to answer.
- `shortcut`: a slash command would spare the typing. It is a chore with some content, which the person starts at a \
moment of their own choosing.

# Not repeats
- Steering that takes a decision each time, or is no longer than a command's name: agreeing, or a bare word to go \
on, fix, commit, push, open a pull request or merge. A constant extra in such a prompt can be a repeat.
- A shared subject without a shared instruction, such as several prompts on one feature, bug or file, or failures \
with another cause each time.
- Calls of a slash command or skill that exists already, and text that a program or template wrote.
- What the person wants one way here and the opposite way there, unless you can state the condition.

# What to list
List each instruction that is given in two or more sessions, the most often typed first. Two instructions that one \
sentence covers naturally are one repeat. Do not stretch a sentence to cover more prompts: a history may have no \
repeat at all.
If `partial` is true, the person has other prompts that you are not shown. Then also list up to 15 instructions that \
only one session gives here, if they would plainly fit other tasks too.
If there is a list `known`, it holds what was found in other prompts or is a rule already. List a known one whenever \
even one prompt here gives its instruction, in whatever words, and never list it as a new one.

# For each repeat
- `known`: its name in `known`, or "" for a new one.
- `kind`: `rule` or `shortcut`.
- `sentence`: one imperative sentence to the agent, of at most 40 words, that this person would accept as written. \
It is clear to an agent that has seen none of the prompts. Write it in the language of the prompts that you cite, and \
keep to their own words. Keep their tools, commands, files, names and numbers, spelt as they typed them, with \
commands and paths in backticks, and add none. Leave out what differs from one time to the next. For a known one, \
give "".
- `prompts`: the `n` of every prompt that gives this instruction, in whatever words, and of no other. Go through all \
the prompts for each repeat, and read each to its end, so that the count is true. A prompt can be in several \
repeats. One that asks for the opposite is not among them.
- `insists`: true if at least two of these prompts correct the agent or state a lasting wish, and false if they are \
plain requests.
"""


class Listed(Struct, frozen=True):
    known: str
    kind: Literal["rule", "shortcut"]
    sentence: str
    prompts: list[int]
    insists: bool


class Answer(Struct, frozen=True):
    repeats: list[Listed]


QUESTION = Question("repeats", INSTRUCTIONS, Answer, batch=1, tokens=3000, stage="Reading for repeats")
