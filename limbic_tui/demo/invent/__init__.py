"""Invents the demo's history from the script in `ledger/demo`."""
