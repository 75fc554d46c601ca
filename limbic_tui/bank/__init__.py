"""The edge to a Hindsight server, which keeps one bank of memories for each project."""
