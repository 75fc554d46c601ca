"""Reads the course that each session took, which every report works from."""
