"""Finds what stands between an accepted rule and the agent."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any, Literal
from urllib.parse import urlsplit

from msgspec import Struct

from limbic_tui import __version__
from limbic_tui.agents import gemini, settings_of
from limbic_tui.core import hook_files, quick_json
from limbic_tui.core.agent_table import TABLE
from limbic_tui.decide.doubts import every_doubt, stray_scope
from limbic_tui.deliver.building.command import as_agents_run, is_ours, is_predecessor
from limbic_tui.deliver.publish import previews, publish, section_of
from limbic_tui.install import hooks as install
from limbic_tui.install import memory_server
from limbic_tui.install.editing.hook_entries import hooks_in
from limbic_tui.memory.hindsight import banks
from limbic_tui.memory.hindsight.server import Away
from limbic_tui.memory.sync import link
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.rule import GLOBAL
from limbic_tui.model.session import Session
from limbic_tui.model.text import count, excerpt
from limbic_tui.oracle.backends.client import find_client
from limbic_tui.oracle.last_run import daily_failure
from limbic_tui.oracle.setup import backend_status
from limbic_tui.store.cursors import cursors
from limbic_tui.store.home import Home

State = Literal["ok", "note", "problem"]
ECHO = "été → 完"  # comes back changed if anything on the way is not UTF-8
PROBE_WAIT = 15  # seconds; longer than the hook's own deadline
BLOCKING_EXIT = 2  # an agent takes this exit code of a hook as a refusal
RECENT = timedelta(days=7)  # older trouble has most likely been mended


class Finding(Struct, frozen=True):
    state: State
    topic: str
    message: str
    hint: str = ""


class Diagnosis(Struct, frozen=True):
    ok: bool
    findings: list[Finding]


def doctor(home: Home) -> Diagnosis:
    """Look at each part in turn. One that cannot be read is a finding, and the others are still looked at."""
    findings: list[Finding] = []
    looks = {
        "hooks": _hooks,
        "server": _server,
        "rules": _rules,
        "brief": _brief,
        "data": _data,
        "model": _model,
        "hindsight": _hindsight,
    }
    for topic, look in looks.items():
        try:
            findings.extend(look(home))
        except LimbicError as error:
            if all(finding.message != error.message for finding in findings):
                findings.append(Finding("problem", topic, error.message, error.hint))
    return Diagnosis(all(finding.state != "problem" for finding in findings), findings)


def _hooks(home: Home) -> Iterator[Finding]:
    every = install.hook_health(home)
    if not any(health.installed for health in every):
        message = "The hooks are not installed, so no rule reaches an agent."
        yield Finding("problem", "hooks", message, "Run `limbic install --write`.")
    for health in every:
        again = f"Run `{health.mend}`."
        if health.problem and not health.gone:  # running the command tells of that
            yield Finding("problem", "hooks", health.problem)
        if health.installed:
            yield from _registered(home, health, again)
            yield from _untrusted(home, health)
        elif health.present and not health.problem and any(other.installed for other in every):
            yield Finding("note", "hooks", f"{health.title} is here, and gets no rules.", again)
        readable = settings_of(health.agent).HOOKS.had_predecessor and (health.installed or not health.problem)
        for hook in _found(home, health, is_predecessor) if readable else ():
            message = f"{health.title} still runs a hook of the Node limbic: {excerpt(str(hook['command']))}"
            yield Finding("problem", "hooks", message, f"Take it out of {health.file}, or a rule may be given twice.")


def _found(home: Home, health: install.Health, wanted: Callable[[object], bool]) -> list[dict[str, Any]]:
    hooks = [found.hook for found in hooks_in(install.read_settings(home, health.agent)) if wanted(found.hook)]
    return list({json.dumps(hook): hook for hook in hooks}.values())


def _registered(home: Home, health: install.Health, again: str) -> Iterator[Finding]:
    hooks, started = _found(home, health, is_ours), time.perf_counter()
    faults = dict.fromkeys(fault for hook in hooks if (fault := _probe(home, hook)))
    for fault in faults:
        yield Finding("problem", "hooks", f"{health.title}: the registered command {fault}.", again)
    if hooks and not faults:
        took = (time.perf_counter() - started) * 1000 / len(hooks)
        yield Finding("ok", "hooks", f"{health.title}: the registered command answers, in {took:.0f} ms.")
    if health.outdated:
        yield Finding("problem", "hooks", f"{health.title}: out of date for {', '.join(health.outdated)}.", again)
    if not health.last_seen:
        yield Finding("note", "hooks", f"{health.title} has never run the hook.", "Start a session, then look again.")
        return
    yield Finding("ok", "hooks", f"{health.title} last ran the hook on {health.last_seen[:10]}.")
    later = [s for s in home.ledger.all(Session) if s.agent == health.agent and s.ts[:10] > health.last_seen[:10]]
    if later:
        message = f"{count(len(later), 'later session')} of {health.title} ran without it."
        yield Finding("note", "hooks", message, "Look for settings that switch hooks off, or a dialog about trust.")


def _untrusted(home: Home, health: install.Health) -> Iterator[Finding]:
    """An untrusted folder is a problem if the person works in it now, or has rules for it."""
    if not health.trust or health.trust.elsewhere is False:
        return
    scopes = [rule.scope for rule in home.rules.all() if rule.binds and rule.scope != GLOBAL]
    in_use = [os.getcwd(), *scopes]
    for folder in dict.fromkeys([*in_use, *health.untrusted]):
        if health.trust.of(folder) is False:
            message = f"{health.title} does not trust {folder}, so its sessions there get no rules and no guards."
            yield Finding("problem" if folder in in_use else "note", "hooks", message, health.trust.mend)
    if health.trust.of(in_use[0]) is None:
        message = f"{health.title} gets no rules in {in_use[0]} until you trust that folder."
        yield Finding("note", "hooks", message, health.trust.mend)


def _probe(home: Home, hook: dict[str, Any]) -> str:
    """Run a hook exactly as it is registered. Returns what is wrong with it, or ""."""
    command = as_agents_run(hook)
    event = json.dumps({"hook_event_name": "LimbicDoctor", "session_id": "doctor", "echo": ECHO}, ensure_ascii=False)
    shell = isinstance(command, str)
    try:
        done = subprocess.run(
            command, shell=shell, input=event.encode(), env=home.env, capture_output=True, timeout=PROBE_WAIT
        )
    except subprocess.TimeoutExpired:
        return f"did not end within {PROBE_WAIT} seconds"
    except OSError as error:
        return f"cannot be started ({error.strerror})"
    answer = quick_json.loads(str(quick_json.loads(done.stdout).get("systemMessage", "")).encode())
    if done.returncode:
        return f"exits with {done.returncode}" + (
            ", which blocks the agent" if done.returncode == BLOCKING_EXIT else ""
        )
    if not answer:
        return "gives no answer; limbic or its Python has been moved or removed"
    if answer["home"] != str(home.path):
        return f"uses another home, {answer['home']}"
    if answer["version"] != __version__:
        return f"runs limbic {answer['version']}, and this is {__version__}"
    return "" if answer["echo"] == ECHO else "garbles text that is not ASCII"


def _server(home: Home) -> Iterator[Finding]:
    for agent in TABLE.values():
        if memory_server.is_outdated(home, agent.name):
            hint = f"Run `limbic install --write --memory --agent {agent.name}`."
            yield Finding("note", "server", f"{agent.title} starts the memory server in an outdated way.", hint)


def _rules(home: Home) -> Iterator[Finding]:
    loaded = home.rules.load()
    for broken in loaded.broken:
        reason = broken.reason if broken.reason.endswith("?") else f"{broken.reason}."
        message = f"{broken.file} is not loaded: {reason}"
        yield Finding("problem", "rules", message, "Correct it. Until then its last good version holds, if any.")
    accepted = [rule for rule in loaded.rules if rule.status == "accepted"]
    for rule in accepted:
        if section_of(rule) == "":
            edit = f"Correct {home.rules.path(rule.id)}."
            yield Finding("problem", "rules", f"The section that {rule.id} repeats is gone.", edit)
    for doubt in every_doubt(home, loaded.rules):
        yield Finding("problem" if doubt.certain else "note", "rules", doubt.message, doubt.hint)
    yield Finding("ok", "rules", f"{count(len(accepted), 'rule')} accepted, of {len(loaded.rules)}.")


def _brief(home: Home) -> Iterator[Finding]:
    home.config()
    if home.path.is_dir():
        publish(home)
    placed = [rule for rule in home.rules.all() if rule.status == "accepted" and not stray_scope(home, rule)]
    for due in previews(home, ["" if scope == GLOBAL else scope for scope in sorted({r.scope for r in placed})]):
        if due.left_out:
            where = f"in {due.project}" if due.project else "for all projects"
            message = f"No room for {count(len(due.left_out), 'rule')} {where}."
            yield Finding("note", "brief", message, "`limbic brief` lists them.")


def _data(home: Home) -> Iterator[Finding]:
    for path in home.damaged():
        replayed = cursors(home)
        rebuilt = path in replayed.damaged and not replayed.unfinished
        step = "Replay has rebuilt" if rebuilt else "`limbic replay --dream` rebuilds"
        hint = (
            f"{step} what the transcripts hold. A fact or label of yours in the damaged part is only in this file. "
            "Look through it, then delete it."
        )
        yield Finding("problem", "data", f"A damaged file was set aside as {path}.", hint)
    log = hook_files.place(str(home.path), "trouble.log")
    since = (home.now() - RECENT).timestamp()
    if recent := [
        line for line in map(quick_json.loads, hook_files.read(log).splitlines()) if line.get("at", 0) > since
    ]:
        message = f"The hook had trouble {count(len(recent), 'time')} this week, last: {recent[-1]['trouble']}."
        yield Finding("note", "data", message, f"See {log}.")


def _model(home: Home) -> Iterator[Finding]:
    status = backend_status(home)
    if failure := daily_failure(home):
        yield Finding("problem", "model", failure, "`limbic replay --llm` tries again now.")
    else:
        yield Finding("ok" if status.ready else "note", "model", f"For --llm: {status.detail}", status.hint)
    if home.config().gemini_tools and not find_client(gemini.NAME, home.env):
        hint = "Install Gemini CLI, or run `limbic config gemini_tools off`."
        yield Finding("note", "model", "The Gemini tools are on, but not offered: `gemini` was not found.", hint)


def _hindsight(home: Home) -> Iterator[Finding]:
    """Checks the server. An outage is only a note, since limbic works without it, unless the person must act."""
    try:
        shared = link(home)
    except LimbicError:  # the settings cannot be read, which has been said
        return
    if not shared:
        return
    try:
        version = banks.server(home, banks.BRIEF).version()
        yield Finding("ok", "hindsight", f"The Hindsight server at {shared.url} answers, and is version {version}.")
        if refusal := banks.refusal(home):
            yield Finding("problem", "hindsight", refusal, "Check the URL, and run `limbic sync`.")
    except Away as error:
        yield Finding("problem" if error.hint else "note", "hindsight", error.message, error.hint)
    if shared.waiting:
        yield Finding("note", "hindsight", f"Not yet sent: {count(shared.waiting, 'write')}.", "Run `limbic sync`.")
    address = urlsplit(shared.url)
    if address.scheme == "http" and address.hostname not in ("127.0.0.1", "::1", "localhost"):
        yield Finding("note", "hindsight", "Memories and the key travel to it unencrypted.", "Use an https URL.")
