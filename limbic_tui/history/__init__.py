"""Looks up what happened: projects, events, exposures, files, and the transcripts behind them."""
