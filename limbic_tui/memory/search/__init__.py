"""Finds and ranks memories."""
