"""Removes an event, a session or a project for good, with every quote of it."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from msgspec import Struct, convert
from msgspec.structs import replace

from limbic_tui.decide.identity.lineage import lineages
from limbic_tui.decide.journal import FORGOT, finish
from limbic_tui.deliver.building.decoded import discard_copies
from limbic_tui.deliver.publish import publish
from limbic_tui.history import projects
from limbic_tui.history.events import store
from limbic_tui.history.exposures import fold
from limbic_tui.history.offers import forget_offers
from limbic_tui.history.session_files import forget_sessions
from limbic_tui.history.sources.context_free import bar_copies
from limbic_tui.memory.hindsight import banks
from limbic_tui.memory.hindsight.sending import send_waiting
from limbic_tui.memory.publish import publish_memories
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.event import Event
from limbic_tui.model.ids import MIN_PREFIX
from limbic_tui.model.memory import Memory
from limbic_tui.model.project import Project
from limbic_tui.model.rule import IN_FORCE, Rule, Trait, fields_with
from limbic_tui.model.session import Session
from limbic_tui.model.text import count
from limbic_tui.oracle import setup
from limbic_tui.propose.by_model import findings
from limbic_tui.propose.offered import cite_prompts
from limbic_tui.store.forgotten import hashed, read_forgotten, write_forgotten
from limbic_tui.store.home import Home
from limbic_tui.store.journal import Entry, Journal, read_journal, write_journal
from limbic_tui.store.lineages import write_lineages
from limbic_tui.store.shard import Row

What = Literal["event", "memory", "session", "project"]
_SINGLE = ("event", "memory")  # a memory that was taken from a prompt has its id, and is called an event


class Target(Struct, frozen=True):
    what: What
    id: str
    events: int
    sessions: int
    rules: tuple[str, ...]  # in force, and deleted with their project
    shared: bool = False  # a memory that is in a Hindsight bank, or on its way there

    def question(self) -> str:
        holds = "" if self.what in _SINGLE else f" ({count(self.sessions, 'session')}, {count(self.events, 'event')})"
        rules = f", with its rules {', '.join(self.rules)}," if self.rules else ""
        everyone = ", and for everyone" if self.shared else ""
        return f"Forget the {self.what} {self.id}{holds}{rules} for good{everyone}?"


class Forgot(Struct, frozen=True):
    what: What
    id: str
    events: int
    sessions: int
    quotes: int
    rules_deleted: list[str]
    rules_kept: list[str]  # in force, and now without some of their evidence
    unreached: list[str]  # Hindsight servers that may still hold it, until the next sync with each


def target(home: Home, wanted: str, what: What | None = None) -> Target:
    """What `forget` would remove. An id may be cut short if only one begins so."""
    rows = list(home.ledger.rows())
    sessions = {row["session"] for _, row in rows if row.get("session")}
    records = {row["id"] for table, row in rows if table == Event.TABLE or "text" in row} | banks.met(home).keys()
    kinds: list[tuple[What, set[str]]] = [("event", records), ("session", sessions)]
    found = [
        (kind, id) for kind, ids in kinds if _searched_as(what) in (None, kind) for id in ids if id.startswith(wanted)
    ]
    exact = [(kind, id) for kind, id in found if id == wanted]
    found = exact[:1] or (found if len(wanted) >= MIN_PREFIX else [])
    if len(found) > 1:
        raise LimbicError(f"{len(found)} ids begin with {wanted!r}.", "Give more of it.")
    if what == "project":
        found = [("project", projects.resolve(home, wanted))]
    if not found:
        hint = "`limbic events` lists ids. To forget a project, use --project."
        raise LimbicError(f"There is no {what or 'event or session'} {wanted!r}.", hint)
    kind, id = found[0]
    tables = [table for table, _ in _named(rows, kind, id)]
    kind = "memory" if kind == "event" and Event.TABLE not in tables else kind
    rules = tuple(rule.id for rule in home.rules.all() if rule.scope == id and rule.status in IN_FORCE)
    banked = id in banks.met(home) or any(t == Memory.TABLE and r["id"] == id and r.get("project") for t, r in rows)
    shared = banked and bool(home.config().hindsight)
    return Target(kind, id, tables.count(Event.TABLE), tables.count(Session.TABLE), rules, shared)


def forget(home: Home, wanted: str, what: What | None = None) -> Forgot:
    """Remove what `target` names, and bar it from being read again. It cannot be undone."""
    home.config()  # a slip in the settings must stop it before anything is removed
    with home.lock():
        finish(home)
        fold(home)
        chosen = target(home, wanted, what)
        doomed = _named(list(home.ledger.rows()), chosen.what, chosen.id)
        _bar(home, chosen, doomed)
        quotes, deleted, kept = erase(home, doomed, {chosen.id} if chosen.what == "project" else set())
    send_waiting(home)
    return Forgot(chosen.what, chosen.id, chosen.events, chosen.sessions, quotes, deleted, kept, banks.unswept(home))


def erase(home: Home, doomed: list[tuple[str, Row]], scopes: set[str]) -> tuple[int, list[str], list[str]]:
    """Remove records and whole projects everywhere. The ledger goes last, so that a run cut short can be repeated.

    Returns the number of quotes removed, the rules deleted, and the rules in force that lost evidence.
    """
    from limbic_tui.insight import predict  # these two are slow to import
    from limbic_tui.measure.evaluate import drop_orphaned_results

    ids = {row["id"] for _, row in doomed}
    sessions = set(filter(read_forgotten(home).has_session, (row.get("session", "") for _, row in doomed)))
    cite_prompts(home, home.ledger.all(Event))  # a rule that was decided in a session may not have its quotes yet
    quotes, deleted, kept = _unquote(home, scopes, ids)
    setup.forget(home, ids | scopes, untraced=bool(scopes))
    drop_orphaned_results(home)
    findings.forget(home, ids)
    forget_sessions(home, sessions)
    forget_offers(home, ids, {row.get("session", "") for _, row in doomed}, scopes)
    discard_copies(home)
    home.clear_cache()
    home.sweep()
    publish(home)
    alone = [event for event in home.ledger.all(Event) if event.id in ids and event.session not in sessions]
    store(home, [], without=alone)  # which mends the chains that they were in
    home.ledger.remove(lambda row: row["id"] in ids or not ids.isdisjoint(row.get("sources", ())))
    publish_memories(home)
    banks.leave(home, scopes)
    home.save("projects", [project for project in projects.known(home) if project.id not in scopes])
    predict.refresh(home)
    return quotes, deleted, kept


def resume(home: Home, folder: str) -> str:
    """Read a forgotten project's sessions again from now on. The earlier ones stay forgotten."""
    with home.lock():
        meant, forgotten = [Project(folder), Project(os.path.abspath(os.path.expanduser(folder)))], read_forgotten(home)
        with suppress(LimbicError):  # its folder may be gone
            known = projects.look_up(home, folder)
            meant = [known] if os.path.isdir(folder) else [known, *meant]
        found = forgotten.barred(meant, folder, home.stamp())
        if not found:
            raise LimbicError(f"{folder} was not forgotten.", "Give the project's folder or its name.")
        if not all(map(found[0].same, found)):
            raise LimbicError(f"Several forgotten projects are called {folder!r}.", "Give its folder.")
        forgotten.lift(found[0], home.stamp())
        write_forgotten(home, forgotten)
    return meant[0].id


def _searched_as(what: What | None) -> What | None:
    return "event" if what in _SINGLE else what


def _named(rows: list[tuple[str, Row]], what: What, id: str) -> list[tuple[str, Row]]:
    """The rows that an id stands for. A merged memory includes its parts; a session includes only its own rows."""
    if what not in _SINGLE:
        return [(table, row) for table, row in rows if row.get(what) == id]
    ids = {id, *(row["id"] for _, row in rows if row.get("into") == id)}
    return [(table, row) for table, row in rows if row["id"] in ids]


def _bar(home: Home, chosen: Target, doomed: list[tuple[str, Row]]) -> None:
    forgotten = read_forgotten(home)
    if chosen.what in _SINGLE:  # one that only a bank has is in no row
        forgotten.records.add(hashed(chosen.id))
    for table, row in doomed:
        forgotten.records.add(hashed(row["id"]))
        if chosen.what not in _SINGLE and row.get("session"):
            forgotten.sessions.add(hashed(row["session"]))
        if table == Event.TABLE:
            bar_copies(forgotten, convert(row, Event), alone=chosen.what in _SINGLE)
    if chosen.what == "project":
        projects.identify(home)
        forgotten.bar(projects.look_up(home, chosen.id), home.stamp())
    write_forgotten(home, forgotten)


def _cites(rule: Rule | None, scopes: set[str], ids: set[str]) -> bool:
    return rule is not None and (not ids.isdisjoint(rule.quoted_ids) or rule.scope in scopes)


def unquoted(rule: Rule, gone: Callable[[str], bool]) -> Rule | None:
    """What is left of a rule without some events. A sentence that the person has not accepted may itself be a quote."""
    rule = replace(rule, opposed=tuple(quote for quote in rule.opposed if not gone(quote.event)))
    left = tuple(quote for quote in rule.evidence if not gone(quote.event))
    decided = rule.status != "proposed" and left
    theirs = rule.status in IN_FORCE or rule.origin == "person" or (decided and rule.origin.startswith("catalogue"))
    if theirs or left == rule.evidence:
        return replace(rule, evidence=left)
    if not decided:
        return None
    defaults = fields_with(Trait.FROM_EVIDENCE, Rule(id=rule.id, text=""))
    return replace(rule, evidence=left, text=left[0].text or rule.status, **defaults)


def _unquote(home: Home, scopes: set[str], ids: set[str]) -> tuple[int, list[str], list[str]]:
    """Takes the events and projects out of the journal, and then out of the rules. It returns what `erase` does."""
    loaded = home.rules.load()
    citing = [rule for rule in loaded.rules if _cites(rule, scopes, ids)]
    changes = [(old, None if old.scope in scopes else unquoted(old, ids.__contains__)) for old in citing]
    _drop_decisions(home, scopes, ids, {old.id for old, new in changes if not new or new.text != old.text})
    write_lineages(home, lineages(home))  # before a file's time is changed
    for old, new in changes:
        if new:
            home.rules.write(new)
        else:
            home.rules.delete(old.id)
    write_lineages(home, lineages(home))
    quotes = sum(id in ids for rule in citing for id in rule.quoted_ids)
    quotes += sum(home.rules.strike(broken.file, ids) for broken in loaded.broken)
    deleted = [old.id for old, new in changes if not new]
    return quotes, deleted, [old.id for old, new in changes if new and old.status in IN_FORCE]


def _drop_decisions(home: Home, scopes: set[str], ids: set[str], unsaid: set[str]) -> None:
    """Take the decisions that hold any of it out of the journal, or undo would bring a quote back.

    `unsaid` are the rules that lose their sentence. The journal's copy of one may be from before it had quotes.
    """

    def clean(entry: Entry) -> bool:
        rules = (rule for change in entry.rules for rule in (change.before, change.after))
        memories = filter(None, (memory for change in entry.memories for memory in (change.before, change.after)))
        named = (*(c.event for c in entry.labels), *(id for memory in memories for id in (memory.id, *memory.sources)))
        gone = any(change.id in unsaid for change in entry.rules)
        return not gone and not any(_cites(rule, scopes, ids) for rule in rules) and ids.isdisjoint(named)

    past = read_journal(home)
    done = list(filter(clean, past.done))
    if done and done[-1].what != FORGOT:
        done.append(Entry(home.stamp(), FORGOT))
    write_journal(home, Journal(done, list(filter(clean, past.undone))))
