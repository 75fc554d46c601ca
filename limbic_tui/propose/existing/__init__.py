"""Reads the rules that the person already has in instruction files."""
