"""Asks a model through `gemini`.

It always writes a transcript and loads its own GEMINI.md, so it gets a scratch folder that holds only the login.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import json5
from msgspec import Struct, field

from limbic_tui.agents.calling import Launch, Outcome, Run, events_in, links_to, read_settings
from limbic_tui.agents.gemini import NAME
from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.request import Account, Request, vendor_at

MODELS = "^gemini|^flash"
LOGIN_HINT = "Run `gemini` and log in, or set GEMINI_API_KEY."
UPDATE_HINT = "update it"
FOLDERS = ()
BEHIND_SHIM = ""
MARGIN = 2.5  # it asks again after an empty answer

_SMALL = "gemini-3.5-flash-lite"
_GOOGLE_LOGIN = "oauth-personal"
_LOGIN_FILES = ("oauth_creds.json", "google_accounts.json", "gemini-credentials.json", "installation_id", ".env")
_LOGIN_VARIABLES = ("GEMINI_API_KEY", "GOOGLE_GENAI_USE_GCA", "GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_GEMINI_BASE_URL")
_BARE = {
    "general": {"maxAttempts": 1, "retryFetchErrors": False, "enableAutoUpdate": False},
    "model": {"maxSessionTurns": 1, "skipNextSpeakerCheck": True, "disableLoopDetection": True},
    "tools": {"core": [], "useRipgrep": False},
    "context": {"includeDirectoryTree": False, "memoryBoundaryMarkers": []},
    "experimental": {"enableAgents": False, "dynamicModelConfiguration": True},
    "skills": {"enabled": False},
    "hooksConfig": {"enabled": False},
    "privacy": {"usageStatisticsEnabled": False},
    "billing": {"overageStrategy": "never"},
}
_FALLBACK_CHAINS = ("lite", "default", "preview")  # by these it turns to a dearer model after an error
_VARIABLES = {"GEMINI_CLI_NO_RELAUNCH": "true", "GEMINI_SANDBOX": "false", "NO_BROWSER": "true"}
_STATUS = re.compile(r'(?:code|status)[\\":]* ?([45]\d\d)\b')
_LOGGED_OUT = re.compile(r"set an auth method|must specify the GEMINI_API_KEY|manual authorization", re.IGNORECASE)


class _Security(Struct):
    auth: dict[str, Any] = field(default_factory=dict)


class _Settings(Struct):
    security: _Security = field(default_factory=_Security)


class _Stats(Struct):
    input_tokens: int = 0
    total_tokens: int = 0  # thoughts are in this alone


class _Error(Struct):
    message: str = ""


class _Event(Struct):
    type: str
    role: str = ""
    content: str = ""
    error: _Error | None = None
    stats: _Stats = field(default_factory=_Stats)


def account(env: Mapping[str, str], model: str) -> Account:
    method = _auth(env).get("selectedType") or (_GOOGLE_LOGIN if env.get("GOOGLE_GENAI_USE_GCA") == "true" else "")
    if method == _GOOGLE_LOGIN:
        return Account("Google", model or _SMALL, on_subscription=True)
    return Account(vendor_at(env.get("GOOGLE_GEMINI_BASE_URL", ""), "Google"), model or _SMALL)


def logged_in(env: Mapping[str, str], run: Run) -> bool:
    chosen = _auth(env).get("selectedType") or any(env.get(name) for name in _LOGIN_VARIABLES)
    return bool(chosen) or (_folder(env) / ".env").is_file()


def launch(request: Request, env: Mapping[str, str], folder: Path, answer_cost: float) -> Launch:
    length = {"generateContentConfig": {"maxOutputTokens": request.max_tokens}}
    limit = {"match": {"overrideScope": "core"}, "modelConfig": length}
    alone = [{"model": request.model, "isLastResort": True, "actions": {}, "stateTransitions": {}}]
    models = {"customOverrides": [limit], "modelChains": dict.fromkeys(_FALLBACK_CHAINS, alone)}
    settings = _BARE | {"security": {"auth": _auth(env)}, "modelConfigs": models}
    files = {".gemini/settings.json": json.dumps(settings), "system.md": request.system}
    links = links_to(_folder(env), _LOGIN_FILES, ".gemini") | links_to(_folder(env).parent, [".env"], "")
    if ".env" not in links:
        files[".env"] = ""  # it looks upwards for one, and anyone can write to the folder above
    variables = _VARIABLES | {
        TABLE[NAME].base_variable: str(folder),
        "GEMINI_SYSTEM_MD": str(folder / "system.md"),
        "GEMINI_CLI_TRUST_WORKSPACE": "true",  # the empty scratch folder
        "TMPDIR": str(folder),  # after an error it saves the whole request there
        "TEMP": str(folder),
    }
    arguments = ["--model", request.model, "--output-format", "stream-json"]
    return Launch(arguments, request.message, variables, files, links)


def outcome(out: str, err: str) -> Outcome | None:
    events = events_in(out, _Event)
    end = next((event for event in events if event.type == "result"), None)
    if end is None:
        return Outcome(error=err, logged_out=True) if _LOGGED_OUT.search(err) else None
    if end.error:
        status = _STATUS.search(end.error.message) or _STATUS.search(err)
        return Outcome(error=end.error.message or "it gave no reason", status=int(status[1]) if status else None)
    text = "".join(event.content for event in events if event.role == "assistant")
    return Outcome(text, end.stats.input_tokens, max(0, end.stats.total_tokens - end.stats.input_tokens))


def _folder(env: Mapping[str, str]) -> Path:
    return Path(TABLE[NAME].folder(env))


def _auth(env: Mapping[str, str]) -> dict[str, Any]:
    return read_settings(_folder(env) / "settings.json", json5.loads, _Settings).security.auth
