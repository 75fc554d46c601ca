"""What history is read from besides transcripts: git, the hook's records and lists of prompts."""
