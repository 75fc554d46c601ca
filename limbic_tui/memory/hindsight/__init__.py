"""Shares memories through a Hindsight server, which keeps one bank for each project."""
