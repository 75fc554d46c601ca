"""The labeller: the trained local model, and the question put to a larger one."""
