"""The sessions and prompts that a count opens onto."""
