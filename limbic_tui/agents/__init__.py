"""All that limbic knows of each coding agent. Everything above this package sees only transcripts."""

from limbic_tui.agents import claude, codex, gemini, opencode
from limbic_tui.agents.base import Agent

AGENTS: tuple[Agent, ...] = (claude, codex, gemini, opencode)
