"""Chooses the instruction file that a rule graduates into."""
