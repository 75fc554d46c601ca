"""Asks a model through `claude -p`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, field

from limbic_tui.agents.calling import Launch, Outcome, Run, events_in, read_settings
from limbic_tui.agents.claude import NAME
from limbic_tui.agents.claude.models import ALIASES, alias_in, resolved
from limbic_tui.agents.claude.printed import outcome_in
from limbic_tui.core.agent_table import TABLE
from limbic_tui.model.errors import LimbicError
from limbic_tui.model.request import Account, Request, vendor_at

T = TypeVar("T")
MODELS = "claude|haiku|sonnet|opus"
LOGIN_HINT = (
    "Run `claude` and log in, or set ANTHROPIC_API_KEY. "
    "Under cron on macOS, set CLAUDE_CODE_OAUTH_TOKEN to what `claude setup-token` gives."
)
UPDATE_HINT = "update it with `claude update`"
FOLDERS = (".claude/local",)
BEHIND_SHIM = "node_modules/@anthropic-ai/claude-code/bin/claude.exe"
MARGIN = 2.5  # it checks its budget only after a request, and pays a quarter more to cache the input

# --safe-mode is the one switch that turns off hooks and CLAUDE.md and still lets every kind of login work.
_FLAGS = (
    "-p", "--safe-mode", "--tools", "", "--no-session-persistence", "--strict-mcp-config", "--disable-slash-commands",
    "--output-format", "json", "--verbose", "--max-turns", "1",
)  # fmt: skip
# With --max-turns, these make one run of the client one request, so that limbic's caps count every request.
_VARIABLES = {
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
    "CLAUDE_CODE_MAX_RETRIES": "0",
    "MAX_STRUCTURED_OUTPUT_RETRIES": "1",
    "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK": "1",
}
_USE_THE_TOOL = "\nGive that object as the input of the StructuredOutput tool."
_CLOUDS = {
    "CLAUDE_CODE_USE_BEDROCK": "Amazon Bedrock",
    "CLAUDE_CODE_USE_VERTEX": "Google Vertex AI",
    "CLAUDE_CODE_USE_FOUNDRY": "Microsoft Foundry",
}
_KEYS = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN")


class _Settings(Struct, rename="camel"):
    env: dict[str, Any] = field(default_factory=dict)
    api_key_helper: str | None = None


class _State(Struct, rename="camel"):
    primary_api_key: str | None = None  # of a login to the Console, which is paid by the token


class _Status(Struct, rename="camel"):
    logged_in: bool


def account(env: Mapping[str, str], model: str) -> Account:
    folder = Path(TABLE[NAME].folder(env))
    settings = _read(folder / "settings.json", _Settings)
    state_folder = folder if env.get(TABLE[NAME].base_variable) else folder.parent
    state = _read(state_folder / ".claude.json", _State)
    env = {**env, **{name: str(value) for name, value in settings.env.items()}}  # the settings win
    cloud = next((title for name, title in _CLOUDS.items() if env.get(name, "").lower() in ("1", "true")), "")
    keyed = settings.api_key_helper or state.primary_api_key or any(env.get(name, "").strip() for name in _KEYS)
    alias, name = alias_in(model), resolved(model, env)
    if cloud and name == ALIASES.get(alias):
        name = alias  # only the client knows the cloud's id for it
    vendor = cloud or vendor_at(env.get("ANTHROPIC_BASE_URL", ""), "Anthropic")
    return Account(vendor, name, on_subscription=not (cloud or keyed), stands_for=alias)


def logged_in(env: Mapping[str, str], run: Run) -> bool:
    """The login may be in the system's keychain, so the client is asked."""
    printed = run(["auth", "status"])
    (status,) = events_in(printed[printed.find("{") :].replace("\n", ""), _Status)
    return status.logged_in


def launch(request: Request, env: Mapping[str, str], folder: Path, answer_cost: float) -> Launch:
    variables = _VARIABLES | {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(request.max_tokens)}
    arguments = [*_FLAGS, "--model", request.model, "--system-prompt", request.system + _USE_THE_TOOL]
    arguments += ["--json-schema", json.dumps(request.schema)]
    # `env` in the person's settings wins over the environment, and --settings wins over both.
    arguments += ["--settings", json.dumps({"env": variables})]
    if answer_cost > 0:  # the client asks again after a cut-off answer, unless that has used up its budget
        arguments += ["--max-budget-usd", f"{answer_cost:.9f}"]
    return Launch(arguments, request.message, variables)


def outcome(out: str, err: str) -> Outcome | None:
    return outcome_in(out)


def _read(path: Path, kind: type[T]) -> T:
    """`claude -p` goes on without a file that it cannot read."""
    try:
        return read_settings(path, json.loads, kind)
    except LimbicError:
        return kind()
