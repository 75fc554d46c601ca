"""Publishes the accepted rules as the brief that the hook reads."""
