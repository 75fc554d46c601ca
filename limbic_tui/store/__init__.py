"""Everything that limbic keeps on disk."""
