"""Merges the records and the rules of a pack with those of a home."""
