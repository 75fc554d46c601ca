"""Picks the back end: the SDK when there is a key, else the person's own `claude`."""

from collections.abc import Mapping
from threading import Event

from limbic_tui.oracle.backends.base import Failure, Reply, Request
from limbic_tui.oracle.backends.claude import Claude, find_claude
from limbic_tui.oracle.backends.prices import Price
from limbic_tui.oracle.backends.sdk import Sdk

NO_KEY = "none"  # a local server wants no key, but the SDK insists on one


class Missing:
    """Stands in for a back end, so that a run with every answer cached, or a dry run, needs none."""

    name = "none"
    margin = 1.0

    def __init__(self, message: str, hint: str) -> None:
        self._failure = Failure(message, hint, made=False)

    def describe(self) -> str:
        return self._failure.message

    def problem(self) -> Failure:
        return self._failure

    def call(self, request: Request, stop: Event) -> Reply:
        raise self._failure


def choose(setting: str, env: Mapping[str, str], timeout: float, price: Price) -> Sdk | Claude | Missing:
    key, url = env.get("ANTHROPIC_API_KEY", "").strip(), env.get("ANTHROPIC_BASE_URL", "").strip()
    if (key and setting != "claude") or (url and setting == "sdk"):
        return Sdk(key or NO_KEY, url, timeout)
    if setting == "sdk":
        return Missing("The backend setting is sdk, and ANTHROPIC_API_KEY is not set.", "Set it.")
    if program := find_claude(env):
        return Claude(program, env, timeout, price)
    if setting == "claude":
        return Missing("The backend setting is claude, and no `claude` was found.", "Put its folder on PATH.")
    return Missing(
        "No model can be reached: ANTHROPIC_API_KEY is not set, and no `claude` was found.",
        "Set the key, or install Claude Code and log in. Under cron, set the key or PATH in the crontab.",
    )
