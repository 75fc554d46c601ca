"""Has a model read the prompts for repeats, verifies what it finds, and keeps that for the next run."""
