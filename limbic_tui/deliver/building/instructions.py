"""Builds the index in which the hook looks a prompt up: the person's rules and cards, and what they said earlier."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from limbic_tui.agents import shortcuts_of
from limbic_tui.checks.language import breakable
from limbic_tui.core import hook_files
from limbic_tui.core.agent_table import TABLE
from limbic_tui.core.demands import Demands
from limbic_tui.core.hook_files.places import INSTRUCTIONS_FILE
from limbic_tui.core.retyping import telling
from limbic_tui.history import projects
from limbic_tui.model.config import Config
from limbic_tui.model.holdout_share import share_of
from limbic_tui.model.project import Project
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import IN_FORCE, Rule
from limbic_tui.model.said import SAID, Said
from limbic_tui.model.text import one_line
from limbic_tui.store.files import write_atomic
from limbic_tui.store.home import Home
from limbic_tui.text.keys import filler_keys, is_steering, marking_keys, subject_keys

Data = dict[str, Any]
LONGEST = 300  # characters of a sentence that fits in one line on the screen
MOST_KEYS = 30
# The log odds of a sentence before its fit to the prompt is added. The first matches whatever has enough of its keys.
DECIDED, IN_FORCE_ODDS, CARD = 0.0, -1.3, -3.2
CARD_RANK, CARD_BAN = 2.0, 0.6  # what a card gains from the lowest rank to the highest, and by forbidding something
SAME_KEYS = 0.66  # of the fewer keys that a rule shares with an earlier instruction which it covers
SAME_PROMPTS = 0.5  # or of that instruction's prompts that the rule cites, if they share a subject

_CALL = re.compile(r"(?:^|\s)/[\w:-]+\.?(?:\s|$)")  # of a slash command, which spares its typing already


class Wording(NamedTuple):
    keys: set[str]
    odds: float
    instruction: Data


def write_index(home: Home) -> None:
    """That the file exists is the switch for offers."""
    path, config = Path(hook_files.place(str(home.path), INSTRUCTIONS_FILE)), home.config()
    if not config.notices:
        return path.unlink(missing_ok=True)
    data = index_of(home.rules.all(), home.load(SAID, list[Said], []), projects.known(home), config)
    if hook_files.read(str(path)) != data:
        write_atomic(path, data)


def index_of(rules: Sequence[Rule], said: Sequence[Said], known: Sequence[Project], config: Config) -> bytes:
    """The table that `core.retyping.matches` reads, and then one line for each instruction."""
    refused = {(rule.replaces, rule.level) for rule in rules if rule.status == "rejected"}
    ruled = [each for r in rules for each in _of_rule(r, known, config, (r.id, _next_level(r)) in refused)]
    wordings = list(filter(_is_worth_a_look, (*ruled, *(_of_said(each, ruled) for each in said))))
    holders = defaultdict(list)
    for number, wording in enumerate(wordings):
        for key in sorted(wording.keys):
            holders[key].append(str(number))
    table = {
        "version": hook_files.FORMAT,
        "keys": {key: " ".join(numbers) for key, numbers in holders.items()},
        "sizes": [len(wording.keys) for wording in wordings],
        "odds": [round(wording.odds, 1) for wording in wordings],
        "filler": " ".join(sorted(filler_keys())),
    }
    lines = ({**each.instruction, "subjects": " ".join(sorted(marking_keys(each.keys)))} for each in wordings)
    return b"\n".join(map(msgspec.json.encode, (table, *lines))) + b"\n"


def _is_worth_a_look(wording: Wording) -> bool:
    undecided = wording.instruction["kind"] in ("card", "said")
    return 0 < len(wording.keys) <= MOST_KEYS and not (undecided and _CALL.search(wording.instruction["text"]))


def _of_rule(rule: Rule, known: Sequence[Project], config: Config, refused: bool) -> Iterator[Wording]:
    """A proposal counts only if it rests on the person's own words, and the Inbox shows it unasked.

    `refused` says that the person has rejected the rule's next level.
    """
    waits = rule.status == "proposed"
    if not rule.is_repeat or rule.replaces or rule.section or (waits and (rule.weak or not rule.evidence)):
        return
    text, in_force = redact(rule.text), rule.status in IN_FORCE
    kind = _kind(rule) if len(text) <= LONGEST and text == one_line(text) and not refused else "settled"
    instruction = _instruction(text, kind, rule.is_shortcut, rule.evidence_ids) | {"rule": rule.id}
    if in_force:
        instruction |= {"project": projects.place_of(rule.scope, known), "tested": bool(share_of(rule, config))}
        instruction["level"] = _next_level(rule)
    if kind == "shortcut":
        instruction["calls"] = {agent: shortcuts_of(agent).prefix + rule.written_name for agent in TABLE}
    keys = telling(text, filler_keys())
    yield Wording(keys, _card_odds(rule, keys) if waits else IN_FORCE_ODDS if in_force else DECIDED, instruction)


def _card_odds(card: Rule, keys: set[str]) -> float:
    """An order that may only steer the work is typed for many reasons, so its rank counts for half."""
    if Demands(card.text).banned:
        return CARD + CARD_RANK * card.rank + CARD_BAN
    return CARD + CARD_RANK * (card.rank / 2 if is_steering(keys) and not card.check else card.rank)


def _kind(rule: Rule) -> str:
    """What the hook says when it is typed again. Of one that is `settled` it says nothing."""
    if rule.status == "proposed":
        return "card"
    if rule.status in IN_FORCE and rule.is_shortcut and rule.graduated_to:
        return "shortcut"
    return "rule" if rule.binds and _next_level(rule) else "settled"


def _next_level(rule: Rule) -> str:
    if rule.level == "note" and rule.check:
        return "remind"
    return "guard" if rule.level == "remind" and breakable(rule.check) else ""


def _of_said(said: Said, ruled: Sequence[Wording]) -> Wording:
    """What a rule or a card covers is one more wording of that."""
    keys = telling(said.text, filler_keys())
    for rule in ruled:
        if not (shared := keys & rule.keys):
            continue
        cited = len(set(said.prompts).intersection(rule.instruction["prompts"])) >= SAME_PROMPTS * len(said.prompts)
        subjects = subject_keys(rule.keys)
        alike = len(shared) >= SAME_KEYS * min(len(keys), len(rule.keys)) and subjects <= keys
        covered = alike or (cited and 2 * len(shared) >= len(keys) and subjects & keys)
        if covered and not Demands(rule.instruction["text"]).opposes(Demands(said.text)):
            return Wording(keys, said.odds, rule.instruction)
    own = _instruction(said.text, "said", said.chore, said.prompts)
    return Wording(keys, said.odds, own | {"sessions": said.sessions})


def _instruction(text: str, kind: str, chore: bool, prompts: Sequence[str]) -> Data:
    blank: Data = {"rule": "", "level": "", "project": None, "sessions": []}
    return {"text": text, "kind": kind, "chore": chore, "prompts": prompts, "times": len(prompts), **blank}
