"""Builds the brief, the hook's command, and a rule's lines in an instruction file."""
