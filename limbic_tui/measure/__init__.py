"""What rules do: backtests, the holdout and its verdicts, and offline tests."""
