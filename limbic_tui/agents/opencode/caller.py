"""Asks a model through `opencode run`.

It gets scratch settings that hold only the person's providers, and a database in memory. Its login stays where it is.
"""

import json
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path
from typing import Any

import json5
from msgspec import Struct, field

from limbic_tui.agents.calling import Launch, Outcome, Run, events_in, read_settings
from limbic_tui.agents.opencode import NAME, history_folder
from limbic_tui.core.agent_table import TABLE, user_folder
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.request import Account, Request, vendor_at

MODELS = "^[^/:]+/"
LOGIN_HINT = "Run `opencode auth login`."
UPDATE_HINT = "update it with `opencode upgrade`"
FOLDERS = (".opencode/bin",)
BEHIND_SHIM = "node_modules/opencode-ai/bin/opencode.exe"
MARGIN = 2.5  # it pays a quarter more to cache the input, and may ask again

_SMALL = {"anthropic": "claude-haiku-5-5", "openai": "gpt-6-luna", "google": "gemini-3.5-flash-lite"}
_VENDORS = {"anthropic": "Anthropic", "openai": "OpenAI", "google": "Google", "github-copilot": "GitHub Copilot"}
_AGENT = "limbic"
_FLAGS = ("run", "--pure", "--format", "json", "--agent", _AGENT, "--title", _AGENT)  # a title saves a second request
_LOG_ERRORS = ("--print-logs", "--log-level", "ERROR")  # only the log says that a model is unknown
_SWITCHED_OFF = ("PROJECT_CONFIG", "CLAUDE_CODE", "EXTERNAL_SKILLS", "AUTOUPDATE", "AUTOCOMPACT", "LSP_DOWNLOAD")
_VARIABLES = {f"OPENCODE_DISABLE_{name}": "1" for name in _SWITCHED_OFF} | {
    "OPENCODE_DB": ":memory:",
    "OPENCODE_CONFIG": "",
    "OPENCODE_CONFIG_CONTENT": "",
    "OPENCODE_AUTO_SHARE": "0",
    "OPENCODE_PERMISSION": '{"*": "deny"}',
    "npm_config_offline": "true",  # or it fetches its plugin library into each new folder of settings
}
_STOP_REASONS = {"length": "max_tokens", "content-filter": "refusal"}


class _Config(Struct):
    model: str = ""
    small_model: str = ""
    provider: dict[str, dict[str, Any]] = field(default_factory=dict)


class _Used(Struct):
    provider: str = field(name="providerID")
    model: str = field(name="modelID")


class _State(Struct):
    recent: list[_Used] = field(default_factory=list)


class _Login(Struct):
    type: str = ""


class _Tokens(Struct):
    input: int = 0
    output: int = 0
    reasoning: int = 0
    cache: dict[str, int] = field(default_factory=dict)


class _Part(Struct):
    text: str = ""
    reason: str = ""
    tokens: _Tokens = field(default_factory=_Tokens)


class _Detail(Struct, rename="camel"):
    message: str = ""
    status_code: int | None = None


class _Error(Struct):
    name: str = ""
    data: _Detail = field(default_factory=_Detail)


class _Event(Struct):
    type: str
    part: _Part = field(default_factory=_Part)
    error: _Error | None = None


def account(env: Mapping[str, str], model: str) -> Account:
    config = _config(env)
    model = model or config.small_model or _small_beside(config.model or _last_used(env))
    provider, named, _ = model.partition("/")
    if not named:
        raise LimbicError(
            "It is not known which provider opencode should use.", "Set `limbic config model PROVIDER/MODEL`."
        )
    url = config.provider.get(provider, {}).get("options", {}).get("baseURL", "")
    login = _logins(env).get(provider, _Login())
    return Account(vendor_at(url, _VENDORS.get(provider, provider)), model, on_subscription=login.type == "oauth")


def logged_in(env: Mapping[str, str], run: Run) -> bool:
    """A provider may take its key from any variable, so only a call can tell."""
    return True


def launch(request: Request, env: Mapping[str, str], folder: Path, answer_cost: float) -> Launch:
    agent = {"mode": "primary", "prompt": "{file:./system.md}", "permission": {"*": "deny"}}
    config = {"provider": _config(env).provider, "agent": {_AGENT: agent}, "share": "disabled", "snapshot": False}
    files = {"opencode/opencode.json": json.dumps(config), "opencode/system.md": request.system}
    variables = _VARIABLES | {
        TABLE[NAME].base_variable: str(folder),
        "OPENCODE_CONFIG_DIR": str(folder / "opencode"),
        "OPENCODE_EXPERIMENTAL_OUTPUT_TOKEN_MAX": str(request.max_tokens),
    }
    return Launch([*_FLAGS, *_LOG_ERRORS, "--model", request.model], request.message, variables, files)


def outcome(out: str, err: str) -> Outcome | None:
    if "ModelNotFound" in err:
        return Outcome(
            error="opencode lists no such model, or is not logged in to its provider", status=HTTPStatus.NOT_FOUND
        )
    events = events_in(out, _Event)
    if error := next((event.error for event in events if event.error), None):
        said, logged_out = error.data.message or error.name, error.name == "ProviderAuthError"
        return Outcome(
            error=said or "it gave no reason", status=error.data.status_code, logged_out=logged_out, retried=True
        )
    steps = [event.part for event in events if event.type == "step_finish"]
    if not steps:
        return None
    return Outcome(
        text="\n".join(event.part.text for event in events if event.type == "text"),
        tokens_in=sum(step.tokens.input + sum(step.tokens.cache.values()) for step in steps),
        tokens_out=sum(step.tokens.output + step.tokens.reasoning for step in steps),
        calls=len(steps),
        stop_reason=_STOP_REASONS.get(steps[-1].reason),
    )


def _small_beside(model: str) -> str:
    """The small model of the same provider, where limbic knows one."""
    provider = model.partition("/")[0]
    return f"{provider}/{_SMALL[provider]}" if provider in _SMALL else model


def _last_used(env: Mapping[str, str]) -> str:
    """The model that the person last picked, or else a provider that they have logged in to."""
    state = Path(env.get("XDG_STATE_HOME") or Path(user_folder(env), ".local", "state"))
    recent = read_settings(state / "opencode/model.json", json.loads, _State).recent
    return f"{recent[0].provider}/{recent[0].model}" if recent else next(iter(_logins(env)), "")


def _logins(env: Mapping[str, str]) -> dict[str, _Login]:
    return read_settings(history_folder(env) / "auth.json", json.loads, dict[str, _Login])


def _config(env: Mapping[str, str]) -> _Config:
    """A later file wins."""
    paths = [Path(TABLE[NAME].folder(env), name) for name in ("config.json", "opencode.json", "opencode.jsonc")]
    if env.get("OPENCODE_CONFIG"):
        paths.append(Path(env["OPENCODE_CONFIG"]))
    merged = _Config()
    for path in paths:
        own = read_settings(path, json5.loads, _Config)
        merged = _Config(
            own.model or merged.model, own.small_model or merged.small_model, merged.provider | own.provider
        )
    return merged
