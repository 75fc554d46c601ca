"""Reads the agents' transcripts into the ledger, and lets the person correct the labels."""
