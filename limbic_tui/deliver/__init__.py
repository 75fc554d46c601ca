"""Turns accepted rules into the brief that the hook reads, and the hook's records into exposures."""
