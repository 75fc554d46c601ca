"""Project memory: what is kept, how strong it is, and how it is found again."""
