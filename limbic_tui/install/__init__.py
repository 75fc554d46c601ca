"""Registers limbic's hooks and its memory server with an agent, and takes them out again."""
