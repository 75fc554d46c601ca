"""All that limbic knows of each coding agent. Everything above this package sees only transcripts."""

from limbic_tui.agents import claude, codex
from limbic_tui.agents.base import Agent

# Claude Code is last because it takes any `.jsonl` file that no other agent knows as its own.
AGENTS: tuple[Agent, ...] = (codex, claude)
