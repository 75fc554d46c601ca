"""Measures what rules do: backtests, reviews of diffs, the holdout and its verdicts, and offline tests."""
