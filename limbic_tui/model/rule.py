"""A sentence for the agent, with its scope, evidence and status."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Container
from enum import Enum, auto
from fractions import Fraction
from pathlib import PurePath
from typing import Annotated, Any, Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from limbic_tui.model.config import MAX_HOLDOUT
from limbic_tui.model.text import printable

# covered: never accepted, because an instruction file already said it.
Status = Literal["proposed", "accepted", "rejected", "graduated", "retired", "covered"]
# shortcut: a chore that the person starts themselves. It becomes a skill or command, and no session is given it.
Kind = Literal["correction", "strategy", "fact", "shortcut"]
Level = Literal["note", "remind", "guard"]
STATUSES: tuple[Status, ...] = get_args(Status)
KINDS: tuple[Kind, ...] = get_args(Kind)
LEVELS: tuple[Level, ...] = get_args(Level)
IN_FORCE: tuple[Status, ...] = ("accepted", "graduated")
GLOBAL = "global"
INHERITED, REPOSITORY = "inherited", "repository"  # the origins of the Node limbic's rules, and of a team's
CURATE = "curate"  # the origin of a line of an instruction file that was made a rule
TEXT_LIMIT = 4000  # under half of a session's budget, so that one rule cannot crowd out the rest
SLUG_WORDS = 6
SLUG_LIMIT = 48  # characters


class Quote(Struct, frozen=True):
    """A piece of evidence: an event's id, its day and its words."""

    event: str
    day: str = ""
    text: str = ""


class Seal(Struct, frozen=True):
    """Shows that a proposal is still as its miner wrote it. `mark` is a fingerprint of what the person could change."""

    miner: str
    mark: str


class Link(Struct, frozen=True):
    """A rule's file in a repository's `.limbic/rules/`: its name, and the `Rule.content` last seen there."""

    name: str
    content: str


class Section(Struct, frozen=True):
    """A section of an instruction file."""

    file: str
    heading: str


class Trait(Enum):
    """What a field of `Rule` is annotated with, to have a feature treat it so."""

    KEPT_CURRENT = auto()  # dream updates it, so a change in it neither blocks a decision nor is taken back by undo
    SHARED = auto()  # it goes to the team in a repository's rule file
    FROM_EVIDENCE = auto()  # it may repeat a quote, so it is cleared when an unapproved rule's evidence is forgotten


class Rule(Struct, frozen=True, kw_only=True):
    """The content of `rules/<id>.md`.

    To store something new on a card, declare a field here with a default. The file's header gets a key of that name,
    and a field of the same name in `Candidate` fills it.
    """

    id: str
    text: str
    status: Status = "proposed"
    kind: Annotated[Kind, Trait.SHARED] = "correction"
    scope: str = GLOBAL  # or the id of a project
    level: Annotated[Level, Trait.SHARED] = "note"
    holdout: float | None = None  # None: the default for such a rule. 0: never held out
    check: Annotated[dict[str, Any] | None, Trait.SHARED, Trait.FROM_EVIDENCE] = None
    # Steps to try the check on, such as "run npm install". They change nothing for the agent.
    must_fire: Annotated[tuple[str, ...], Trait.SHARED, Trait.FROM_EVIDENCE] = ()
    must_pass: Annotated[tuple[str, ...], Trait.SHARED, Trait.FROM_EVIDENCE] = ()
    evidence: Annotated[tuple[Quote, ...], Trait.KEPT_CURRENT] = ()
    opposed: Annotated[tuple[Quote, ...], Trait.KEPT_CURRENT] = ()  # prompts that say the opposite; no evidence
    origin: str = ""  # who worded it: "person", "catalogue:<family>", "sentence", "oracle", ...
    rank: Annotated[float, Trait.KEPT_CURRENT] = 0.0  # the Inbox shows the highest first
    weak: Annotated[bool, Trait.KEPT_CURRENT] = False  # a doubtful proposal, which the Inbox shows on request
    # A line for the person, never for the agent, such as a setting that removes the cause.
    advice: Annotated[str, Trait.KEPT_CURRENT, Trait.FROM_EVIDENCE] = ""
    conflicts: Annotated[tuple[str, ...], Trait.KEPT_CURRENT] = ()  # ids of rules that this one contradicts
    # For a line of an instruction file: the agents that load the file. None stands for all.
    loaded_by: Annotated[tuple[str, ...], Trait.KEPT_CURRENT] = ()
    replaces: str = ""  # the id of a rule that this proposal changes when it is accepted
    created: str = ""
    decided: str = ""
    notes: str = ""  # whatever else the person wrote in the file
    extra: dict[str, Any] = field(default_factory=dict)  # header keys of the person or another tool, kept as they are

    # limbic's own state. `rule_state` has the header key of each.
    seal: Seal | None = None
    link: Link | None = None
    section: Section | None = None  # the section that this reminder repeats
    graduated_to: str = ""  # the path of the instruction file that now states it
    tested_since: str = ""  # when its test began again
    inherited: dict[str, str] = field(default_factory=dict)  # the header that the Node limbic gave it

    @property
    def revision(self) -> str:
        """Names the sentence, check, level and scope. It is derived, so an edit by hand starts a new revision too."""
        return self.content + scope_mark(self.scope)

    @property
    def content(self) -> str:
        return fingerprint([self.text, self.check, self.level])[:8]

    @property
    def is_shortcut(self) -> bool:
        return self.kind == "shortcut"

    @property
    def written_name(self) -> str:
        """The name under which a shortcut was written, or ""."""
        path = PurePath(self.graduated_to)
        return path.parent.name if path.name == "SKILL.md" else path.stem

    @property
    def backs_a_line(self) -> bool:
        """Whether it only acts at a step, for a line that an instruction file gives to every session."""
        return self.origin == CURATE and self.level != "note" and self.check is not None

    @property
    def is_repeat(self) -> bool:
        """Whether its evidence is what the person typed, and not what limbic counted or noticed."""
        return self.kind in ("correction", "shortcut")

    @property
    def is_weaker(self) -> bool:
        """Whether it is a proposal that the Inbox keeps one key away."""
        return self.weak and self.status == "proposed"

    @property
    def binds(self) -> bool:
        """Whether the agent is to follow it unasked: it is in force, and no shortcut."""
        return self.status in IN_FORCE and not self.is_shortcut

    @property
    def just_arrived(self) -> bool:
        """Whether it is a repository's proposal that the person has neither decided nor changed."""
        unchanged = self.link is not None and self.link.content == self.content
        return unchanged and self.status == "proposed" and self.origin == REPOSITORY and not self.decided

    @property
    def quoted_ids(self) -> list[str]:
        """Every event whose words it holds, for or against."""
        return [quote.event for quote in (*self.evidence, *self.opposed)]

    @property
    def place(self) -> tuple[bool, bool, float, str]:
        """In the Inbox. What the person said comes before what was counted, and a weak card after the others."""
        said = self.status == "proposed" and self.kind in ("correction", "shortcut") and bool(self.evidence)
        return not said, self.weak, -self.rank, self.id

    @property
    def evidence_ids(self) -> list[str]:
        return [quote.event for quote in self.evidence]


def fields_with(trait: Trait, rule: Rule) -> dict[str, Any]:
    """A rule's values of the fields that have a trait, by name."""
    declared = Rule.__annotations__.items()
    return {name: getattr(rule, name) for name, kind in declared if trait in getattr(kind, "__metadata__", ())}


def miner_of(rule: Rule) -> str:
    """The miner that may rewrite or remove a proposal, or "" once the person has decided or changed it."""
    return rule.seal.miner if rule.seal and rule.status == "proposed" and rule.seal.mark == _seal_mark(rule) else ""


def sealed(rule: Rule, miner: str) -> Rule:
    """The proposal as that miner's own."""
    return replace(rule, seal=Seal(miner, _seal_mark(rule)))


def _seal_mark(rule: Rule) -> str:
    return fingerprint([rule.revision, rule.kind, rule.holdout, rule.notes])


def fingerprint(value: object) -> str:
    """A short stable name for JSON data."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:12]


def scope_mark(scope: str) -> str:
    """The end of a revision. It stands apart so that a revision can follow its project to another machine's path."""
    return f"-{fingerprint(scope)[:6]}"


def first_words(text: str) -> str:
    """A sentence's first words, in a form that can start a file name."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().replace("'", "")
    return "-".join(re.findall(r"[a-z0-9]+", plain)[:SLUG_WORDS])[:SLUG_LIMIT].strip("-")


def new_id(text: str, taken: Container[str]) -> str:
    """A readable file name made of a sentence's first words."""
    stem = first_words(text)
    if "-" not in stem:  # also keeps clear of names that Windows reserves, such as "con"
        stem = f"{stem or 'rule'}-{fingerprint(text)[:6]}"
    return free_id(stem, taken)


def free_id(stem: str, taken: Container[str]) -> str:
    candidate, number = stem, 1
    while candidate.lower() in taken:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def sentence_of(text: str) -> str:
    """A rule's text without stray spaces, so that an editor's habits start no new revision. Raises ValueError."""
    sentence = "\n".join(line.rstrip() for line in printable(text).strip().split("\n"))
    if not sentence:
        raise ValueError("it has no sentence")
    if len(sentence) > TEXT_LIMIT:
        raise ValueError(f"its text has {len(sentence):,} characters, and the limit is {TEXT_LIMIT:,}")
    return sentence


def parse_share(text: str) -> float:
    """A holdout share from "0.2", "20%", "1/5" or "never". Raises ValueError."""
    written = text.strip().lower().replace(",", ".")
    try:
        share = 0.0 if written == "never" else float(Fraction(written.rstrip("% "))) / (100 if "%" in written else 1)
    except (ValueError, ZeroDivisionError, OverflowError):
        share = -1.0
    if not 0 <= share <= MAX_HOLDOUT:
        raise ValueError(f'holdout takes a share from 0 to {MAX_HOLDOUT}, such as 0.2 or "20%", or never')
    return share


class BrokenRule(Struct, frozen=True):
    """A file in a folder of rules that cannot be read as a rule."""

    file: str
    reason: str
