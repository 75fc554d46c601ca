"""Looks up what happened: projects, events, exposures, and the transcripts behind them."""
