"""The workings of curate."""
