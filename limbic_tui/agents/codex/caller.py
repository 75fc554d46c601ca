"""Asks a model through `codex exec`.

Codex always loads the AGENTS.md of its own folder, so it gets a scratch one that holds only the provider and the login.
"""

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from msgspec import Struct, field

from limbic_tui.agents.calling import Launch, Outcome, Run, events_in, links_to, read_settings
from limbic_tui.agents.codex import NAME
from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.request import Account, Request, vendor_at

MODELS = r"^gpt-|^o\d"
LOGIN_HINT = 'Run `codex login`. For a login in the keyring, first set cli_auth_credentials_store = "file".'
UPDATE_HINT = "update it"
FOLDERS = ()
BEHIND_SHIM = ""
MARGIN = 2.5  # it has no limit on an answer's length

_SMALL = "gpt-6-luna"
_OWN_PROVIDER = "openai"
_FLAGS = ("exec", "--json", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only")
_FEATURES_OFF = (
    "hooks", "apps", "plugins", "shell_tool", "unified_exec", "view_image", "image_generation", "multi_agent",
    "multi_agent_v2", "goals", "sleep_tool", "tool_suggest", "memories", "browser_use", "computer_use", "code_mode",
    "code_mode_only", "shell_snapshot", "unbounded_connection_retries", "fast_mode", "daemon_auto_start",
)  # fmt: skip
_BARE = {
    "approval_policy": "never",
    "model_reasoning_effort": "low",
    "project_doc_max_bytes": 0,
    "web_search": "disabled",
    "include_environment_context": False,
    "include_permissions_instructions": False,
    "include_apps_instructions": False,
    "include_collaboration_mode_instructions": False,
    "features": dict.fromkeys(_FEATURES_OFF, False),
    "skills": {"include_instructions": False, "bundled": {"enabled": False}},
    "tools": {"experimental_request_user_input": {"enabled": False}, "update_plan": {"enabled": False}},
    "agents": {"enabled": False},
    "analytics": {"enabled": False},
}
# Codex's own catalogue gives its models a tool that no setting removes.
_CATALOGUE_ENTRY = {
    "display_name": "limbic",
    "base_instructions": "",
    "supported_reasoning_levels": [{"effort": "low", "description": ""}],
    "shell_type": "disabled",
    "visibility": "list",
    "supported_in_api": True,
    "priority": 0,
    "support_verbosity": False,
    "truncation_policy": {"mode": "tokens", "limit": 10_000},
    "experimental_supported_tools": [],
}
_NO_RETRIES = {"request_max_retries": 0, "stream_max_retries": 0}
_SKILL_MENTION = re.compile(r"\$(?=\w)")  # `$name` sends the text of that skill
_STATUS = re.compile(r"status:? (\d{3})")


class _Config(Struct):
    model: str = ""
    model_provider: str = _OWN_PROVIDER
    model_providers: dict[str, dict[str, Any]] = field(default_factory=dict)
    openai_base_url: str = ""
    chatgpt_base_url: str = ""

    @property
    def provider(self) -> dict[str, Any]:
        """Empty for one that is built in, other than OpenAI. That one is spelt out, so that it can have no retries."""
        if self.model_provider != _OWN_PROVIDER:
            return self.model_providers.get(self.model_provider, {})
        url = {"base_url": self.openai_base_url} if self.openai_base_url else {}
        return {"name": "OpenAI", "wire_api": "responses", "requires_openai_auth": True, **url}


class _Login(Struct):
    tokens: dict[str, Any] | None = None  # of a ChatGPT account
    key: str | None = field(default=None, name="OPENAI_API_KEY")


class _Part(Struct):
    """An event's item, error or usage."""

    type: str = ""
    text: str = ""
    message: str = ""
    input_tokens: int = 0
    output_tokens: int = 0


class _Event(Struct):
    type: str
    item: _Part = field(default_factory=_Part)
    error: _Part = field(default_factory=_Part)
    usage: _Part = field(default_factory=_Part)


def account(env: Mapping[str, str], model: str) -> Account:
    """Another provider may lack OpenAI's small model, so there the person's own is used."""
    config = _config(env)
    own = config.model_provider == _OWN_PROVIDER
    vendor = vendor_at(str(config.provider.get("base_url", "")), "OpenAI" if own else config.model_provider)
    login = read_settings(_folder(env) / "auth.json", json.loads, _Login)
    by_login = bool(config.provider.get("requires_openai_auth")) and not env.get("CODEX_API_KEY")
    small = _SMALL if own else config.model or _SMALL
    return Account(vendor, model or small, on_subscription=by_login and bool(login.tokens) and not login.key)


def logged_in(env: Mapping[str, str], run: Run) -> bool:
    if not _config(env).provider.get("requires_openai_auth"):
        return True
    return bool(env.get("CODEX_API_KEY")) or (_folder(env) / "auth.json").is_file()


def launch(request: Request, env: Mapping[str, str], folder: Path, answer_cost: float) -> Launch:
    """The schema is only said in words, since OpenAI's strict mode refuses one with optional fields."""
    own = _config(env)
    config = _BARE | {
        "model": request.model,
        "model_instructions_file": str(folder / "codex/instructions.md"),
        "model_catalog_json": str(folder / "codex/models.json"),
        "model_provider": own.model_provider,
        "model_providers": {own.model_provider: own.provider} if own.provider else {},
    }
    if "name" in own.provider:
        config |= {"model_provider": "limbic", "model_providers": {"limbic": own.provider | _NO_RETRIES}}
    if own.chatgpt_base_url:
        config["chatgpt_base_url"] = own.chatgpt_base_url
    files = {
        "codex/config.toml": tomlkit.dumps(config),
        "codex/instructions.md": request.system,
        "codex/models.json": json.dumps({"models": [_CATALOGUE_ENTRY | {"slug": request.model}]}),
    }
    message = _SKILL_MENTION.sub(r"\\u0024", request.message)  # it stands in a JSON string
    links = links_to(_folder(env), ("auth.json", ".env"), "codex")
    return Launch([*_FLAGS, "-"], message, {TABLE[NAME].base_variable: str(folder / "codex")}, files, links)


def outcome(out: str, err: str) -> Outcome | None:
    events = events_in(out, _Event)
    end = next((event for event in events if event.type in ("turn.completed", "turn.failed")), None)
    if end is None:
        return None
    if end.type == "turn.failed":
        status = _STATUS.search(end.error.message)
        return Outcome(error=end.error.message or "it gave no reason", status=int(status[1]) if status else None)
    text = "\n".join(event.item.text for event in events if event.item.type == "agent_message")
    return Outcome(text, end.usage.input_tokens, end.usage.output_tokens)


def _folder(env: Mapping[str, str]) -> Path:
    return Path(TABLE[NAME].folder(env))


def _config(env: Mapping[str, str]) -> _Config:
    return read_settings(_folder(env) / "config.toml", tomllib.loads, _Config)
