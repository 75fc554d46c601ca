"""The stages of a replay, in order.

`sources` finds the transcripts that changed. `records` turns each into records, which `read_ahead` has `workers` do
early when there is much to read. `batches` checks the records against the ledger and stores them.
"""
