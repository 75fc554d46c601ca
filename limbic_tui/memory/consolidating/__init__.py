"""Merges memories, finds contradictions and patterns, and offers facts."""
