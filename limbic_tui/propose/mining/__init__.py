"""The local miners, and the reconciler that turns their candidates into proposals."""
