"""The holdout's statistics and verdicts, and the offline test."""
