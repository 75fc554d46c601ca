"""Registers the MCP server with an agent, and takes it out again."""

import json
import sys
from pathlib import Path
from typing import Any

from limbic_tui.agents import named, settings_of
from limbic_tui.agents.registration import ServerSettings
from limbic_tui.core.agent_table import TABLE
from limbic_tui.decide.journal import decide
from limbic_tui.deliver.settings import change_setting
from limbic_tui.install.editing import hook_entries, splice
from limbic_tui.install.hooks import Plan, redacted_diff
from limbic_tui.model.errors import LimbicError
from limbic_tui.store.foreign import content
from limbic_tui.store.home import Home

NAME = "limbic"


def entry(home: Home, agent: str) -> dict[str, Any]:
    """How the agent starts the server. -P keeps a `limbic_tui` folder in its project from being run instead."""
    words, env = [sys.executable, "-P", "-m", "limbic_tui", "serve"], {"LIMBIC_HOME": str(home.path)}
    return settings_of(agent).SERVER.entry(words, env)


def block(home: Home, agent: str) -> dict[str, Any]:
    return {settings_of(agent).SERVER.key: {NAME: entry(home, agent)}}


def server_file(home: Home, agent: str) -> Path:
    return settings_of(agent).SERVER.file(Path(named(agent).folder(home.env)).absolute(), home.env)


def plan(home: Home, agent: str, remove: bool = False) -> Plan:
    """The change that registers the server, or takes it out. Another server of that name is never taken out."""
    path, settings = server_file(home, agent), settings_of(agent).SERVER
    before = after = content(path)
    old = new = ""
    try:
        if not remove or b"limbic_tui" in (before or b"").replace(b"\0", b""):
            mark, encoding, old = hook_entries.split(before)
            edit = _in_toml if path.suffix == ".toml" else _in_json
            new = edit(old, settings, None if remove else entry(home, agent))
            after = before if new == old else mark + new.encode(encoding)
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise LimbicError(f"Cannot change {path}: {error}.", "Correct the file. Nothing was written.") from error
    diff = redacted_diff(path, old if before else "", new, context=0) if after != before else ""
    return Plan(agent, named(agent).title, path, before, after, diff, [], remove, "")


def apply(home: Home, agent: str, remove: bool = False) -> None:
    """Plans the change afresh and makes it, since an agent may rewrite its file while the person reads the diff.

    Automatic recall is on for as long as the server is registered with any agent.
    """
    planned = plan(home, agent, remove)
    if planned.diff:
        did = "Took limbic's memory out of" if remove else "Registered limbic's memory with"
        decide(home, f"{did} {planned.title}", files=[(planned.path, planned.before, planned.after)])
    wanted = not remove or any(b"limbic_tui" in (content(server_file(home, name)) or b"") for name in TABLE)
    if wanted != home.config().recall:
        change_setting(home, "recall", wanted or None)


def is_outdated(home: Home, agent: str) -> bool:
    """Whether the server is registered, but not as this limbic would register it."""
    return bool(plan(home, agent, remove=True).diff and plan(home, agent).diff)


def _in_json(text: str, settings: ServerSettings, server: dict[str, Any] | None) -> str:
    key = settings.key
    servers = json.loads(splice.plain(text) if settings.comments else text).get(key)
    known = (servers or {}).get(NAME)
    if known == server or (server is None and "limbic_tui" not in str(known)):
        return text
    if server is None:
        text = splice.remove(text, [key, NAME])
        return splice.remove(text, [key]) if splice.is_blank(text, [key]) else text
    if isinstance(servers, dict):
        return splice.put(text, [key, NAME], server)
    return splice.put(text, [key], {NAME: server})


def _in_toml(text: str, settings: ServerSettings, server: dict[str, Any] | None) -> str:
    import tomlkit  # slow to import

    document = tomlkit.parse("" if text == "{}\n" else text)
    known = document.unwrap().get(settings.key, {}).get(NAME)
    if known == server or (server is None and "limbic_tui" not in str(known)):
        return text
    servers = document.setdefault(settings.key, tomlkit.table(is_super_table=True))
    if server is None:
        del servers[NAME]
    else:
        servers[NAME] = server
    return tomlkit.dumps(document)
