"""Runs every miner over the ledger, with or without a model, and keeps the Inbox current. `run` replays first."""
