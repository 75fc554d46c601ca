"""Runs checks over transcripts and git diffs, to see where they fire."""
