"""The stages of a replay: read ahead in workers, reduce to records, store in batches."""
