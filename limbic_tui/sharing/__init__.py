"""Carries a home to another machine: `pack` and `merge`."""
