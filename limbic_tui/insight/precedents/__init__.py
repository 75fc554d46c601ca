"""Mines strategies from what held in earlier sessions."""
