"""The ways to reach a model, and their prices."""
