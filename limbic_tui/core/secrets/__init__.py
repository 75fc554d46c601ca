"""Finds secrets with the standard library alone. It imports `re`, so the hook loads it only when it keeps a text."""
