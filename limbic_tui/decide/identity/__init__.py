"""Knows a rule through rewordings, moved projects and other machines."""
