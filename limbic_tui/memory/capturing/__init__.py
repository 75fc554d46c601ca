"""Takes memories from transcripts and from a project's own files."""
