"""Picks the back end: the one that the settings name, or else that of the agent which the person uses most."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from threading import Event

from limbic_tui.agents import AGENTS
from limbic_tui.agents.calling import callable_agents, caller_of
from limbic_tui.agents.claude import NAME as CLAUDE
from limbic_tui.agents.claude.models import resolved
from limbic_tui.model.config import AUTO, Config
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.request import Account, Request
from limbic_tui.oracle.backends.base import Failure, Reply
from limbic_tui.oracle.backends.client import Client, find_client
from limbic_tui.oracle.backends.sdk import KEY, TOKEN, URL, Sdk

RECENT_SESSIONS = 30  # a few weeks of work: enough that one trial of another agent changes nothing
_UNDER_CRON = "Under cron, set the key or PATH in the crontab."


class Missing:
    """Stands in for a back end, so that a run with every answer cached, or a dry run, needs none."""

    name = "none"
    margin = 1.0

    def __init__(self, message: str, hint: str, model: str) -> None:
        self.account = Account("", model)
        self._failure = Failure(message, hint, made=False)

    def describe(self) -> str:
        return self._failure.message

    def problem(self) -> Failure:
        return self._failure

    def call(self, request: Request, stop: Event) -> Reply:
        raise self._failure


def choose(config: Config, env: Mapping[str, str], last_used: str) -> Sdk | Client | Missing:
    """`auto` stays with the back end that was `last_used`, so that prompts never go to another vendor unasked."""
    model = "" if config.model.strip().lower() == AUTO else config.model.strip()
    try:
        if config.backend == Sdk.name:
            return _sdk(config, env, model)
        if config.backend != AUTO:
            return _client(config.backend, config, env, model)
        agent = CLAUDE if last_used == Sdk.name else last_used
        if agent not in callable_agents():
            agent = _likeliest(env, model)
        if agent == CLAUDE and (_has(env, KEY) or not find_client(CLAUDE, env)):
            return _sdk(config, env, model) if _has(env, KEY, TOKEN) else _none(env, model, last_used)
        return _client(agent, config, env, model)
    except LimbicError as error:
        return Missing(error.message, error.hint, resolved(model, env))


def _sdk(config: Config, env: Mapping[str, str], model: str) -> Sdk:
    if not _has(env, KEY, TOKEN, URL):
        raise LimbicError(f"The backend setting is sdk, and {KEY} is not set.", "Set it.")
    return Sdk(env, model, config.timeout)


def _client(agent: str, config: Config, env: Mapping[str, str], model: str) -> Client:
    program = find_client(agent, env)
    if not program:
        hint = "Put its folder on PATH, or name another with `limbic config backend`."
        raise LimbicError(f"The back end is {agent}, and no `{agent}` was found.", hint)
    return Client(agent, program, env, model, config.price, config.timeout)


def _none(env: Mapping[str, str], model: str, last_used: str) -> Missing:
    sought = ", ".join(f"`{name}`" for name in ([CLAUDE] if last_used else callable_agents()))
    message = f"No model can be reached: {KEY} is not set, and no client was found ({sought})."
    hint = f"Set the key, install a client and log in, or set `limbic config backend`. {_UNDER_CRON}"
    return Missing(message, hint, resolved(model, env))


def _likeliest(env: Mapping[str, str], model: str) -> str:
    """Of the agents that can be reached, and that offer the model if one is named, the one in most recent use."""
    keyed = [CLAUDE] if _has(env, KEY, TOKEN) else []
    reachable = [name for name in callable_agents() if name in keyed or find_client(name, env)]
    offering = [name for name in reachable if re.search(caller_of(name).MODELS, model.lower())]
    agents = offering or reachable or [CLAUDE]
    if len(agents) == 1:
        return agents[0]
    sessions = _recent_sessions(agents, env)
    return max(agents, key=lambda name: sessions[name])


def _recent_sessions(agents: Sequence[str], env: Mapping[str, str]) -> Counter[str]:
    """By the transcripts' times, since the ledger is empty before the first replay."""
    changes = []
    for reader in AGENTS:
        if reader.NAME in agents:
            for source in reader.sources(reader.history_folder(env)):
                with suppress(OSError):
                    changes.append((source.changed / 1000 or os.path.getmtime(source.path), reader.NAME))
    return Counter(name for _, name in sorted(changes)[-RECENT_SESSIONS:])


def _has(env: Mapping[str, str], *variables: str) -> bool:
    return any(env.get(name, "").strip() for name in variables)
