"""The short names of Anthropic's models, resolved as Claude Code resolves them."""

from collections.abc import Mapping

SMALL = "haiku"
ALIASES = {"haiku": "claude-haiku-5-5", "sonnet": "claude-sonnet-5-6", "opus": "claude-opus-5-6"}


def alias_in(model: str) -> str:
    """The short name that this is, or "". No name at all means the small model."""
    name = model.lower() or SMALL
    return name if name in ALIASES else ""


def resolved(model: str, env: Mapping[str, str]) -> str:
    """A gateway's own id for a short name is in a variable, such as ANTHROPIC_DEFAULT_HAIKU_MODEL."""
    alias = alias_in(model)
    return (env.get(f"ANTHROPIC_DEFAULT_{alias.upper()}_MODEL") or ALIASES[alias]) if alias else model
