"""Finds, adds, accepts, rejects and edits rules."""

from pathlib import PurePath
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec.structs import replace

from limbic_tui.core.real_paths import listed_name
from limbic_tui.decide.doubts import beside, opposed
from limbic_tui.decide.journal import decide
from limbic_tui.decide.vetting import vet
from limbic_tui.history.projects import register
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.redact import redact
from limbic_tui.model.rule import GLOBAL, IN_FORCE, Kind, Level, Rule, Status, new_id, sentence_of
from limbic_tui.model.spelling import closest
from limbic_tui.model.text import cut, one_line
from limbic_tui.propose.derive import check_from
from limbic_tui.store.home import Home

if TYPE_CHECKING:
    from limbic_tui.propose.derive.by_model import Checked

TITLE_LIMIT = 50  # characters of a sentence that name it in a message
MOST_SUGGESTED = 5
_ORDER: tuple[Status, ...] = ("proposed", "accepted", "graduated", "covered", "retired", "rejected")


Standing = Literal["retire", "keep"]  # what becomes of the rules that a new one contradicts


class Acceptance(NamedTuple):
    """The changes that accepting makes. For an amendment, `before` is the rule that it amends."""

    before: Rule
    after: Rule
    others: tuple[tuple[Rule, Rule | None], ...] = ()


class Conflict(LimbicError):
    """A proposal contradicts a rule in force, and the person has not said which stands."""


def rules(home: Home, all: bool = False) -> list[Rule]:
    """Proposals, best first, then accepted rules; with `all`, those of every status."""
    shown = [rule for rule in home.rules.all() if all or rule.status in ("proposed", "accepted")]
    return sorted(shown, key=lambda rule: _ORDER.index(rule.status))


def find(home: Home, id: str) -> Rule:
    """By its id, its file's name, or the start of its id if only one begins so."""
    name = PurePath(id).name.removesuffix(".md")
    file = listed_name(str(home.rules.folder), home.rules.path(name).name)
    if name and (rule := home.rules.get(PurePath(file).stem)):
        return rule
    every = {rule.id: rule for rule in home.rules.all()}
    starting = [known for known in every if name and known.lower().startswith(name.lower())]
    if len(starting) == 1:
        return every[starting[0]]
    near = starting[:MOST_SUGGESTED] or closest(name, every)
    hint = f"Did you mean {' or '.join(near)}?" if near else "`limbic rules --all` lists them."
    raise LimbicError(f"There is no rule {id!r}.", hint)


def title(rule: Rule) -> str:
    return f'"{cut(one_line(rule.text), TITLE_LIMIT)}"'


def add(
    home: Home,
    text: str,
    project: str | None = None,
    level: Level | None = None,
    holdout: float | None = None,
    kind: Kind = "correction",
    checked: "Checked | None" = None,
) -> Rule:
    """A rule in the person's own words, accepted at once. The same sentence again changes only what is given.

    `checked` is a model's check, for a rule that has none.
    """
    sentence = rule_text(text)
    with home.lock():
        scope = register(home, project) if project else GLOBAL
        same = [r for r in home.rules.all() if (r.text, r.scope) == (sentence, scope)]
        old = min(same, key=lambda rule: rule.status not in IN_FORCE, default=None)
        id = new_id(sentence, home.rules.ids())
        rule = old or Rule(id=id, text=sentence, scope=scope, kind=kind, origin="person", created=home.stamp())
        rule = checked.given_to(rule) if checked and not rule.check else rule
        rule = replace(_with_options(rule, level, holdout), check=rule.check or check_from(sentence))
        rule = _vetted(rule if rule.status in IN_FORCE else with_status(home, rule, "accepted"))
        if rule != old:
            decide(home, f"Added {title(rule)}", rules=[(old, rule)])
    return rule


def accept(
    home: Home,
    id: str | Rule,
    holdout: float | None = None,
    level: Level | None = None,
    conflict: Standing | None = None,
) -> Rule:
    """Put a rule in force. Given the rule as it was shown, this refuses if its file has changed since.

    `conflict` says what becomes of the rules in force that it contradicts.
    """
    with home.lock():
        old = find(home, id) if isinstance(id, str) else id
        if isinstance(id, str) and old.just_arrived and PurePath(id).name.removesuffix(".md") != old.id:
            hint = f"`limbic rules {old.id}` shows it. To accept that text, give its whole id."
            raise LimbicError(f"{old.id} comes from the repository, where its text can change at any time.", hint)
        old, rule, others = acceptance(home, old, holdout, level, conflict)
        if rule != old:
            decide(home, f"Accepted {title(rule)}", rules=[(old, rule), *others])
    return rule


def acceptance(
    home: Home, old: Rule, holdout: float | None = None, level: Level | None = None, conflict: Standing | None = None
) -> Acceptance:
    """What accepting a rule would change. Nothing is written."""
    rule = _with_options(old, level, holdout)
    others: list[tuple[Rule, Rule | None]] = []
    for other in contradicted(home, old):
        if conflict is None:
            raise Conflict(
                f"{title(old)} contradicts your rule {title(other)}.",
                "Say which stands: --instead retires the old rule, --both keeps both, or reject the new one.",
            )
        if conflict == "retire":
            others.append((other, with_status(home, other, "retired")))
    if target := old.replaces and home.rules.get(old.replaces):
        others.append((old, None))
        old, rule = target, _amended(target, rule)
    accepted = with_status(home, replace(rule, conflicts=(), replaces=""), "accepted")
    return Acceptance(old, _vetted(accepted), tuple(others))


def contradicted(home: Home, rule: Rule) -> list[Rule]:
    """The rules in force against a proposal, also those added since it was made."""
    every = [] if rule.is_shortcut else [other for other in home.rules.all() if not other.is_shortcut]
    settled = rule.status in IN_FORCE or rule.replaces
    against = {*rule.conflicts, *(other.id for other in opposed(rule, [] if settled else beside(rule, every)))}
    return [other for other in every if other.id in against and other.status in IN_FORCE]


def reject(home: Home, id: str | Rule) -> Rule:
    """Reject a proposal, or retire a rule in force. Either way its lesson is not proposed again."""
    with home.lock():
        old = find(home, id) if isinstance(id, str) else id
        if old.status in ("rejected", "retired"):
            return old
        rule = with_status(home, old, "retired" if old.status in IN_FORCE else "rejected")
        decide(home, f"{rule.status.capitalize()} {title(rule)}", rules=[(old, rule)])
    return rule


def reopen(home: Home, id: str) -> Rule:
    """Send a rule back to the Inbox."""
    with home.lock():
        old = find(home, id)
        rule = with_status(home, old, "proposed")
        decide(home, f"Reopened {title(rule)}", rules=[(old, rule)])
    return rule


def edit(home: Home, before: Rule | None, after: Rule) -> Rule:
    """Save the editor's work, which never changes a status. With `before` None it is new, and gets its id here."""
    with home.lock():
        rule = replace(after, text=rule_text(after.text), status=before.status if before else "proposed")
        if before is None:
            rule = replace(rule, id=new_id(rule.text, home.rules.ids()), origin="person", created=home.stamp())
        elif rule.text != before.text:
            rule = replace(rule, origin="person")
        if rule != before:
            rule = _vetted(replace(rule, decided=rule.decided if rule.status in IN_FORCE else home.stamp()))
            decide(home, f"{'Edited' if before else 'Wrote'} {title(rule)}", rules=[(before, rule)])
    return rule


def rule_text(text: str) -> str:
    """What the person typed, as a rule's sentence. Raises if it cannot be one."""
    try:
        return redact(sentence_of(text))
    except ValueError as error:
        raise LimbicError(f"That cannot be a rule: {error}.", "Give one short instruction.") from error


def _with_options(rule: Rule, level: Level | None, holdout: float | None) -> Rule:
    return replace(rule, level=level or rule.level, holdout=rule.holdout if holdout is None else holdout)


def with_status(home: Home, rule: Rule, status: Status) -> Rule:
    return rule if rule.status == status else replace(rule, status=status, decided=home.stamp())


def _amended(target: Rule, proposal: Rule) -> Rule:
    tried = target if proposal.check == target.check else proposal
    evidence = {quote.event: quote for quote in (*target.evidence, *proposal.evidence)}
    return replace(
        target,
        text=proposal.text,
        level=proposal.level,
        scope=proposal.scope,
        check=proposal.check,
        must_fire=tried.must_fire,
        must_pass=tried.must_pass,
        holdout=target.holdout if proposal.holdout is None else proposal.holdout,
        evidence=tuple(evidence.values()),
        link=proposal.link or target.link,
    )


def _vetted(rule: Rule) -> Rule:
    """Returns the rule, or raises if it lacks the valid check that its level needs."""
    if rule.level != "note" and not rule.check:
        raise LimbicError(
            f"A {rule.level} needs a check, and none could be read from {title(rule)}.",
            'Name the command or path, as in "Never run `npm`; use `pnpm`". Or let a model write the '
            "check, with `limbic add --llm`. Or keep it as a note, and write a check in its file.",
        )
    vet(rule)
    return rule
