"""Learns from what the agent did: strategies, the audit, the profile and the pre-mortem."""
