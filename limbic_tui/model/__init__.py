"""The nouns, redaction and errors."""
