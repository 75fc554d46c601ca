"""Forecasts from earlier sessions: the risks of a task, and the next request."""
