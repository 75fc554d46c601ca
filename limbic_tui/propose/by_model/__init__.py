"""The questions by which a model groups and words proposals."""
