"""The exit codes that docs/scripting.md promises. Wrong usage, which is 2, is click's own."""

DONE = 0
FAILED = 1  # an expected failure, or a finding
BUG = 3
INTERRUPTED = 130
