"""The local labeller's name. It stands alone so that a replay with nothing new need not import numpy."""

LABELLER = "local-6"  # raise it with every change of weights, cues or rules: replay then labels all prompts again
